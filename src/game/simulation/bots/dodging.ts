// How a bot keeps out of the way of movers. It knows where each will be, so it picks a lane that
// stays clear or, if there is none, waits short of the crossing.
import {
  addScaled,
  dot,
  length,
  lerp,
  moveTowards,
  vector,
  wrap,
} from '../../../base/math/index.ts';
import { type Course, createStationGrid, type Route } from '../../track/index.ts';
import {
  boxAt,
  createFrame,
  KEY_STRIDE,
  type Mover,
  metresFromBox,
  onRoute,
  stationAt,
  type World,
} from '../../world/index.ts';
import type { Kart, Race } from '../state.ts';
import { BODY } from '../tuning.ts';
import { METRES_PER_SECOND_PER_MPH, TICK_SECONDS, ticksIn } from '../units.ts';
import { lineOf } from './racing-line.ts';

const CLEAR_METRES = 1.7;
const STEP_SECONDS = 0.08;
const STEPS = 32;
const BETTER_STEPS = 8;
const SIDEWAYS_METRES_PER_SECOND = 6;
/** These are shares of the way from the right of the road to its left. */
const LANES = [0, 0.25, 0.5, 0.75, 1];
const BRAKING_METRES_PER_SECOND_SQUARED = 15;
const STOP_SHORT_METRES = 4;
/** Some movers never leave a clear way, so a bot waits this long, and then drives on for a while. */
const PATIENCE = { waitTicks: ticksIn(6), driveTicks: ticksIn(3) } as const;
const MOST_POSES = 2000;

export interface Dodge {
  /** How far left of the racing line the bot should drive. */
  laneMetres: number;
  mustStop: boolean;
}

interface Crossings {
  /** For each station of a route, the movers that ever come onto the road there. */
  readonly movers: readonly (readonly Mover[])[];
  /** For each station, how many stations ahead the next such place is. */
  readonly stationsAhead: Float64Array;
}

const crossings = new WeakMap<Route, Crossings>();
const box = createFrame();
const point = vector();
const dodge: Dodge = { laneMetres: 0, mustStop: false };
const threats = new Set<Mover>();

function findCrossings(route: Route, movers: readonly Mover[]): Crossings {
  const found = route.stations.map((): Mover[] => []);
  const grid = createStationGrid([route]);
  const widest = route.stations.reduce((most, each) => Math.max(most, each.halfWidthMetres), 0);
  for (const mover of movers.filter(({ effect }) => effect === 'push' || effect === 'hit')) {
    const poses = Math.min(MOST_POSES, mover.keys.length / KEY_STRIDE);
    for (let pose = 0; pose < poses; pose++) {
      boxAt(box, mover, (mover.roundSeconds * pose) / poses);
      for (const station of grid.near(
        box.position,
        length(mover.halfSize) + widest + CLEAR_METRES,
      )) {
        if (found[station.index].includes(mover)) continue;
        const isTouched = LANES.some((lane) => {
          addScaled(
            point,
            station.position,
            station.left,
            (2 * lane - 1) * station.halfWidthMetres,
          );
          addScaled(point, point, station.up, BODY.centreHeightMetres);
          return (
            metresFromBox(point, box, mover.halfSize) < CLEAR_METRES + station.halfWidthMetres / 4
          );
        });
        if (isTouched) found[station.index].push(mover);
      }
    }
  }
  const stationsAhead = new Float64Array(found.length);
  let count = Infinity;
  // On a loop it goes round twice, so that a crossing is seen from before the start line.
  for (let step = (route.closed ? 2 : 1) * found.length - 1; step >= 0; step--) {
    count = found[step % found.length].length > 0 ? 0 : count + 1;
    stationsAhead[step % found.length] = count;
  }
  crossings.set(route, { movers: found, stationsAhead });
  return { movers: found, stationsAhead };
}

/** Collects the movers that cross the road ahead, and returns how far off the first crossing is. */
function watchAhead(kart: Kart, route: Route, world: World, sightMetres: number): number {
  const found = crossings.get(route) ?? findCrossings(route, world.movers);
  const { station } = kart.location;
  const nearestMetres = found.stationsAhead[station] * route.spacingMetres;
  if (nearestMetres >= sightMetres) return Infinity;
  const last = route.stations.length - 1;
  threats.clear();
  for (let index = station; (index - station) * route.spacingMetres < sightMetres; index++)
    for (const mover of found.movers[route.closed ? wrap(index, last) : Math.min(index, last)])
      threats.add(mover);
  return nearestMetres;
}

