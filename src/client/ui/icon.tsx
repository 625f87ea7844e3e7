import type { VNode } from 'preact';

/** Each icon is an SVG path of lines, on a grid of 24 by 24. */
const ICONS = {
  cup: 'M7 3h10v6a5 5 0 0 1-10 0zM7 5H3v2q0 4 4.5 4.5M17 5h4v2q0 4-4.5 4.5M12 14v4M8 21v-3h8v3z',
  race: 'M5 22V3M5 4h15v10H5M10 4v10M15 4v10M5 9h15',
  online: 'M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18',
  garage: 'M3 21V9l9-6 9 6v12M7 21V11h10v10M7 14.5h10M7 18h10',
  records: 'M9 21V7h6v14M3 21v-9h6M15 15h6v6M2 21h20',
  school: 'M2 9l10-5 10 5-10 5zM6 11.5V17q6 4 12 0v-5.5M22 9v6',
  settings: 'M3 6h18M3 12h18M3 18h18M8 3.5v5M16 9.5v5M10 15.5v5',
  menu: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z',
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
  link: 'M10 14l4-4M8 11l-3 3a3.5 3.5 0 0 0 5 5l3-3M16 13l3-3a3.5 3.5 0 0 0-5-5l-3 3',
  erase: 'M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6',
  capitals: 'M12 3l8 9h-4v8H8v-8H4z',
  assist: 'M12 3a9 9 0 1 0 .01 0M12 10a2 2 0 1 0 .01 0M3.2 10.5l6.8 1.2M20.8 10.5L14 11.7M12 14v7',
  tick: 'M4 13l5 5L20 7',
} as const;

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
