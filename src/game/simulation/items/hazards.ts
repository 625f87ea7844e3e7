import {
  addScaled,
  copy,
  distanceSquared,
  dot,
  scale,
  set,
  vector,
} from '../../../base/math/index.ts';
import type { Track } from '../../track/index.ts';
import { copyLocation, createLocation } from '../../world/index.ts';
import { emit } from '../events.ts';
import { centreOf } from '../kart/body.ts';
import { onSameFace, TRIGGER_REACH_METRES, touchesBall } from '../kart/trigger-box.ts';
import type { Hazard, Kart, Race } from '../state.ts';
import { BODY } from '../tuning.ts';
import { ticksIn } from '../units.ts';
import type { Effect } from './definition.ts';
import { hitKart, isImmune } from './hit.ts';
import { SEEKER_WARNING_TICKS } from './threat.ts';
import { blockWithTrailed, strikeWithTrailed } from './trailing.ts';
import { moveSeeker, moveShot, moveThrownTrap, settle, THROW_TICKS } from './travel.ts';

export const HAZARDS_PER_KART = 3;
const SHOT_RADIUS_METRES = 0.6;
const TOW_RADIUS_METRES = 1.4;
/** However fast the kart, its shot pulls away by this much. */
const MIN_LEAD_METRES_PER_SECOND = 14;
/** A thrown trap pulls away by this much, which leaves its thrower most of a second to miss it. */
const THROW_METRES_PER_SECOND = 28;
/** A shot or a trap spares its owner for this long, so that the kart can get clear of it. */
const OWNER_SAFE_TICKS = ticksIn(0.7);
const TRAP_DROP_METRES = 30;

const centre = vector();

export function createHazards(karts: number): Hazard[] {
  return Array.from({ length: karts * HAZARDS_PER_KART }, () => ({
    item: -1,
    owner: 0,
    target: -1,
    ageTicks: 0,
    bouncesLeft: 0,
    airTicks: 0,
    radiusMetres: 0,
    position: vector(),
    velocity: vector(),
    forward: vector(0, 0, 1),
    up: vector(0, 1, 0),
    location: createLocation(),
  }));
}

/** Returns an unused hazard or, when all are in use, the oldest. */
function claimHazard({ hazards }: Race): Hazard {
  return (
    hazards.find(({ item }) => item < 0) ??
    hazards.reduce((oldest, hazard) => (hazard.ageTicks > oldest.ageTicks ? hazard : oldest))
  );
}

/**
 * Picks a seeker's target among the karts ahead that are still racing. Returns -1 if there is none.
 */
function chooseTarget({ karts }: Race, user: Kart, seeks: 'next' | 'leader'): number {
  const ahead = karts
    .filter(({ progress }) => !progress.finished && progress.place < user.progress.place)
    .sort((first, second) => first.progress.place - second.progress.place);
  return ahead.at(seeks === 'leader' ? 0 : -1)?.index ?? -1;
}

export function releaseHazard(race: Race, kart: Kart, track: Track, item: number): void {
  const { id, effect } = race.rules.items[item];
  const isOtherWay = kart.input.throttle < 0;
  const hazard = claimHazard(race);
  hazard.item = item;
  hazard.owner = kart.index;
  hazard.target = effect.kind === 'seeker' ? chooseTarget(race, kart, effect.seeks) : -1;
  hazard.ageTicks = 0;
  hazard.bouncesLeft = effect.kind === 'shot' ? effect.bounces : 0;
  hazard.airTicks = 0;
  hazard.radiusMetres = effect.kind === 'trap' ? effect.radiusMetres : SHOT_RADIUS_METRES;
  copyLocation(hazard.location, kart.location);
  centreOf(hazard.position, kart);
  copy(hazard.up, kart.up);
  scale(hazard.forward, kart.forward, effect.kind === 'shot' && isOtherWay ? -1 : 1);
  set(hazard.velocity, 0, 0, 0);
  const kartSpeed = dot(kart.velocity, hazard.forward);
  if (hazard.target >= 0)
    emit(race, race.karts[hazard.target], { type: 'targeted', item: id, by: kart.index });
  if ('metresPerSecond' in effect) {
    const least = kartSpeed + MIN_LEAD_METRES_PER_SECOND;
    scale(
      hazard.velocity,
      hazard.forward,
      Math.max(effect.metresPerSecond * kart.speedScale, least),
    );
  } else if (effect.kind === 'trap' && isOtherWay) {
    hazard.airTicks = THROW_TICKS;
    scale(hazard.velocity, hazard.forward, kartSpeed + THROW_METRES_PER_SECOND * kart.speedScale);
    if (!settle(hazard, track, TRAP_DROP_METRES)) hazard.item = -1;
  } else if (effect.kind === 'trap') {
    addScaled(hazard.position, hazard.position, kart.forward, -BODY.radiusMetres);
    if (!settle(hazard, track, TRAP_DROP_METRES)) hazard.item = -1;
  }
}

