// The built-in props, as karts meet them. The view has a model for each name.
import type { Triple } from './format-parts.ts';

export type PropContact = 'solid' | 'none' | 'scatters';

export interface PropKind {
  /** The width, height and length in metres of the part that karts touch, such as a tree's trunk. */
  readonly size: Readonly<Triple>;
  readonly contact: PropContact;
  /** Its corners are cut off, so that karts glance off it. */
  readonly isRound: boolean;
}

const round = (widthMetres: number, heightMetres: number, contact: PropContact): PropKind => ({
  size: [widthMetres, heightMetres, widthMetres],
  contact,
  isRound: true,
});
const square = (size: Triple, contact: PropContact): PropKind => ({
  size,
  contact,
  isRound: false,
});

export const PROP_LIBRARY = {
  oak: round(1, 7, 'solid'),
  blossom: round(1, 7, 'solid'),
  pine: round(1.6, 8, 'solid'),
  snowPine: round(1.6, 8, 'solid'),
  poplar: round(1.2, 11, 'solid'),
  palm: round(1, 8, 'solid'),
  cactus: round(1.2, 6, 'solid'),
  snag: round(1, 6, 'solid'),
  bush: round(2.4, 1.6, 'none'),
  flowers: round(2.4, 1.2, 'none'),
  sunflower: round(1, 3.5, 'none'),
  rock: round(2.2, 1.2, 'solid'),
  hoodoo: round(4.6, 9.5, 'solid'),
  crystal: round(1.4, 2.9, 'solid'),
  basalt: round(4.6, 8, 'solid'),
  marquee: round(6, 6, 'solid'),
  balloons: round(1, 7, 'none'),
  flag: round(0.4, 6.5, 'none'),
  lamp: round(0.8, 11.5, 'solid'),
  snowman: round(1.8, 2.7, 'scatters'),
  sheep: square([1.5, 1.6, 2], 'solid'),
  cone: round(0.7, 1, 'scatters'),
  crate: square([1.4, 1.4, 1.4], 'scatters'),
  barrel: round(1.1, 1.5, 'scatters'),
  bale: square([2, 1, 1.1], 'scatters'),
  tyres: round(1.4, 1.3, 'solid'),
  fence: square([0.3, 1.3, 4], 'solid'),
  block: square([4, 2, 2], 'solid'),
  beam: square([12, 1, 0.8], 'solid'),
  ball: round(3, 3, 'solid'),
  platform: square([10, 0.2, 10], 'solid'),
  van: square([2.4, 2.6, 5.6], 'solid'),
} as const satisfies Record<string, PropKind>;

export type PropName = keyof typeof PROP_LIBRARY;
export const PROP_NAMES = Object.keys(PROP_LIBRARY) as PropName[];

export const isPropName = (name: string): name is PropName => Object.hasOwn(PROP_LIBRARY, name);

/** Unless its maker says otherwise, a built-in prop does as its kind does, and a mesh is solid. */
export function contactOf(prop: { model: string; contact?: PropContact | undefined }): PropContact {
  return prop.contact ?? (isPropName(prop.model) ? PROP_LIBRARY[prop.model].contact : 'solid');
}
