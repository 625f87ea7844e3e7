// How a bot gets round an arena, which has a map of its ground in place of a course.
import { distance, dot, nextRandom, type ReadonlyVector } from '../../../base/math/index.ts';
import type { Navigation } from '../../track/index.ts';
import { spotNear } from '../../world/index.ts';
import type { Kart } from '../state.ts';
import { ticksIn } from '../units.ts';

const KART_SEARCH_METRES = 3;
const GOAL_SEARCH_METRES = 8;
const LOOK_AHEAD = { metres: 4, seconds: 0.4 } as const;
/** A bot aims no further ahead than this many times the room that its way has, or it would cut corners. */
const SIGHT_PER_ROOM = 2.5;
const ARRIVED_METRES = 4;
const GIVE_UP_TICKS = ticksIn(40);

/** The point to aim at on the way to a goal, or nothing if no way leads there. */
export function waypointTo(
  kart: Kart,
  navigation: Navigation,
  goal: ReadonlyVector,
): ReadonlyVector | undefined {
  const { grid, roomMetres } = navigation;
  const end = spotNear(grid, goal, GOAL_SEARCH_METRES);
  if (end < 0) return undefined;
  const steps = navigation.stepsTowards(end);
  let spot = spotNear(
    grid,
    kart.position,
    KART_SEARCH_METRES,
    (each) => each === end || steps[each] >= 0,
  );
  if (spot < 0) return undefined;
  let sightMetres =
    LOOK_AHEAD.metres + Math.max(0, dot(kart.velocity, kart.forward)) * LOOK_AHEAD.seconds;
  for (let metres = 0; metres < sightMetres; metres += grid.cellMetres) {
    if (spot === end) return goal;
    spot = steps[spot];
    sightMetres = Math.min(
      sightMetres,
      Math.max(LOOK_AHEAD.metres, SIGHT_PER_ROOM * roomMetres[spot]),
    );
  }
  return grid.spots[spot];
}

/** With no goal of its own, a bot tours the arena's sights in an order of its own. */
export function nextOnTour(kart: Kart, navigation: Navigation): ReadonlyVector | undefined {
  const { bot } = kart;
  const { sights } = navigation;
  const sight = sights[bot.sight];
  const waypoint = sight && waypointTo(kart, navigation, sight);
  // A kart in the air is off the map, and has not lost its way.
  const hasNoWay = !waypoint && kart.mode === 'ground';
  if (
    !sight ||
    hasNoWay ||
    distance(kart.position, sight) < ARRIVED_METRES ||
    ++bot.ticksSinceFurthest > GIVE_UP_TICKS
  ) {
    bot.sight = Math.floor(nextRandom(bot.random) * sights.length);
    bot.ticksSinceFurthest = 0;
  }
  return waypoint ?? sight;
}
