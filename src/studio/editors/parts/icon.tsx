import type { VNode } from 'preact';

/** Outlines in a square of 24. */
const PATHS = {
  whirl: 'M12 12a2.3 2.3 0 0 1 3.8 1.5c0 3-3.8 4.5-6.8 2.3-3.8-3-2.3-9 3-9.8 3-.8 6 .8 7.5 3.8',
  play: 'M8 5.5v13l10.5-6.5z',
  stop: 'M7 7h10v10H7z',
  reload: 'M19 12a7 7 0 1 1-2.5-5.4M17.5 3v4.2h-4.2',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20',
  folder: 'M3.5 6.5a1 1 0 0 1 1-1h5l2 2.5h8a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-15a1 1 0 0 1-1-1z',
  file: 'M6 3.5h8l4.5 4.5v12.5H6zM13.5 4v4.5H18',
  up: 'M12 19V6M6 11l6-6 6 6',
  mute: 'M4 9.5h3.5L12 6v12l-4.5-3.5H4zM16 9.5l5 5m0-5-5 5',
  warning: 'M12 4 3 19.5h18zM12 10v4.5m0 2.5v.1',
  target: 'M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM12 2v6m0 8v6M2 12h6m8 0h6',
} as const;

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
