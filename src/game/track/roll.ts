import {
  clamp,
  flatten,
  normalize,
  perpendicular,
  RADIANS_PER_DEGREE,
  type ReadonlyVector,
  rotate,
  signedAngle,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import { SKY } from '../world/index.ts';
import type { Spline } from './spline.ts';

/** Steeper than this (64°), "level" has no useful meaning, so a point's roll is not used. */
const STEEPEST_LEVEL_SINE = 0.9;

interface TwistKey {
  readonly sample: number;
  readonly radians: number;
}

/** The up direction of a road that runs along `forward`, rolled from level. */
function rolledUp(forward: ReadonlyVector, rollDegrees: number): Vector {
  const level = normalize(vector(), flatten(vector(), SKY, forward));
  return rotate(level, level, forward, rollDegrees * RADIANS_PER_DEGREE);
}

/** Up directions that never twist about the road: the neutral frame that roll is added to. */
function carriedUps({ samples }: Spline): Vector[] {
  let up = perpendicular(vector(), samples[0].forward);
  return samples.map(({ forward }) => {
    up = normalize(vector(), flatten(vector(), up, forward));
    return up;
  });
}

/** A cubic through the keys that never overshoots them, so a level stretch stays level. */
function twistBetween(keys: readonly TwistKey[], index: number, sample: number): number {
  const slope = (span: number): number => {
    const [from, to] = [
      keys[clamp(span, 0, keys.length - 2)],
      keys[clamp(span + 1, 1, keys.length - 1)],
    ];
    return (to.radians - from.radians) / (to.sample - from.sample);
  };
  const slopeAtKey = (key: number): number => {
    const [before, after] = [slope(key - 1), slope(key)];
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  };
  const [from, to] = [keys[index], keys[index + 1]];
  const span = to.sample - from.sample;
  const share = clamp((sample - from.sample) / span, 0, 1);
  const rest = 1 - share;
  const easing = span * share * rest * (slopeAtKey(index) * rest - slopeAtKey(index + 1) * share);
  return from.radians + (to.radians - from.radians) * share * share * (3 - 2 * share) + easing;
}

/**
 * The road's up at each sample. Between two points it twists the short way round, so a loop
 * needs only 180° where it is upside down, and a corkscrew steps through 90°, 180° and 270°.
 * A point may give a direction in place of a roll, which is how a branch meets the main road.
 */
export function rollAlong(
  spline: Spline,
  rolls: readonly (number | ReadonlyVector)[],
  closed: boolean,
): Vector[] {
  const { samples, pointMetres, lengthMetres } = spline;
  const lastSample = samples.length - 1;
  const ups = carriedUps(spline);
  const keys: TwistKey[] = [];
  const addKey = (sample: number, up: ReadonlyVector): void => {
    const previous = keys.at(-1) ?? { sample: -1, radians: 0 };
    if (sample <= previous.sample) return;
    const { forward } = samples[sample];
    const untwisted = rotate(vector(), ups[sample], forward, previous.radians);
    keys.push({ sample, radians: previous.radians + signedAngle(untwisted, up, forward) });
  };

  rolls.forEach((roll, index) => {
    const sample = Math.round((pointMetres[index] / lengthMetres) * lastSample);
    const { forward } = samples[sample];
    if (typeof roll !== 'number') addKey(sample, roll);
    else if (Math.abs(forward.y) < STEEPEST_LEVEL_SINE) addKey(sample, rolledUp(forward, roll));
    else if (index === 0) addKey(sample, ups[0]);
  });
  if (closed) addKey(lastSample, rotate(vector(), ups[0], samples[0].forward, keys[0].radians));

  let key = 0;
  return ups.map((up, sample) => {
    while (key < keys.length - 2 && keys[key + 1].sample < sample) key++;
    return rotate(up, up, samples[sample].forward, twistBetween(keys, key, sample));
  });
}
