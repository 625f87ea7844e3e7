import { clamp, dot, type ReadonlyVector } from '../../../base/math/index.ts';
import type { Course, Navigation, Track } from '../../track/index.ts';
import type { World } from '../../world/index.ts';
import { createInput, type KartInput } from '../input.ts';
import { isHelpless } from '../kart/engine.ts';
import type { Goal } from '../mode.ts';
import type { Kart, Race } from '../state.ts';
import { COUNTDOWN_TICKS } from '../tuning.ts';
import { ticksIn } from '../units.ts';
import { isWaiting, planDodge } from './dodging.ts';
import { steerAndDrift } from './drifting.ts';
import { handleItem } from './item-use.ts';
import { keepLane } from './lanes.ts';
import { navigate } from './navigate.ts';
import { planAlongCourse, planTowardsPoint, type SteeringPlan } from './pursuit.ts';
import { chooseThrottle } from './throttle.ts';
import { nextOnTour, waypointTo } from './wayfinding.ts';

const SLOW_METRES_PER_SECOND = 2.5;
const SLOW_TICKS = ticksIn(1);
const REVERSE_TICKS = ticksIn(0.7);
const LOST_TICKS = ticksIn(12);
/** On a stage, the winner stops this far past the line, and each later kart a little sooner. */
const RUN_OUT = { metres: 22, perPlaceMetres: 1.5 } as const;

/** A point inside the kart's turning circle can be reached only by slowing down. */
const TIGHT_TURN_METRES_PER_SECOND = 10;

const IDLE: Readonly<KartInput> = createInput();
const input = createInput();

const isUnableToDrive = (race: Race, kart: Kart): boolean =>
  isHelpless(race, kart) || kart.mode === 'rescue';

/**
 * Whether the bot has got no further along the course for so long that it should ask for a rescue.
 */
function isLost(race: Race, kart: Kart): boolean {
  const { bot, progress } = kart;
  if (progress.metres > bot.furthestMetres || isUnableToDrive(race, kart)) {
    bot.furthestMetres = progress.metres;
    bot.ticksSinceFurthest = 0;
  }
  return ++bot.ticksSinceFurthest > LOST_TICKS;
}

/** Makes a bot that has been stopped for a while back away from whatever is in its way. */
function reverseIfStopped(race: Race, kart: Kart, plan: Readonly<SteeringPlan>): void {
  const { bot } = kart;
  bot.slowTicks =
    plan.metresPerSecond < SLOW_METRES_PER_SECOND && !isUnableToDrive(race, kart)
      ? bot.slowTicks + 1
      : 0;
  if (bot.slowTicks > SLOW_TICKS && race.rules.reverse) {
    bot.slowTicks = -REVERSE_TICKS;
    bot.reverseTicks = REVERSE_TICKS;
  }
  if (bot.reverseTicks === 0) return;
  bot.reverseTicks--;
  input.throttle = -1;
  input.steer = -plan.wantedTurn;
}

/** Brakes to a halt, and does not go on into reverse. */
function stop({ velocity, forward, bot }: Kart): void {
  input.throttle = dot(velocity, forward) > 1 ? -1 : 0;
  input.drift = input.item = false;
  bot.slowTicks = bot.reverseTicks = 0;
}

function driveAlongCourse(race: Race, kart: Kart, world: World, course: Course): void {
  navigate(kart, course);
  const dodge = world.movers.length > 0 ? planDodge(race, kart, world, course) : undefined;
  keepLane(race, kart, world, course, dodge);
  const plan = planAlongCourse(kart, course);
  steerAndDrift(input, race, kart, course, plan);
  input.throttle = chooseThrottle(kart, course, plan);
  handleItem(input, race, kart, course);
  input.rescue = isLost(race, kart);
  reverseIfStopped(race, kart, plan);
  if (isWaiting(kart, dodge)) stop(kart);
  if (course.routes[0].closed) return;
  const { metres, place } = kart.progress;
  if (metres < course.finishMetres + RUN_OUT.metres - place * RUN_OUT.perPlaceMetres) return;
  stop(kart);
  input.rescue = false;
}

function driveAtPoint(race: Race, kart: Kart, point: ReadonlyVector): void {
  const plan = planTowardsPoint(kart, point);
  const isTooFast =
    Math.abs(plan.wantedTurn) > 1 && plan.metresPerSecond > TIGHT_TURN_METRES_PER_SECOND;
  input.steer = clamp(plan.wantedTurn, -1, 1);
  input.throttle = isTooFast ? -1 : 1;
  handleItem(input, race, kart, undefined);
  input.drift = false;
  input.rescue = false;
  reverseIfStopped(race, kart, plan);
}

/** Only an arena has a map, so elsewhere a mode must give points that are in sight. */
function pointFor(
  kart: Kart,
  navigation: Navigation | undefined,
  goal: Goal,
): ReadonlyVector | undefined {
  if (goal === 'course') return navigation && nextOnTour(kart, navigation);
  return (goal && navigation && waypointTo(kart, navigation, goal)) ?? goal;
}

/** A bot's input for this tick. The record is reused by the next call. */
export function driveBot(
  race: Race,
  kart: Kart,
  { world, course, navigation }: Track,
  goal: Goal,
): Readonly<KartInput> {
  const point = pointFor(kart, navigation, goal);
  if (point) driveAtPoint(race, kart, point);
  else if (goal === 'course' && course) driveAlongCourse(race, kart, world, course);
  else return IDLE;
  if (race.phase === 'countdown')
    input.throttle = COUNTDOWN_TICKS - race.tick <= kart.bot.revTicks ? 1 : 0;
  return input;
}
