// An item that a kart holds out behind it, as a shield.
import { addScaled, along, dot, type Vector, vector } from '../../../base/math/index.ts';
import { emit } from '../events.ts';
import { onSameFace, touchesBall } from '../kart/trigger-box.ts';
import type { Hazard, Kart, Race } from '../state.ts';
import type { Effect } from './definition.ts';
import { hitKart, isImmune } from './hit.ts';
import { HAZARD_HOVER_METRES } from './travel.ts';

/** How far behind the middle of the kart a trailed item is. */
export const TRAIL_METRES = 2.1;
const TRAIL_RADIUS_METRES = 0.5;

const position = vector();

export function canTrail({ kind }: Effect): boolean {
  return kind === 'shot' || kind === 'seeker' || kind === 'trap';
}

function trailPosition(out: Vector, kart: Kart): Vector {
  addScaled(out, kart.position, kart.forward, -TRAIL_METRES);
  return addScaled(out, out, kart.up, HAZARD_HOVER_METRES);
}

/** Takes one use of the trailed item. A burst is used all at once, so all of it goes. */
function spendTrailed(race: Race, { gear }: Kart): void {
  gear.isTrailing = false;
  gear.usesLeft = race.rules.items[gear.item].burstSeconds ? 0 : gear.usesLeft - 1;
  if (gear.usesLeft === 0) gear.item = -1;
}

/**
 * Lets a trailed item stop a hazard that is about to hit its kart, and says whether it did. It stops
 * a shot that comes from behind, and a seeker from any side, since no one can choose that side.
 */
export function blockWithTrailed(race: Race, kart: Kart, hazard: Hazard): boolean {
  if (!kart.gear.isTrailing || isImmune(kart)) return false;
  const { id, effect } = race.rules.items[hazard.item];
  const isFromBehind =
    along(hazard.position, kart.position, kart.forward) < 0 &&
    dot(hazard.velocity, kart.forward) > 0;
  if (effect.kind !== 'seeker' && !(effect.kind === 'shot' && isFromBehind)) return false;
  emit(race, kart, { type: 'block', item: id, by: hazard.owner });
  spendTrailed(race, kart);
  return true;
}

/** A kart that drives into a trailed item is hit by it. */
export function strikeWithTrailed(race: Race, owner: Kart): void {
  trailPosition(position, owner);
  for (const kart of race.karts) {
    if (kart === owner || isImmune(kart) || !onSameFace(kart, owner)) continue;
    if (!touchesBall(kart, position, TRAIL_RADIUS_METRES)) continue;
    hitKart(race, kart, owner.gear.item, owner.index);
    spendTrailed(race, owner);
    return;
  }
}