/** Moves a hazard by one tick. Returns false once the hazard is spent. */
function travel(race: Race, hazard: Hazard, effect: Effect, track: Track): boolean {
  if (effect.kind === 'shot') return moveShot(hazard, track);
  if (hazard.airTicks > 0) return moveThrownTrap(hazard, track);
  if (effect.kind === 'seeker')
    return moveSeeker(hazard, hazard.target < 0 ? undefined : race.karts[hazard.target], track);
  if (effect.kind === 'blast') {
    const owner = race.karts[hazard.owner];
    centreOf(hazard.position, owner);
    copy(hazard.up, owner.up);
    hazard.radiusMetres = (effect.radiusMetres * hazard.ageTicks) / ticksIn(effect.seconds);
  }
  return true;
}

/** Hits the karts that a hazard touches. Returns false once the hazard is spent. */
function strike(race: Race, hazard: Hazard, effect: Effect): boolean {
  const { position, radiusMetres } = hazard;
  const reachMetres = radiusMetres + TRIGGER_REACH_METRES + BODY.centreHeightMetres;
  const sparesOwner =
    effect.kind === 'blast' || effect.kind === 'seeker' || hazard.ageTicks < OWNER_SAFE_TICKS;
  // A seeker that is meant for the leader would rarely get there if other karts could stop it.
  const sparesOthers = effect.kind === 'seeker' && effect.seeks === 'leader' && hazard.target >= 0;
  for (let index = 0; index < race.karts.length; index++) {
    const kart = race.karts[index];
    if (distanceSquared(kart.position, position) > reachMetres * reachMetres) continue;
    if (index === hazard.owner && sparesOwner) continue;
    if (index === hazard.target && hazard.ageTicks < SEEKER_WARNING_TICKS) continue;
    if (index !== hazard.target && (sparesOthers || isImmune(kart))) continue;
    if (!onSameFace(kart, hazard) || !touchesBall(kart, position, radiusMetres)) continue;
    if (!blockWithTrailed(race, kart, hazard)) hitKart(race, kart, hazard.item, hazard.owner);
    if (effect.kind !== 'blast') return false;
  }
  return true;
}

function ram(race: Race, towed: Kart): void {
  centreOf(centre, towed);
  for (const kart of race.karts) {
    if (onSameFace(kart, towed) && touchesBall(kart, centre, TOW_RADIUS_METRES)) {
      hitKart(race, kart, towed.gear.towItem, towed.index);
    }
  }
}

/** Moves every shot, trap and blast, and lets it hit the trigger boxes that it touches. */
export function moveHazards(race: Race, track: Track): void {
  for (let index = 0; index < race.hazards.length; index++) {
    const hazard = race.hazards[index];
    if (hazard.item < 0) continue;
    const { effect } = race.rules.items[hazard.item];
    const isLive =
      ++hazard.ageTicks <= ticksIn(effect.seconds) &&
      travel(race, hazard, effect, track) &&
      strike(race, hazard, effect);
    if (!isLive) hazard.item = -1;
  }
  for (const kart of race.karts) {
    if (kart.gear.towTicks > 0 && kart.mode !== 'rescue') ram(race, kart);
    if (kart.gear.isTrailing) strikeWithTrailed(race, kart);
  }
}
