import {
  addScaled,
  cross,
  dot,
  moveTowards,
  normalize,
  RADIANS_PER_DEGREE,
  rotate,
  scale,
  turnTowards,
  vector,
} from '../../../base/math/index.ts';
import type { Kart, Race } from '../state.ts';
import { DRIFT_TURN, GRAVITY_METRES_PER_SECOND_SQUARED } from '../tuning.ts';
import { TICK_SECONDS } from '../units.ts';
import { tiltTo } from './body.ts';
import { HOLD_STEP, isHeld, isHelpless, type Motion, runEngine } from './engine.ts';
import { gripShareHere } from './talents.ts';

/** The share of sideways speed that the tyres remove each tick. */
const GRIP = 11 * TICK_SECONDS;
const DRIFT_GRIP = 5 * TICK_SECONDS;
/** The push away from the turn that makes a drift a slide, in metres a second each tick. */
const DRIFT_PUSH = 8 * TICK_SECONDS;
const FULL_STEERING_METRES_PER_SECOND = 7;
/** With the engine on, even a standing kart can turn, so it can always get off a wall. */
const STANDING_STEERING_SHARE = 0.75;
/** A towed kart turns harder, to take corners at the speed of its tow. */
const TOWED_TURN = 1.8;
const AIR_STEERING_SHARE = 0.5;
const AIR_LEVELLING_RADIANS = 0.7 * TICK_SECONDS;

/** The turn that is asked for, as a share of the kart's limit. */
const steering = { share: 0 };
const motion: Motion = { ahead: 0, left: 0, up: 0 };
const left = vector();
const skyward = vector();

function askForTurn(kart: Kart): void {
  const { steer, throttle } = kart.input;
  const { side } = kart.drift;
  if (side !== 0) {
    const extreme = steer * side > 0 ? DRIFT_TURN.tightest : DRIFT_TURN.widest;
    steering.share = side * (DRIFT_TURN.neutral + (extreme - DRIFT_TURN.neutral) * Math.abs(steer));
    return;
  }
  const speed = dot(kart.velocity, kart.forward);
  const least = throttle === 0 ? 0 : STANDING_STEERING_SHARE;
  const share = Math.min(1, Math.max(least, Math.abs(speed) / FULL_STEERING_METRES_PER_SECOND));
  steering.share = speed < 0 && throttle <= 0 ? -steer * share : steer * share;
}

function steer(race: Race, kart: Kart, hasTraction: boolean): void {
  const { spec, gear } = kart;
  const degreesPerSecond = spec.maxTurnDegreesPerSecond * (gear.towTicks > 0 ? TOWED_TURN : 1);
  kart.turnLimitRadiansPerSecond = degreesPerSecond * RADIANS_PER_DEGREE;
  askForTurn(kart);
  if (!hasTraction) steering.share *= AIR_STEERING_SHARE;
  if (isHelpless(race, kart)) steering.share = 0;
  const step = spec.turnAccelerationDegreesPerSecondSquared * RADIANS_PER_DEGREE * TICK_SECONDS;
  const change = steering.share * kart.turnLimitRadiansPerSecond - kart.turnRadiansPerSecond;
  kart.turnRadiansPerSecond += Math.min(step, Math.max(-step, change));
}

/** Turns the heading, and splits the velocity along the kart's new axes into `motion`. */
function turnHeading({ velocity, forward, up, turnRadiansPerSecond }: Kart): void {
  cross(left, up, forward);
  normalize(forward, addScaled(forward, forward, left, turnRadiansPerSecond * TICK_SECONDS));
  cross(left, up, forward);
  motion.ahead = dot(velocity, forward);
  motion.left = dot(velocity, left);
  motion.up = dot(velocity, up);
}

function grip(race: Race, kart: Kart): void {
  const { side } = kart.drift;
  const { ahead, left: oldSlip } = motion;
  const share = (side === 0 ? GRIP : DRIFT_GRIP) * gripShareHere(kart) * kart.speedScale;
  motion.left = oldSlip * (1 - share) - side * DRIFT_PUSH;
  if (isHeld(race, kart)) motion.left = moveTowards(motion.left, 0, HOLD_STEP);
  // Tyres turn a rolling kart's path without slowing it; they only slow one that skids sideways.
  if (ahead > Math.abs(oldSlip) && ahead > Math.abs(motion.left)) {
    motion.ahead = Math.sqrt(ahead * ahead + oldSlip * oldSlip - motion.left * motion.left);
  }
}

function driveOnGround(race: Race, kart: Kart): void {
  const { velocity } = kart;
  turnHeading(kart);
  grip(race, kart);
  runEngine(race, kart, motion);
  scale(velocity, kart.forward, motion.ahead);
  addScaled(velocity, velocity, left, motion.left);
  addScaled(velocity, velocity, kart.up, motion.up);
}

function turnInAir(kart: Kart): void {
  scale(skyward, kart.gravity, -1);
  // Heading and path turn together and about the vertical, however the kart is tilted.
  const radians = kart.turnRadiansPerSecond * TICK_SECONDS;
  rotate(kart.velocity, kart.velocity, skyward, radians);
  rotate(kart.forward, kart.forward, skyward, radians);
  // The further a kart is from level, the faster it rights itself, so any fall ends on the wheels.
  const urgency = (1 + 8 * (1 - dot(kart.up, skyward))) * kart.speedScale;
  tiltTo(kart, turnTowards(skyward, kart.up, skyward, AIR_LEVELLING_RADIANS * urgency));
}

/** Turns a kart's input into its heading and velocity for this tick. */
export function drive(race: Race, kart: Kart): void {
  const hasTraction = kart.mode === 'ground' || kart.drift.hopping;
  steer(race, kart, hasTraction);
  if (hasTraction) driveOnGround(race, kart);
  else turnInAir(kart);
  if (kart.mode === 'air') {
    const fall =
      GRAVITY_METRES_PER_SECOND_SQUARED * kart.speedScale * kart.speedScale * TICK_SECONDS;
    addScaled(kart.velocity, kart.velocity, kart.gravity, fall);
  }
}
