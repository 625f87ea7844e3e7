import {
  addScaled,
  along,
  clamp,
  copy,
  cross,
  dot,
  flatten,
  length,
  lerp,
  moveTowards,
  normalize,
  type ReadonlyVector,
  vector,
} from '../../../base/math/index.ts';
import type { Course } from '../../track/index.ts';
import { createFrame, createLocation, frameOf, isGap, type Location } from '../../world/index.ts';
import type { Kart } from '../state.ts';
import { lookAhead } from './navigate.ts';
import { lineOf } from './racing-line.ts';

const LOOK_AHEAD_METRES = 5;
const LOOK_AHEAD_SECONDS = 0.36;
const FULL_LOCK_FLIGHT_METRES = 4;
const MAX_ROUND_TUBE_METRES = 7;
/** A slower bot steers as if it had this speed. Otherwise it could never turn from a standstill. */
const MIN_STEERING_METRES_PER_SECOND = 12;
const TURN_ABOUT = 2;

/** What a bot works out in one tick about its speed and the turn that it needs. */
export interface SteeringPlan {
  metresPerSecond: number;
  aheadMetres: number;
  /** The turn is a share of the kart's turning limit, and is positive to the left. */
  wantedTurn: number;
  isFacingAway: boolean;
}

const plan: SteeringPlan = {
  metresPerSecond: 0,
  aheadMetres: 0,
  wantedTurn: 0,
  isFacingAway: false,
};
const goal = createLocation();
const target = createFrame();
const heading = vector();
const left = vector();

function putGoalInLane(kart: Kart, course: Course): void {
  const { station } = goal;
  const route = course.routes[goal.route];
  const line = lineOf(kart, course, goal.route);
  const onLine = lerp(
    line.leftMetres[station],
    line.leftMetres[station + 1],
    goal.metres / route.spacingMetres - station,
  );
  goal.leftMetres = clamp(
    onLine + kart.bot.laneMetres,
    line.leastLeftMetres[station],
    line.mostLeftMetres[station],
  );
}

function placeTarget(kart: Kart, course: Course, location: Location, goal: Location): void {
  const route = course.routes[location.route];
  // On a tube the racing line may be on the far side, straight under the bot's wheels, so the bot
  // aims only part of the way round.
  if (route.stations[location.station].bend > 0) {
    goal.leftMetres = moveTowards(location.leftMetres, goal.leftMetres, MAX_ROUND_TUBE_METRES);
  }
  if (kart.mode !== 'ground' || !isGap(course.routes[goal.route].stations[goal.station])) {
    frameOf(target, course.routes[goal.route], goal);
    return;
  }
  // Over a gap the racing line dips, and a kart that followed it off a wall would land short. So
  // the bot aims straight along the road that it is on.
  goal.station = location.station;
  goal.metres = location.metres;
  frameOf(target, route, goal);
  addScaled(target.position, target.position, target.forward, plan.aheadMetres);
}

/**
 * Works out the turn that would carry the kart through the target. The method is "pure pursuit".
 */
function pursueTarget(kart: Kart): void {
  // The heading lies between where the kart points and where it is going, which differ in a slide.
  addScaled(heading, kart.velocity, kart.forward, 0.35 * plan.metresPerSecond + 4);
  if (dot(heading, kart.forward) <= 0) copy(heading, kart.forward);
  normalize(heading, flatten(heading, heading, kart.up));
  const aside = along(target.position, kart.position, cross(left, kart.up, heading));
  const ahead = along(target.position, kart.position, heading);
  const curvature = (2 * aside) / Math.max(1, aside * aside + ahead * ahead);
  const speed = Math.max(plan.metresPerSecond, MIN_STEERING_METRES_PER_SECOND);
  plan.wantedTurn = (curvature * speed) / kart.turnLimitRadiansPerSecond;
  plan.isFacingAway = ahead < Math.abs(aside) * 0.5;
  if (plan.isFacingAway) plan.wantedTurn = aside >= 0 ? TURN_ABOUT : -TURN_ABOUT;
}

/** Plans the steering of a bot that drives straight at a point. The next call reuses the record. */
export function planTowardsPoint(kart: Kart, point: ReadonlyVector): Readonly<SteeringPlan> {
  plan.metresPerSecond = length(flatten(heading, kart.velocity, kart.up));
  copy(target.position, point);
  pursueTarget(kart);
  return plan;
}

/**
 * Plans the steering that takes a kart through a place on the course, `aheadMetres` from it. The next
 * call reuses the record.
 */
export function planThrough(
  kart: Kart,
  course: Course,
  place: Location,
  aheadMetres: number,
): Readonly<SteeringPlan> {
  plan.metresPerSecond = length(flatten(heading, kart.velocity, kart.up));
  plan.aheadMetres = aheadMetres;
  placeTarget(kart, course, kart.location, place);
  pursueTarget(kart);
  return plan;
}

/** Plans the steering of a bot that follows the course. The next call reuses the record. */
export function planAlongCourse(kart: Kart, course: Course): Readonly<SteeringPlan> {
  plan.metresPerSecond = length(flatten(heading, kart.velocity, kart.up));
  plan.aheadMetres = LOOK_AHEAD_METRES + plan.metresPerSecond * LOOK_AHEAD_SECONDS;
  lookAhead(goal, kart, course, plan);
  putGoalInLane(kart, course);
  if (kart.mode === 'flight') {
    plan.wantedTurn = (goal.leftMetres - kart.location.leftMetres) / FULL_LOCK_FLIGHT_METRES;
    plan.isFacingAway = false;
  } else {
    placeTarget(kart, course, kart.bot.location, goal);
    pursueTarget(kart);
  }
  return plan;
}
