import {
  clamp,
  createRandom,
  lerp,
  randomBetween,
  smoothstep,
  wrap,
} from '../../../base/math/index.ts';
import { SAMPLE_RATE, type Signal } from './signal.ts';

export type Motion = (seconds: number) => number;

/** A pitch, a level or a cut-off, which may move. */
export type Curve = number | Motion;

/** Curves are read once in this many samples, which is 0.4 ms. */
export const CONTROL_SAMPLES = 16;

export function valueAt(curve: Curve, seconds: number): number {
  return typeof curve === 'number' ? curve : curve(seconds);
}

/** A value for each sample. */
export function traced(curve: Curve, length: number): Signal {
  const values = new Float32Array(length);
  if (typeof curve === 'number') return values.fill(curve);
  let value = curve(0);
  for (let start = 0; start < length; start += CONTROL_SAMPLES) {
    const step = (curve((start + CONTROL_SAMPLES) / SAMPLE_RATE) - value) / CONTROL_SAMPLES;
    const end = Math.min(length, start + CONTROL_SAMPLES);
    for (let index = start; index < end; index++, value += step) values[index] = value;
  }
  return values;
}

/** Moves at an even musical pace, then stays. */
export function glide(from: number, to: number, overSeconds: number): Motion {
  const growth = Math.log(to / from);
  return (seconds) => from * Math.exp(growth * Math.min(1, seconds / overSeconds));
}

/** Moves quickly at first, and has gone about two thirds of the way after `lagSeconds`. */
export function settle(from: number, to: number, lagSeconds: number): Motion {
  return (seconds) => to + (from - to) * Math.exp(-seconds / lagSeconds);
}

export type Point = readonly [seconds: number, value: number];

/** Straight lines between points, and level beyond them. */
export function path(...points: Point[]): Motion {
  return (seconds) => {
    let next = 1;
    while (next < points.length - 1 && points[next][0] < seconds) next++;
    const from = points[next - 1];
    const to = points[next] ?? from;
    return lerp(from[1], to[1], clamp((seconds - from[0]) / (to[0] - from[0] || 1), 0, 1));
  };
}

/** Vibrato or tremolo: swings by a share of the centre, either way. */
export function wobble(centre: Curve, share: Curve, hertz: number): Motion {
  return (seconds) =>
    valueAt(centre, seconds) *
    (1 + valueAt(share, seconds) * Math.sin(2 * Math.PI * hertz * seconds));
}

/** A smooth random walk that repeats. The same period and number of turns give the same walk. */
export function wander(low: number, high: number, turns: number, periodSeconds: number): Motion {
  const random = createRandom(turns + 1000 * periodSeconds);
  const stops = Array.from({ length: turns }, () => randomBetween(random, low, high));
  return (seconds) => {
    const place = wrap(seconds / periodSeconds, 1) * turns;
    const turn = Math.floor(place);
    return lerp(stops[turn % turns], stops[(turn + 1) % turns], smoothstep(0, 1, place - turn));
  };
}

/** Beats between 1 and `1 - depth`; the sharper, the shorter each beat. */
export function throb(hertz: number, depth: number, sharpness = 1): Motion {
  return (seconds) =>
    1 - depth + depth * (0.5 - 0.5 * Math.cos(2 * Math.PI * hertz * seconds)) ** sharpness;
}
