// The steering assist. It leaves a driver's input alone while that keeps the kart on the road, and
// otherwise changes it as little as it can.
import { clamp, dot, wrapSigned } from '../../../base/math/index.ts';
import type { Course, Route } from '../../track/index.ts';
import { createLocation, isGap, isOnRoad, locate, stationAt } from '../../world/index.ts';
import { acceptInput } from '../input.ts';
import { cancelDrift, steerForTurn } from '../kart/drift.ts';
import type { Kart } from '../state.ts';
import { DRIFT_TURN } from '../tuning.ts';
import { settleOnCourse } from './navigate.ts';
import { planThrough } from './pursuit.ts';
import { racingLine } from './racing-line.ts';

const LOOK_AHEAD = { metres: 5, seconds: 0.4 } as const;
const EDGE_MARGIN_METRES = 2.8;
/** A branch may overlap the main road for this far past its fork, and can be chosen while it does. */
const FORK_METRES = 100;
const ON_BRANCH_METRES = 3;
const JUMP_WARNING_METRES = 24;
/** The assist slows a kart that needs more than this share of its turning, but not to a crawl. */
const TOO_FAST = { turn: 1, metresPerSecond: 11 } as const;

/** The turns that keep a kart on one road. They are shares of its limit, positive to the left. */
interface Turns {
  least: number;
  most: number;
}

const allowed: Turns = { least: 0, most: 0 };
const onBranch: Turns = { least: 0, most: 0 };
const place = createLocation();
const spot = createLocation();

/** `metres` is where the kart is along the route, and is negative before a branch's fork. */
function findTurns(out: Turns, kart: Kart, course: Course, route: number, metres: number): void {
  const aheadMetres =
    LOOK_AHEAD.metres + Math.max(0, dot(kart.velocity, kart.forward)) * LOOK_AHEAD.seconds;
  const turnToEdge = (side: number): number => {
    place.route = route;
    place.metres = metres + aheadMetres;
    settleOnCourse(place, course);
    const road = course.routes[place.route];
    const { halfWidthMetres } = road.stations[place.station];
    place.leftMetres = side * Math.max(0, halfWidthMetres - EDGE_MARGIN_METRES);
    // Before a gap the bots' bounds are used, since they lead onto its ramp.
    if (isGap(stationAt(road, place.metres + JUMP_WARNING_METRES))) {
      const { leastLeftMetres, mostLeftMetres } = racingLine(road);
      place.leftMetres = (side > 0 ? mostLeftMetres : leastLeftMetres)[place.station];
    }
    return planThrough(kart, course, place, aheadMetres).wantedTurn;
  };
  out.least = turnToEdge(-1);
  out.most = turnToEdge(1);
  // A kart that faces the wrong way has its edges swapped, so it turns round by one of them.
  if (out.least > out.most) out.least = out.most = Math.sign(kart.turnRadiansPerSecond || 1) * 2;
}

const missOf = ({ least, most }: Turns, turn: number): number =>
  Math.max(0, least - turn, turn - most);

/** How far a kart on the main road is along a branch, if it can still take that branch. */
function metresAlongBranch(kart: Kart, course: Course, branch: Route): number | undefined {
  const pastMetres = wrapSigned(kart.location.metres - branch.lapFromMetres, course.lengthMetres);
  if (pastMetres < -LOOK_AHEAD.metres || pastMetres > FORK_METRES) return undefined;
  if (pastMetres < LOOK_AHEAD.metres) return pastMetres;
  spot.station = stationAt(branch, pastMetres).index;
  locate(spot, branch, kart.position);
  return isOnRoad(branch, spot, ON_BRANCH_METRES) ? spot.metres : undefined;
}

/** At a fork, the road is whichever one the driver is steering for. */
function findAllowedTurns(kart: Kart, course: Course): void {
  const { location, input } = kart;
  findTurns(allowed, kart, course, location.route, location.metres);
  if (location.route !== 0) return;
  for (let route = 1; route < course.routes.length; route++) {
    const metres = metresAlongBranch(kart, course, course.routes[route]);
    if (metres === undefined) continue;
    findTurns(onBranch, kart, course, route, metres);
    if (missOf(onBranch, input.steer) < missOf(allowed, input.steer))
      Object.assign(allowed, onBranch);
  }
}

/** Changes this tick's input of a kart that has asked for the assist. */
export function assistSteering(kart: Kart, course: Course): void {
  const { input, drift } = kart;
  const speed = dot(kart.velocity, kart.forward);
  const isGoingAhead = speed > 0 || input.throttle > 0;
  // A flying kart cannot leave its path.
  if (!isGoingAhead || kart.mode === 'flight' || kart.mode === 'rescue') return;
  findAllowedTurns(kart, course);
  const { least, most } = allowed;
  // A drift cannot turn the other way, so one that leads off the road is ended.
  if ((drift.side > 0 ? most : -least) < 0) cancelDrift(kart);
  const { side } = drift;
  input.steer =
    side === 0
      ? clamp(input.steer, least, most)
      : clamp(input.steer, steerForTurn(least, side), steerForTurn(most, side));
  const turning = side === 0 ? TOO_FAST.turn : DRIFT_TURN.tightest;
  if (missOf(allowed, 0) > turning && speed > TOO_FAST.metresPerSecond) input.throttle = -1;
  acceptInput(input, input);
}
