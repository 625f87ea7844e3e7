import {
  addScaled,
  cross,
  distance,
  distanceSquared,
  dot,
  flatten,
  length,
  normalize,
  subtract,
  vector,
} from '../../../base/math/index.ts';
import { createCapsule, nearestOnSegments } from '../../world/index.ts';
import { emit } from '../events.ts';
import type { Kart, Race } from '../state.ts';
import { BODY } from '../tuning.ts';
import { ticksIn } from '../units.ts';
import { capsuleOf } from './body.ts';
import { isHeld } from './engine.ts';
import { onSameFace } from './trigger-box.ts';

const REACH_METRES = 2 * (BODY.radiusMetres + BODY.halfLengthMetres) + BODY.centreHeightMetres;
const REBOUND = 0.45;
/** Even the gentlest touch parts two karts this fast, so they never grind along together. */
const MIN_PARTING_METRES_PER_SECOND = 2.5;
const BUMP_TICKS = ticksIn(0.3);

const firstBody = createCapsule(BODY.radiusMetres);
const secondBody = createCapsule(BODY.radiusMetres);
const onFirst = vector();
const onSecond = vector();
const normal = vector();
const sideways = vector();

const isSolid = (kart: Kart): boolean => kart.mode !== 'rescue' && kart.rescue.ghostTicks === 0;

function knock(
  race: Race,
  kart: Kart,
  other: Kart,
  share: number,
  depth: number,
  change: number,
): void {
  flatten(sideways, normal, kart.up);
  addScaled(kart.shove, kart.shove, sideways, depth * share);
  addScaled(kart.velocity, kart.velocity, sideways, change * share);
  if (kart.bumpTicks === 0) {
    emit(race, kart, {
      type: 'bump',
      other: other.index,
      metresPerSecond: Math.abs(change * share),
    });
  }
  kart.bumpTicks = BUMP_TICKS;
}

/**
 * Returns the first kart's share of a knock. The lighter kart takes more, and a kart that is held
 * still takes none.
 */
function shareOfKnock(race: Race, first: Kart, second: Kart): number {
  if (isHeld(race, first) !== isHeld(race, second)) return isHeld(race, first) ? 0 : 1;
  return second.spec.weightKilograms / (first.spec.weightKilograms + second.spec.weightKilograms);
}

function bump(race: Race, first: Kart, second: Kart): void {
  capsuleOf(firstBody, first);
  capsuleOf(secondBody, second);
  nearestOnSegments(
    onFirst,
    onSecond,
    firstBody.from,
    firstBody.to,
    secondBody.from,
    secondBody.to,
  );
  const depth = 2 * BODY.radiusMetres - distance(onFirst, onSecond);
  if (depth <= 0) return;
  normalize(normal, flatten(normal, subtract(normal, onFirst, onSecond), first.up));
  if (length(normal) === 0) cross(normal, first.up, first.forward);

  const closing = dot(second.velocity, normal) - dot(first.velocity, normal);
  const change = Math.max(0, closing + Math.max(closing * REBOUND, MIN_PARTING_METRES_PER_SECOND));
  const share = shareOfKnock(race, first, second);
  knock(race, first, second, share, depth, change);
  knock(race, second, first, share - 1, depth, change);
}

/** Pushes apart every two karts whose capsules overlap. */
export function bumpKarts(race: Race): void {
  const { karts } = race;
  for (let index = 1; index < karts.length; index++) {
    const first = karts[index];
    if (!isSolid(first)) continue;
    for (let earlier = 0; earlier < index; earlier++) {
      const second = karts[earlier];
      if (distanceSquared(first.position, second.position) > REACH_METRES * REACH_METRES) continue;
      if (isSolid(second) && onSameFace(first, second)) bump(race, first, second);
    }
  }
}
