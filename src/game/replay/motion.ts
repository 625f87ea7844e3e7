// Smooth motion from samples that are a tenth of a second apart.

import {
  addScaled,
  clamp,
  copy,
  distance,
  flatten,
  length,
  mix,
  normalize,
  perpendicular,
  scale,
  set,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import type { Pose } from '../../kit/camera/index.ts';
import { TICK_SECONDS } from '../race/index.ts';
import { type BODY_COLUMNS, SAMPLE_TICKS, STEPS_PER_METRE, type Strip } from './strips.ts';

/**
 * Nothing travels this far between two samples, so such a step is a rescue and is not smoothed. In
 * the fast class, the fastest kart that a mod can have goes 10 m, and the fastest shot 12.5 m.
 */
const LEAP_METRES = 14;

/** A strip, and where it lies in its replay. */
export interface Path {
  readonly columns: Strip<typeof BODY_COLUMNS>;
  readonly firstSample: number;
  /** The tick of the replay's last sample, which may come early. */
  readonly lastTick: number;
}

const [from, to, other, fromSlope, toSlope] = Array.from({ length: 5 }, () => vector());

const tickOf = (path: Path, index: number): number =>
  Math.min(path.lastTick, (path.firstSample + index) * SAMPLE_TICKS);

/** The index in a strip of the latest sample at a tick. */
export function indexAt(path: Path, ticks: number): number {
  const sample = ticks >= path.lastTick ? Infinity : Math.floor(ticks / SAMPLE_TICKS);
  return clamp(sample - path.firstSample, 0, path.columns.x.length - 1);
}

function positionOf(out: Vector, { columns }: Path, index: number): Vector {
  return scale(
    out,
    set(out, columns.x[index], columns.y[index], columns.z[index]),
    1 / STEPS_PER_METRE,
  );
}

/** The velocity is in metres a tick. It comes from the neighbouring samples, unless a rescue lies between. */
function slopeAt(out: Vector, path: Path, index: number, here: Vector): Vector {
  set(out, 0, 0, 0);
  let ticks = 0;
  for (let side = -1; side <= 1; side += 2) {
    if (index + side < 0 || index + side >= path.columns.x.length) continue;
    subtract(other, positionOf(other, path, index + side), here);
    if (length(other) > LEAP_METRES) continue;
    addScaled(out, out, other, side);
    ticks += Math.abs(tickOf(path, index + side) - tickOf(path, index));
  }
  return scale(out, out, 1 / Math.max(1, ticks));
}

function orient(out: Pose, { columns }: Path, first: number, next: number, share: number): void {
  const { upX, upY, upZ, forwardX, forwardY, forwardZ } = columns;
  const { up, forward } = out;
  set(up, upX[first], upY[first], upZ[first]);
  normalize(up, mix(up, up, set(other, upX[next], upY[next], upZ[next]), share));
  if (length(up) === 0) set(up, 0, 1, 0);
  set(forward, forwardX[first], forwardY[first], forwardZ[first]);
  mix(forward, forward, set(other, forwardX[next], forwardY[next], forwardZ[next]), share);
  flatten(forward, forward, up);
  if (length(forward) < 1e-3) perpendicular(forward, up);
  normalize(forward, forward);
}

/** The path is a cubic through the samples, so that the speed has no steps for a camera to show. */
export function poseAt(out: Pose, path: Path, ticks: number): Pose {
  const first = indexAt(path, ticks);
  let next = Math.min(first + 1, path.columns.x.length - 1);
  positionOf(from, path, first);
  if (distance(from, positionOf(to, path, next)) > LEAP_METRES) next = first;
  slopeAt(fromSlope, path, first, from);
  const span = tickOf(path, next) - tickOf(path, first);
  const passed = ticks - tickOf(path, first);
  if (span === 0) {
    addScaled(out.position, from, fromSlope, passed);
    copy(out.velocity, fromSlope);
    orient(out, path, first, first, 0);
  } else {
    const share = passed / span;
    const rest = 1 - share;
    slopeAt(toSlope, path, next, to);
    mix(out.position, from, to, share * share * (3 - 2 * share));
    addScaled(out.position, out.position, fromSlope, span * share * rest * rest);
    addScaled(out.position, out.position, toSlope, -span * share * share * rest);
    mix(out.velocity, fromSlope, toSlope, share);
    orient(out, path, first, next, share);
  }
  scale(out.velocity, out.velocity, 1 / TICK_SECONDS);
  return out;
}
