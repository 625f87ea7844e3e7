import { along, distanceSquared, wrap } from '../../../base/math/index.ts';
import type { Course } from '../../track/index.ts';
import { isGap } from '../../world/index.ts';
import type { KartInput } from '../input.ts';
import type { Effect } from '../items/definition.ts';
import { isImmune } from '../items/hit.ts';
import { nearestSeeker } from '../items/threat.ts';
import { canTrail } from '../items/trailing.ts';
import { activeBoost } from '../kart/boost.ts';
import { onSameFace } from '../kart/trigger-box.ts';
import type { Kart, Race } from '../state.ts';
import { ticksIn } from '../units.ts';
import { stationAhead } from './navigate.ts';
import { lineOf } from './racing-line.ts';
import { SKILL_PROFILES } from './skills.ts';

const DECIDE_EVERY_TICKS = 10;
const MIN_HOLD_TICKS = ticksIn(0.5);
/** After this long a bot uses its item anyway, to make room for the next. */
const MAX_HOLD_TICKS = ticksIn(8);
const SHOT_RANGE_METRES = 40;
const TRAP_RANGE_METRES = 22;
/** A trap that is thrown at a rival this far ahead lands just in front of it. */
const THROW_RANGE = { fromMetres: 10, toMetres: 20 } as const;
const MAKE_ROOM_METRES = 70;
const LINED_UP_METRES = 1.8;
const THREAT_METRES = 30;
/** A boost is wasted unless the road allows about this speed. */
const OPEN_ROAD_METRES_PER_SECOND = 36;
const OPEN_ROAD_STATIONS = 25;

/**
 * Whether a rival that can be hit is in a strip along the kart's heading. Negative distances are
 * behind the kart.
 */
function isRivalWithin(
  race: Race,
  kart: Kart,
  fromMetres: number,
  toMetres: number,
  asideMetres: number,
): boolean {
  for (const rival of race.karts) {
    if (rival === kart || isImmune(rival) || !onSameFace(kart, rival)) continue;
    const ahead = along(rival.position, kart.position, kart.forward);
    const asideSquare = distanceSquared(rival.position, kart.position) - ahead * ahead;
    if (ahead > fromMetres && ahead < toMetres && asideSquare < asideMetres * asideMetres)
      return true;
  }
  return false;
}

function isThreatened(race: Race, kart: Kart): boolean {
  for (const { item, owner, position } of race.hazards) {
    if (
      item >= 0 &&
      owner !== kart.index &&
      distanceSquared(position, kart.position) < THREAT_METRES * THREAT_METRES
    )
      return true;
  }
  return false;
}

function isRoadOpen(kart: Kart, course: Course): boolean {
  for (let ahead = 5; ahead <= OPEN_ROAD_STATIONS; ahead += 5) {
    const station = stationAhead(kart, course, ahead);
    const { route, index } = station;
    const isSlow =
      lineOf(kart, course, route).safeMetresPerSecond[index] < OPEN_ROAD_METRES_PER_SECOND;
    if (isSlow || isGap(station)) return false;
  }
  return true;
}

function isGoodMoment(race: Race, kart: Kart, course: Course | undefined, effect: Effect): boolean {
  switch (effect.kind) {
    case 'boost':
      return kart.mode !== 'air' && !activeBoost(kart) && (!course || isRoadOpen(kart, course));
    case 'shot':
      return isRivalWithin(race, kart, 0, SHOT_RANGE_METRES, LINED_UP_METRES);
    case 'trap':
      return (
        kart.mode !== 'air' && isRivalWithin(race, kart, -TRAP_RANGE_METRES, 0, LINED_UP_METRES * 2)
      );
    case 'blast': {
      const metres = effect.radiusMetres * 0.6;
      return isRivalWithin(race, kart, -metres, metres, metres);
    }
    case 'shield':
      return kart.bot.isAlert && isThreatened(race, kart);
    case 'seeker':
      return kart.progress.place > 1;
    case 'tow':
      return true;
  }
}

/** Whether a rival is where the item would go with the brake on. */
function isGoodMomentOtherWay(race: Race, kart: Kart, { kind }: Effect): boolean {
  if (kind === 'shot') return isRivalWithin(race, kart, -TRAP_RANGE_METRES, 0, LINED_UP_METRES / 2);
  const { fromMetres, toMetres } = THROW_RANGE;
  return kind === 'trap' && isRivalWithin(race, kart, fromMetres, toMetres, LINED_UP_METRES);
}

function isRowOfBoxesNear({ location }: Kart, course: Course): boolean {
  const { features, lengthMetres } = course.routes[location.route];
  for (const feature of features) {
    if (feature.kind !== 'boxes') continue;
    if (wrap(feature.atMetres - location.metres, lengthMetres) < MAKE_ROOM_METRES) return true;
  }
  return false;
}

/**
 * A bot that plans keeps a boost for a good moment, and anything else as a guard, until it needs the
 * room for the next item. A leader gives up its guard for nothing less.
 */
function isTimeToUse(race: Race, kart: Kart, course: Course | undefined, effect: Effect): boolean {
  const { plansItems } = SKILL_PROFILES[kart.bot.skill];
  if (!plansItems || !course)
    return kart.gear.heldTicks > MAX_HOLD_TICKS || isGoodMoment(race, kart, course, effect);
  if (isRowOfBoxesNear(kart, course)) return true;
  const isGuarding = canTrail(effect) && kart.progress.place === 1;
  return !isGuarding && isGoodMoment(race, kart, course, effect);
}

/**
 * Works the item button, and the brake where that aims the item. `course` is the one that the bot
 * is following, if any.
 */
export function handleItem(
  input: KartInput,
  race: Race,
  kart: Kart,
  course: Course | undefined,
): void {
  const { gear, bot } = kart;
  input.item = false;
  // A bot that has finished uses no items, so that it does not disturb those still racing.
  if (gear.item < 0 || gear.rollTicks > 0 || kart.progress.finished) return;
  const { effect } = race.rules.items[gear.item];
  const { plansItems } = SKILL_PROFILES[bot.skill];
  const isDeciding = gear.heldTicks >= MIN_HOLD_TICKS && gear.heldTicks % DECIDE_EVERY_TICKS === 0;
  if (!canTrail(effect)) {
    input.item = isDeciding && isTimeToUse(race, kart, course, effect);
  } else if (bot.isAlert && nearestSeeker(race, kart)) {
    input.item = true;
  } else if (!gear.isTrailing) {
    input.item = isDeciding && (plansItems || isTimeToUse(race, kart, course, effect));
  } else if (!plansItems || isDeciding) {
    // Letting go uses the item, and the brake decides which way it goes.
    const isOtherWay = plansItems && isGoodMomentOtherWay(race, kart, effect);
    input.item = !isOtherWay && !isTimeToUse(race, kart, course, effect);
    if (!input.item) input.throttle = isOtherWay ? -1 : Math.max(0, input.throttle);
  } else {
    input.item = true;
  }
}
