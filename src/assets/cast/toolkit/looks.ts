import { Color } from 'three';
import type { Triple } from './space.ts';

export const FINISHES = {
  paint: { roughness: 0.25, metalness: 0 },
  fur: { roughness: 0.8, metalness: 0 },
  plastic: { roughness: 0.32, metalness: 0 },
  matte: { roughness: 0.85, metalness: 0 },
  metal: { roughness: 0.25, metalness: 0.8 },
  rubber: { roughness: 0.7, metalness: 0 },
  glass: { roughness: 0.06, metalness: 0.2 },
  glow: { roughness: 0.5, metalness: 0 },
};

export type Finish = keyof typeof FINISHES;

export interface Look {
  readonly finish: Finish;
  /** The linear colour at a point of the joint's space. */
  colourAt(point: Triple): Color;
}

type Colour = string | Color | ((point: Triple) => Color);

const lookOf =
  (finish: Finish) =>
  (colour: Colour): Look => {
    if (typeof colour === 'function') return { finish, colourAt: colour };
    const plain = new Color(colour);
    return { finish, colourAt: () => plain };
  };

export const plastic = lookOf('plastic');
export const matte = lookOf('matte');
export const metal = lookOf('metal');
export const rubber = lookOf('rubber');
export const glass = lookOf('glass');
export const glow: (colour: string) => Look = lookOf('glow');

/** A kart's roster colour, darkened by a `brightness` below 1. */
export const paint = (brightness = 1): Look => lookOf('paint')(new Color().setScalar(brightness));
/** A driver's roster colour, darkened by a `brightness` below 1. */
export const fur = (brightness = 1): Look => lookOf('fur')(new Color().setScalar(brightness));

/** A colour that changes smoothly between two places on an axis. */
export function fade(axis: Axis, from: [number, string], to: [number, string]): Colour {
  const [first, last] = [new Color(from[1]), new Color(to[1])];
  return (point) => {
    const share = (point[AXES[axis]] - from[0]) / (to[0] - from[0]);
    return first.clone().lerp(last, Math.min(Math.max(share, 0), 1));
  };
}

const AXES = { x: 0, y: 1, z: 2 } as const;
type Axis = keyof typeof AXES;

/** Negative inside, and about as large as the distance to its edge. */
export type Field = (point: Triple) => number;
/** Where all of its fields are negative. Spread two regions into one list to intersect them. */
export type Region = readonly Field[];

export const above = (axis: Axis, metres: number): Region => [(at) => metres - at[AXES[axis]]];
export const below = (axis: Axis, metres: number): Region => [(at) => at[AXES[axis]] - metres];

export function band(axis: Axis, fromMetres: number, toMetres: number): Region {
  return [...above(axis, fromMetres), ...below(axis, toMetres)];
}
