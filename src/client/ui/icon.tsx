import type { VNode } from 'preact';

/** Each icon is an SVG path of lines, on a grid of 24 by 24. */
const ICONS = {
  cup: 'M7 3h10v6a5 5 0 0 1-10 0zM7 5H3v2q0 4 4.5 4.5M17 5h4v2q0 4-4.5 4.5M12 14v4M8 21v-3h8v3z',
  race: 'M5 22V3M5 4h15v10H5M10 4v10M15 4v10M5 9h15',
  online: 'M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18',
  split: 'M3 4h18v16H3zM12 4v16M3 12h18',
  trial: 'M12 6a8 8 0 1 0 .01 0M12 14l3-4M9 2h6M12 2v4',
  roam: 'M12 3a9 9 0 1 0 .01 0M16 8l-2.5 5.5L8 16l2.5-5.5z',
  garage: 'M3 21V9l9-6 9 6v12M7 21V11h10v10M7 14.5h10M7 18h10',
  records: 'M9 21V7h6v14M3 21v-9h6M15 15h6v6M2 21h20',
  school: 'M2 9l10-5 10 5-10 5zM6 11.5V17q6 4 12 0v-5.5M22 9v6',
  settings: 'M3 6h18M3 12h18M3 18h18M8 3.5v5M16 9.5v5M10 15.5v5',
  lock: 'M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4',
  report: 'M6 22V3M6 4h13l-3 4.5 3 4.5H6',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4',
  remove: 'M6 6l12 12M18 6L6 18',
  back: 'M15 4l-8 8 8 8',
  left: 'M15 4l-8 8 8 8',
  right: 'M9 4l8 8-8 8',
  accelerate: 'M5 12l7-7 7 7M5 20l7-7 7 7',
  brake: 'M5 8l7 7 7-7M5 20h14',
  drift: 'M4 21q0-13 12-15M10 22q0-10 9-11M13 2l5 4-4 4',
  item: 'M4 10h16v11H4zM3 7h18v3H3zM12 7v14M12 7C7 7 6 2 9 2q3 1 3 5c5 0 6-5 3-5q-3 1-3 5',
  lookBack: 'M2 12q10-13 20 0-10 13-20 0M12 9a3 3 0 1 0 .01 0',
  rescue: 'M20 12a8 8 0 1 1-3-6.2M18 2v5h-5',
  rotate: 'M3 10h18v11H3zM6 6q6-6 12 0M18 2v4h-4',
} as const;

export type IconName = keyof typeof ICONS;

export const isIconName = (name: string): name is IconName => Object.hasOwn(ICONS, name);

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