/** For how many steps the bot would not be touched, if it made for a lane at full throttle or while braking. */
function clearSteps(
  race: Race,
  kart: Kart,
  course: Course,
  laneMetres: number,
  isBraking = false,
): number {
  const { location, spec } = kart;
  const route = course.routes[location.route];
  const line = lineOf(kart, course, route.index);
  const top = spec.topSpeedMph * METRES_PER_SECOND_PER_MPH;
  let speed = Math.max(0, dot(kart.velocity, kart.forward));
  let { metres, leftMetres } = location;
  for (let step = 0; step < STEPS; step++) {
    const faster = speed + 0.8 * spec.accelerationMetresPerSecondSquared * STEP_SECONDS;
    const slower = speed - BRAKING_METRES_PER_SECOND_SQUARED * STEP_SECONDS;
    speed = isBraking ? Math.max(0, slower) : Math.max(speed, Math.min(top, faster));
    metres += speed * STEP_SECONDS;
    const station = stationAt(route, metres);
    const { index } = station;
    const wanted = Math.min(
      line.mostLeftMetres[index],
      Math.max(line.leastLeftMetres[index], line.leftMetres[index] + laneMetres),
    );
    leftMetres = moveTowards(
      leftMetres,
      wanted,
      Math.min(speed / 3, SIDEWAYS_METRES_PER_SECOND) * STEP_SECONDS,
    );
    addScaled(point, station.position, station.forward, onRoute(route, metres) - station.metres);
    addScaled(point, point, station.left, leftMetres);
    addScaled(point, point, station.up, BODY.centreHeightMetres);
    const seconds = race.tick * TICK_SECONDS + (step + 1) * STEP_SECONDS;
    for (const mover of threats)
      if (metresFromBox(point, boxAt(box, mover, seconds), mover.halfSize) < CLEAR_METRES)
        return step;
  }
  return STEPS;
}

/** Plans for the movers ahead, or returns nothing if none is near. The next call reuses the record. */
export function planDodge(
  race: Race,
  kart: Kart,
  world: World,
  course: Course,
): Readonly<Dodge> | undefined {
  const { location, bot } = kart;
  const route = course.routes[location.route];
  const speed = Math.max(0, dot(kart.velocity, kart.forward));
  const stoppingMetres = (speed * speed) / (2 * BRAKING_METRES_PER_SECOND_SQUARED);
  const crossingMetres = watchAhead(kart, route, world, Math.max(30, speed * STEPS * STEP_SECONDS));
  if (crossingMetres === Infinity) return undefined;

  // It keeps its lane while that is clear, so that it does not waver between two.
  dodge.laneMetres = bot.wantedLaneMetres;
  let mostSteps = clearSteps(race, kart, course, dodge.laneMetres);
  const line = lineOf(kart, course, route.index);
  const { index } = stationAt(route, location.metres + crossingMetres);
  let leastChange = 0;
  for (const lane of mostSteps < STEPS ? LANES : []) {
    const laneMetres =
      lerp(line.leastLeftMetres[index], line.mostLeftMetres[index], lane) - line.leftMetres[index];
    const steps = clearSteps(race, kart, course, laneMetres);
    const change = Math.abs(laneMetres - bot.laneMetres);
    // A lane that is only hit a little later is not worth a swerve.
    if (steps < STEPS && steps < mostSteps + BETTER_STEPS) continue;
    if (steps < mostSteps || (steps === mostSteps && change >= leastChange)) continue;
    [dodge.laneMetres, mostSteps, leastChange] = [laneMetres, steps, change];
  }
  const isTimeToStop = mostSteps < STEPS && crossingMetres < stoppingMetres + STOP_SHORT_METRES;
  dodge.mustStop =
    isTimeToStop && clearSteps(race, kart, course, bot.wantedLaneMetres, true) === STEPS;
  return dodge;
}

export function isWaiting({ bot }: Kart, plan: Readonly<Dodge> | undefined): boolean {
  if (!plan) bot.waitTicks = 0;
  else if (plan.mustStop || bot.waitTicks < 0) bot.waitTicks++;
  if (bot.waitTicks > PATIENCE.waitTicks) bot.waitTicks = -PATIENCE.driveTicks;
  return plan?.mustStop === true && bot.waitTicks > 0;
}
