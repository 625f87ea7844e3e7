import { nextRandom, wrap } from '../../../base/math/index.ts';
import type { Course, Route } from '../../track/index.ts';
import {
  copyLocation,
  createLocation,
  type Location,
  locate,
  onRoute,
  type Station,
  stationAt,
} from '../../world/index.ts';
import type { Kart } from '../state.ts';
import { SKILL_PROFILES } from './skills.ts';

/** A bot chooses its route at a fork while it is between these distances before the fork. */
const DECIDE_FROM_METRES = 90;
const DECIDE_TO_METRES = 45;
const SCENIC_CHANCE = 0.02;

/** Values of `nextRoute` that are not a branch. */
export const UNDECIDED = -1;
const MAIN_ROAD = 0;

function metresToFork(kart: Kart, course: Course, branch: Route): number {
  return wrap(branch.lapFromMetres - kart.bot.location.metres, course.lengthMetres);
}

function chooseAtFork(kart: Kart, course: Course): void {
  const { bot } = kart;
  for (let index = 1; index < course.routes.length; index++) {
    const branch = course.routes[index];
    const metres = metresToFork(kart, course, branch);
    if (metres > DECIDE_FROM_METRES || metres < DECIDE_TO_METRES) continue;
    if (bot.nextRoute !== UNDECIDED) return;
    const isShorter = branch.lengthMetres < branch.lapToMetres - branch.lapFromMetres;
    const chance = isShorter ? SKILL_PROFILES[bot.skill].shortCutChance : SCENIC_CHANCE;
    bot.nextRoute = nextRandom(bot.forkRandom) < chance ? index : MAIN_ROAD;
    return;
  }
  if (bot.nextRoute === MAIN_ROAD) bot.nextRoute = UNDECIDED;
}

function follow(kart: Kart, route: Route, metres: number): void {
  kart.bot.location.station = stationAt(route, metres).index;
  locate(kart.bot.location, route, kart.position);
}

/** True once the bot is clearly not on the route that it meant to take. */
function hasLeftPlannedRoute(kart: Kart, course: Course): boolean {
  const { location } = kart.bot;
  if (kart.mode !== 'ground' || location.route === kart.location.route) return false;
  const { halfWidthMetres } = course.routes[location.route].stations[location.station];
  return Math.abs(location.leftMetres) > halfWidthMetres + 4 || Math.abs(location.heightMetres) > 3;
}

/** Keeps `bot.location` on the route that the bot means to follow. */
export function navigate(kart: Kart, course: Course): void {
  const { bot } = kart;
  const { location } = bot;
  const isOnPlan = location.route === kart.location.route;
  if (!isOnPlan) locate(location, course.routes[location.route], kart.position);
  if (isOnPlan || kart.mode === 'rescue' || hasLeftPlannedRoute(kart, course)) {
    copyLocation(location, kart.location);
  }

  const route = course.routes[location.route];
  if (route.index !== MAIN_ROAD) {
    if (location.metres >= route.lengthMetres - 1)
      follow(kart, course.routes[0], route.lapToMetres);
    else if (location.metres <= 0 && !isOnPlan) follow(kart, course.routes[0], route.lapFromMetres);
    return;
  }
  chooseAtFork(kart, course);
  if (bot.nextRoute <= MAIN_ROAD) return;
  const branch = course.routes[bot.nextRoute];
  const pastForkMetres = course.lengthMetres - metresToFork(kart, course, branch);
  if (pastForkMetres > 1 && pastForkMetres < 20) {
    follow(kart, branch, pastForkMetres);
    bot.nextRoute = UNDECIDED;
  }
}

/**
 * Finds the location `aheadMetres` along the bot's way, which may lead into the branch that it has
 * chosen or out of the one that it is on.
 */
export function lookAhead(
  out: Location,
  kart: Kart,
  course: Course,
  { aheadMetres }: { readonly aheadMetres: number },
): void {
  const { location, nextRoute } = kart.bot;
  out.route = location.route;
  out.metres = location.metres + aheadMetres;
  if (location.route === MAIN_ROAD && nextRoute > MAIN_ROAD) {
    const pastFork = aheadMetres - metresToFork(kart, course, course.routes[nextRoute]);
    if (pastFork > 0) {
      out.route = nextRoute;
      out.metres = pastFork;
    }
  }
  settleOnCourse(out, course);
}

/** Completes a location from its route and metres, which may lie past the end of a branch or a lap. */
export function settleOnCourse(place: Location, { routes }: Course): void {
  const { index, lengthMetres, lapToMetres } = routes[place.route];
  if (index !== MAIN_ROAD && place.metres > lengthMetres) {
    place.metres += lapToMetres - lengthMetres;
    place.route = MAIN_ROAD;
  }
  place.metres = onRoute(routes[place.route], place.metres);
  place.station = stationAt(routes[place.route], place.metres).index;
}

const lookAheadDistance = { aheadMetres: 0 };
const locationAhead = createLocation();

/** Returns the station that is about this many stations further along the bot's way. */
export function stationAhead(kart: Kart, course: Course, stations: number): Station {
  lookAheadDistance.aheadMetres = stations * course.routes[0].spacingMetres;
  lookAhead(locationAhead, kart, course, lookAheadDistance);
  return course.routes[locationAhead.route].stations[locationAhead.station];
}
