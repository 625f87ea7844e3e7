import { Color } from 'three';
import type { Triple } from '../render/model.ts';
import type { ParticleStyle } from './particles.ts';

/** A kind of particle, and how it leaves a kart. */
export interface Emitter extends ParticleStyle {
  readonly colour: Color;
  /** Per second for a stream, or in all for a burst. */
  readonly count: number;
  /** In metres per second: outward from the kart's middle, up and forward. */
  readonly thrown: Triple;
  /** The most that chance adds to each of those, or takes away. */
  readonly spread: Triple;
  /** How much of the kart's velocity it keeps. */
  readonly carriedShare: number;
  /** It starts as far out as it is thrown in this time, clear of the kart that would hide it. */
  readonly headStartSeconds?: number;
}

function sparks(colour: string, metres: number, count: number, pace: number): Emitter {
  return {
    colour: new Color(colour),
    count,
    outline: 'soft',
    lifeSeconds: 0.32,
    fromMetres: metres,
    toMetres: metres * 0.4,
    opacity: 1,
    heat: 1,
    streakSeconds: 0.035,
    thrown: [1.8 * pace, 2.6 * pace, -3],
    spread: [2 * pace, 1.8 * pace, 2.5],
    carriedShare: 1,
  };
}

function glow(colour: string, metres: number): Emitter {
  return {
    ...sparks(colour, metres, 45, 0.4),
    lifeSeconds: 0.1,
    opacity: 0.8,
    streakSeconds: 0,
    thrown: [0.4, 1, -1],
  };
}

function puffs(colour: string, metres: number, count: number, opacity: number): Emitter {
  return {
    colour: new Color(colour),
    count,
    outline: 'soft',
    lifeSeconds: 0.5,
    fromMetres: metres * 0.35,
    toMetres: metres,
    opacity,
    heat: 0,
    streakSeconds: 0,
    thrown: [0.6, 1.2, 0],
    spread: [0.9, 0.6, 1],
    carriedShare: 0.78,
  };
}

/** What each rear tyre gives off in a drift, by tier. Each is larger as well as another colour. */
export const DRIFT_EMITTERS: readonly (readonly Emitter[])[] = [
  [puffs('#ffffff', 0.42, 22, 0.45)],
  [glow('#2aa8ff', 0.3), sparks('#2aa8ff', 0.075, 80, 0.8)],
  [glow('#ff8a14', 0.38), sparks('#ff8a14', 0.095, 100, 1.1)],
  [glow('#c04dff', 0.48), sparks('#c04dff', 0.12, 110, 1.45)],
];

export const DUST_EMITTERS: Readonly<Record<string, Emitter | undefined>> = {
  dirt: puffs('#e6c08c', 0.7, 24, 0.65),
  sand: puffs('#fbe9b8', 0.8, 28, 0.7),
  grass: puffs('#cfe08e', 0.55, 24, 0.6),
  water: { ...puffs('#eaf9ff', 0.7, 70, 0.8), thrown: [2.6, 3.4, 0] },
};

export const EMBERS: Emitter = { ...sparks('#ffb02e', 0.05, 30, 0.4), thrown: [0, 1, -9] };

export const LANDING: Emitter = {
  ...puffs('#fff8ea', 0.42, 9, 0.9),
  outline: 'cloud',
  thrown: [3.4, 0.8, 0],
  spread: [1.4, 0.5, 3],
  headStartSeconds: 0.05,
  carriedShare: 0.85,
};

export const IMPACT: Emitter = {
  ...sparks('#ffa51f', 0.11, 28, 1),
  lifeSeconds: 0.35,
  thrown: [0, 3.5, 0],
  spread: [4, 3, 5],
  carriedShare: 0.8,
  headStartSeconds: 0.06,
};

export const BUMP: Emitter = { ...IMPACT, count: 5 };

export const SCRAPE: Emitter = { ...IMPACT, count: 110, fromMetres: 0.08, spread: [1.5, 2, 3] };

/** Flies out all round, and keeps up with the kart so that its driver sees it. */
function burst(
  outline: Emitter['outline'],
  colour: string,
  metres: number,
  count: number,
  pace: number,
): Emitter {
  return {
    colour: new Color(colour),
    count,
    outline,
    lifeSeconds: 0.55,
    fromMetres: metres,
    toMetres: metres,
    opacity: 1,
    heat: outline === 'glint' ? 1 : 0,
    streakSeconds: 0,
    thrown: [0, pace * 0.4, 0],
    spread: [pace, pace * 0.7, pace],
    carriedShare: 0.92,
    headStartSeconds: 0.16,
  };
}

export const CONFETTI: readonly Emitter[] = ['#ff4f5e', '#ffd02e', '#25c9a5', '#3aa0ff'].map(
  (colour) => burst('scrap', colour, 0.14, 12, 5),
);
export const TREASURE: readonly Emitter[] = [
  { ...burst('glint', '#ffc21f', 0.4, 26, 4.5), lifeSeconds: 0.8, carriedShare: 1 },
  burst('scrap', '#e06bff', 0.14, 20, 6),
];
export const HIT: readonly Emitter[] = [
  { ...burst('glint', '#ffe23a', 1.2, 3, 0.5), toMetres: 2.2, lifeSeconds: 0.18 },
  { ...burst('glint', '#ffb81f', 0.32, 14, 6), carriedShare: 0.75 },
];
/** Takes the colour of the item that hit. */
export const DEBRIS: Emitter = { ...burst('cloud', '#ffffff', 0.14, 20, 5.5), carriedShare: 0.75 };
export const BUBBLE_POP: readonly Emitter[] = [
  { ...burst('cloud', '#9feaff', 0.13, 36, 7), lifeSeconds: 0.4, carriedShare: 1 },
  burst('glint', '#7fe3ff', 0.35, 8, 5),
];
export const THAW: readonly Emitter[] = [burst('scrap', '#9fdcff', 0.2, 26, 5)];
/** Hides the swap between a kart and a rotor. */
export const SWAP: readonly Emitter[] = [
  {
    ...burst('cloud', '#ffffff', 0.4, 26, 3),
    toMetres: 0.6,
    lifeSeconds: 0.48,
    headStartSeconds: 0.3,
    thrown: [0, -0.6, -0.6],
    spread: [2.8, 0.9, 3],
    carriedShare: 0.96,
  },
  burst('glint', '#ffd02e', 0.25, 10, 5),
];

/** From the hands of a boosting flier. */
export const SLIPSTREAM: Emitter = {
  ...sparks('#ffc21f', 0.075, 80, 0.2),
  lifeSeconds: 0.22,
  thrown: [0.3, 0, -13],
};
/** Behind a shot or a seeker, in its colour. */
export const TRAIL: Emitter = {
  ...burst('cloud', '#ffffff', 0.2, 55, 0.6),
  lifeSeconds: 0.3,
  toMetres: 0.1,
  opacity: 0.85,
  carriedShare: 0.45,
};
export const TWINKLE: Emitter = { ...burst('glint', '#fff2a0', 0.4, 12, 2), lifeSeconds: 0.7 };

/** Drifts down over a wide patch, and takes the colours of `CONFETTI`. */
export const SHOWER: Emitter = {
  ...burst('scrap', '#ffffff', 0.085, 55, 1),
  lifeSeconds: 2.4,
  thrown: [0, -1.7, 0],
  spread: [2.2, 0.8, 1.6],
  carriedShare: 0.7,
  headStartSeconds: 1.3,
};
