import {
  addScaled,
  along,
  clamp,
  dot,
  flatten,
  moveTowards,
  normalize,
  scale,
  set,
  turnTowards,
  vector,
} from '../../../base/math/index.ts';
import type { Path, World } from '../../world/index.ts';
import {
  createFrame,
  FLIGHT_HEIGHT_METRES,
  frameOf,
  onRoute,
  stationAt,
} from '../../world/index.ts';
import { emit } from '../events.ts';
import type { Kart, Race } from '../state.ts';
import { TICK_SECONDS } from '../units.ts';
import { cancelDrift } from './drift.ts';
import { isHelpless, type Motion, runEngine } from './engine.ts';

const SIDEWAYS_METRES_PER_SECOND = 12;
const SIDEWAYS_STEP = 42 * TICK_SECONDS;
/** A flying kart never stalls. With the throttle shut or the brake on, it still goes this fast. */
const CRUISE_METRES_PER_SECOND = 14;
const CRUISE_STEP = 14 * TICK_SECONDS;
const EDGE_MARGIN_METRES = 1;
/**
 * A flying kart closes on an edge, and on its height, at these multiples of the distance left each
 * second.
 */
const EDGE_RATE = 6;
const CLIMB_RATE = 3.5;
const CLIMB_STEP = 20 * TICK_SECONDS;
/** A flying kart starts to sink this long before the road comes back, and so meets it gently. */
const DESCENT_SECONDS = 0.7;
/** The launch strip is road too, so a flier lands only where no flight lies this near ahead. */
const STRIP_METRES = 12;
const TURN_RADIANS = 4 * TICK_SECONDS;

const motion: Motion = { ahead: 0, left: 0, up: 0 };
const frame = createFrame();
const heading = vector();

export function takeOff(race: Race, kart: Kart): void {
  kart.mode = 'flight';
  kart.surface = 'road';
  kart.airTicks = 0;
  kart.turnRadiansPerSecond = 0;
  kart.drift.hopping = false;
  cancelDrift(kart);
  emit(race, kart, { type: 'takeOff' });
}

function forwardSpeed(race: Race, kart: Kart, speed: number): number {
  motion.ahead = speed;
  runEngine(race, kart, motion);
  const driven = motion.ahead;
  if (isHelpless(race, kart)) return Math.max(0, driven);
  return Math.max(driven, Math.min(speed + CRUISE_STEP, CRUISE_METRES_PER_SECOND));
}

function sidewaysSpeed(race: Race, kart: Kart, route: Path, speed: number): number {
  const { leftMetres, station } = kart.location;
  const roomMetres = route.stations[station].halfWidthMetres - EDGE_MARGIN_METRES;
  const most = SIDEWAYS_METRES_PER_SECOND * kart.speedScale;
  const step = SIDEWAYS_STEP * kart.speedScale * kart.speedScale;
  const wanted = isHelpless(race, kart) ? 0 : kart.input.steer * most;
  const free = moveTowards(speed, wanted, step);
  const bounded = clamp(
    free,
    (-roomMetres - leftMetres) * EDGE_RATE,
    (roomMetres - leftMetres) * EDGE_RATE,
  );
  // A kart that took off from the verge is drawn onto the path gradually, and not with a jerk.
  return moveTowards(free, clamp(bounded, -most, most), 2 * step);
}

/** How many metres a flier covers for each metre of the path: more on the outside of a bend. */
function stretchAt(
  { stations, spacingMetres }: Path,
  { station, leftMetres, heightMetres }: Kart['location'],
): number {
  const from = stations[station];
  const to = stations[station + 1];
  const inward =
    along(to.forward, from.forward, from.left) * leftMetres +
    along(to.forward, from.forward, from.up) * heightMetres;
  return Math.max(0.3, 1 - inward / spacingMetres);
}

/**
 * Carries a flying kart along its path for one tick. This moves `kart.location`, and computes the
 * position and the axes from that.
 */
export function fly(race: Race, kart: Kart, world: World): void {
  const { location, velocity, shove } = kart;
  const route = world.flightPaths[location.route];
  frameOf(frame, route, location);
  const speed = forwardSpeed(race, kart, dot(velocity, frame.forward));
  const sideways = sidewaysSpeed(race, kart, route, dot(velocity, frame.left));
  const isPathAhead = stationAt(
    route,
    location.metres + STRIP_METRES + speed * DESCENT_SECONDS,
  ).flight;
  const wantedRise =
    ((isPathAhead ? FLIGHT_HEIGHT_METRES : 0) - location.heightMetres) * CLIMB_RATE;
  const rise = moveTowards(dot(velocity, frame.up), wantedRise, CLIMB_STEP);

  const aheadMetres =
    (speed * TICK_SECONDS + dot(shove, frame.forward)) / stretchAt(route, location);
  location.metres = onRoute(route, location.metres + aheadMetres);
  location.station = stationAt(route, location.metres).index;
  location.leftMetres += sideways * TICK_SECONDS + dot(shove, frame.left);
  location.heightMetres = Math.max(0, location.heightMetres + rise * TICK_SECONDS);
  set(shove, 0, 0, 0);

  frameOf(frame, route, location);
  addScaled(kart.position, frame.position, frame.up, location.heightMetres);
  addScaled(velocity, scale(velocity, frame.forward, speed), frame.left, sideways);
  normalize(heading, addScaled(heading, velocity, frame.forward, CRUISE_METRES_PER_SECOND));
  addScaled(velocity, velocity, frame.up, rise);
  turnTowards(kart.up, kart.up, frame.up, TURN_RADIANS);
  turnTowards(kart.forward, kart.forward, heading, TURN_RADIANS);
  normalize(kart.forward, flatten(kart.forward, kart.forward, kart.up));

  const isOver =
    !route.stations[location.station].flight &&
    !stationAt(route, location.metres + STRIP_METRES).flight;
  const isAtBranchEnd = !route.closed && location.metres >= route.lengthMetres;
  if (!isOver && !isAtBranchEnd) return;
  // The kart keeps its velocity, and drops the last few centimetres as it would after a hop.
  kart.mode = 'air';
  kart.drift.hopping = true;
  emit(race, kart, { type: 'touchDown' });
}
