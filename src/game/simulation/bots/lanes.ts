import {
  dot,
  moveTowards,
  nextRandom,
  randomBetween,
  wrap,
  wrapSigned,
} from '../../../base/math/index.ts';
import type { Course } from '../../track/index.ts';
import { stationAt, type World } from '../../world/index.ts';
import { isBoxThere } from '../items/held-item.ts';
import { onSameFace } from '../kart/trigger-box.ts';
import type { Hazard, Kart, Race } from '../state.ts';
import { TICK_SECONDS, ticksIn } from '../units.ts';
import type { Dodge } from './dodging.ts';
import { lineOf } from './racing-line.ts';
import { SKILL_PROFILES } from './skills.ts';

const HABIT_TICKS = ticksIn(3);
const LANE_CHOICE_TICKS = 6;
const LANE_CHANGE_METRES = 8 * TICK_SECONDS;
const PASSING_METRES = 2.8;
const DODGING_METRES = 4;
const DODGE_SECONDS = 1.5;
/** A bot pulls out to pass a kart that is this close, or that it would reach in this time. */
const CLOSE_METRES = 6;
const WARNING_SECONDS = 1.1;
const BOX_SIGHT_METRES = 50;

/** Now and then a bot changes its mind, so a field does not drive nose to tail. */
function redrawHabits(race: Race, { bot, index }: Kart): void {
  if ((race.tick + index * 15) % HABIT_TICKS !== 0) return;
  const { wanderMetres, driftChance, trickChance, alertness } = SKILL_PROFILES[bot.skill];
  bot.wanderMetres = randomBetween(bot.random, -wanderMetres, wanderMetres);
  bot.willDrift = nextRandom(bot.random) < driftChance;
  bot.willTrick = nextRandom(bot.random) < trickChance;
  bot.isAlert = nextRandom(bot.random) < alertness;
}

function kartInTheWay(race: Race, kart: Kart, course: Course): Kart | undefined {
  let nearest: Kart | undefined;
  let nearestMetres = Number.POSITIVE_INFINITY;
  for (const other of race.karts) {
    if (other === kart || other.location.route !== kart.location.route) continue;
    const aheadMetres = wrapSigned(
      other.progress.metres - kart.progress.metres,
      course.lengthMetres,
    );
    if (aheadMetres < -1 || aheadMetres > nearestMetres || !onSameFace(kart, other)) continue;
    const closing = dot(kart.velocity, kart.forward) - dot(other.velocity, kart.forward);
    const asideMetres = Math.abs(other.location.leftMetres - kart.location.leftMetres);
    if (aheadMetres > CLOSE_METRES + closing * WARNING_SECONDS || asideMetres > PASSING_METRES + 1)
      continue;
    nearest = other;
    nearestMetres = aheadMetres;
  }
  return nearest;
}

/**
 * Finds the nearest trap ahead, or shot from ahead or behind, that is in or near the bot's lane.
 */
function hazardInTheWay(race: Race, kart: Kart, course: Course): Hazard | undefined {
  const { location, bot } = kart;
  if (!bot.isAlert || kart.gear.towTicks > 0) return undefined;
  const { lengthMetres } = course.routes[location.route];
  const line = lineOf(kart, course, location.route);
  let nearest: Hazard | undefined;
  let soonestSeconds = DODGE_SECONDS;
  for (const hazard of race.hazards) {
    if (hazard.item < 0 || hazard.target >= 0 || hazard.location.route !== location.route) continue;
    const closing = dot(kart.velocity, kart.forward) - dot(hazard.velocity, kart.forward);
    const seconds = wrapSigned(hazard.location.metres - location.metres, lengthMetres) / closing;
    if (!(seconds > -0.05 && seconds < soonestSeconds)) continue;
    const { leftMetres, station } = hazard.location;
    const plannedMetres = line.leftMetres[station] + bot.wanderMetres;
    if (
      Math.min(Math.abs(leftMetres - plannedMetres), Math.abs(leftMetres - location.leftMetres)) >
      DODGING_METRES
    )
      continue;
    nearest = hazard;
    soonestSeconds = seconds;
  }
  return nearest;
}

/** Finds the lane of the box ahead that is nearest to the line, or the usual lane if none is wanted. */
function freeLaneMetres(race: Race, kart: Kart, { zones }: World, course: Course): number {
  const { bot, gear, location } = kart;
  if (!SKILL_PROFILES[bot.skill].plansItems || gear.item >= 0) return bot.wanderMetres;
  const route = course.routes[location.route];
  let nearestMetres = Number.POSITIVE_INFINITY;
  for (const { kind, number, onRoad } of zones) {
    if (kind !== 'box' || onRoad?.route !== location.route || !isBoxThere(race, number)) continue;
    if (wrap(onRoad.metres - location.metres, route.lengthMetres) > BOX_SIGHT_METRES) continue;
    const { index } = stationAt(route, onRoad.metres);
    const laneMetres = onRoad.leftMetres - lineOf(kart, course, route.index).leftMetres[index];
    if (Math.abs(laneMetres) < Math.abs(nearestMetres)) nearestMetres = laneMetres;
  }
  return Number.isFinite(nearestMetres) ? nearestMetres : bot.wanderMetres;
}

/** Picks how far beside the racing line to drive: as it likes, or to pass on the side with room. */
function chooseLane(race: Race, kart: Kart, world: World, course: Course): void {
  const { bot, location } = kart;
  const hazard = hazardInTheWay(race, kart, course);
  const obstacle = (hazard ?? kartInTheWay(race, kart, course))?.location;
  if (!obstacle) {
    bot.wantedLaneMetres = freeLaneMetres(race, kart, world, course);
    return;
  }
  const line = lineOf(kart, course, obstacle.route);
  const roomMetres = hazard ? DODGING_METRES : PASSING_METRES;
  const onLeft = obstacle.leftMetres + roomMetres;
  const onRight = obstacle.leftMetres - roomMetres;
  const spareLeft = line.mostLeftMetres[obstacle.station] - onLeft;
  const spareRight = onRight - line.leastLeftMetres[obstacle.station];
  const fitsBoth = spareLeft >= 0 && spareRight >= 0;
  const goesLeft = fitsBoth ? location.leftMetres > obstacle.leftMetres : spareLeft > spareRight;
  bot.wantedLaneMetres = (goesLeft ? onLeft : onRight) - line.leftMetres[obstacle.station];
}

export function keepLane(
  race: Race,
  kart: Kart,
  world: World,
  course: Course,
  dodge: Readonly<Dodge> | undefined,
): void {
  const { bot } = kart;
  redrawHabits(race, kart);
  if (dodge) bot.wantedLaneMetres = dodge.laneMetres;
  else if ((race.tick + kart.index) % LANE_CHOICE_TICKS === 0)
    chooseLane(race, kart, world, course);
  bot.laneMetres = moveTowards(bot.laneMetres, bot.wantedLaneMetres, LANE_CHANGE_METRES);
}
