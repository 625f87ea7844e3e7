import type { VNode } from 'preact';
import type { Item } from '../../../game/race/index.ts';

/**
 * Each icon is an outline to fill with the item's colour, and lines over it. Icons go by effect, so
 * a mod's item has one too.
 */
const ICONS = {
  boost: [
    'M20 4h8v10c6 4 7 8 7 12v15q0 3-3 3H16q-3 0-3-3V26c0-4 1-8 7-12z',
    'M20 9h8M26 22l-6 9h8l-6 9',
  ],
  shot: [
    'M9 9c0-7 30-7 30 0l-5 32c0 5-20 5-20 0z',
    'M9 9c0 7 30 7 30 0M18 23l1 4M29 21v3M24 31v4M29 35v1',
  ],
  seeker: [
    'M2 31l9-6 14-2L14 6l13 3 2 14 6-18 6 10-8 10 7-2 6 8-7 7-6-3-8 6-14-4z',
    'M13 25l1 13M20 24l1 16M27 24l1 15M33 25v10M40 29h1',
  ],
  freeze: [
    'M24 2l19 11v22L24 46 5 35V13z',
    'M24 9v30M11 16.5l26 15M11 31.5l26-15M20 11l4 4 4-4M20 37l4-4 4 4',
  ],
  trap: [
    'M12 5h24v8h-2c5 3 6 6 6 9v17q0 5-5 5H13q-5 0-5-5V22c0-3 1-6 6-9h-2z',
    'M14 13h20M15 24h18v12H15z',
  ],
  shield: ['M24 4a20 20 0 1 0 .01 0z', 'M11 23q1-11 12-12M34 32l-3 3'],
  tow: ['M29 2l15 14-19 19-15-22z', 'M29 2l-4 33M10 13l34 3M25 35q-3 10-9 6t-12 4'],
  blast: ['M24 9a18 18 0 1 0 .01 0z', 'M24 21a6 6 0 1 0 .01 0M6 3h36M15 3v8M33 3v8'],
} as const;

export function ItemIcon({ item: { effect, colour } }: { item: Item }): VNode {
  const [outline, lines] =
    ICONS['hit' in effect && effect.hit.kind === 'freeze' ? 'freeze' : effect.kind];
  return (
    <svg viewBox="0 0 48 48" aria-hidden="true">
      <path d={outline} fill={colour} />
      <path d={lines} fill="none" />
    </svg>
  );
}
