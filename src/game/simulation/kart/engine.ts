import type { Kart, Race } from '../state.ts';
import { type BoostSpec, SCRAPE_TICKS } from '../tuning.ts';
import { METRES_PER_SECOND_PER_MPH, TICK_SECONDS } from '../units.ts';
import { activeBoost } from './boost.ts';
import { speedShareHere } from './talents.ts';

const REVERSE_METRES_PER_SECOND = 9;
// These are the speeds, in metres a second, that braking, coasting and being held take off in one
// tick.
const BRAKE_STEP = 28 * TICK_SECONDS;
const COAST_STEP = 5 * TICK_SECONDS;
export const HOLD_STEP = 90 * TICK_SECONDS;
/** The share of any speed above the limit that is lost each tick. */
const OVERSPEED_DECAY = 2.2 * TICK_SECONDS;
/** The share of its speed that a spinning kart loses each tick. */
const SPIN_DRAG = 1.5 * TICK_SECONDS;
/** Steering at full lock without a drift, and rubbing a wall, cost these shares of top speed. */
const CORNERING_COST = 0.07;
const SCRAPING_COST = 0.2;
const SCRAPING_COST_TICKS = 4;

/**
 * Whether the kart must stay where it is, whatever its input: in the countdown, or while frozen.
 */
export function isHeld(race: Race, kart: Kart): boolean {
  return race.phase === 'countdown' || kart.frozenTicks > 0;
}

/** Whether the kart is held or spinning, so that its driver's input has no effect. */
export function isHelpless(race: Race, kart: Kart): boolean {
  return isHeld(race, kart) || kart.gear.spinTicks > 0;
}

/** Sets the speed that the boost, surface and steering of this moment allow. */
function limitSpeed(kart: Kart, boost: BoostSpec | undefined): void {
  const { steer } = kart.input;
  let share = speedShareHere(kart, boost?.ignoresSurface === true);
  if (kart.drift.side === 0) share *= 1 - CORNERING_COST * steer * steer;
  if (kart.scrapeTicks > SCRAPE_TICKS - SCRAPING_COST_TICKS) share *= 1 - SCRAPING_COST;
  const mph = kart.spec.topSpeedMph + (boost ? boost.extraMph * kart.speedScale : 0);
  kart.limitMetresPerSecond = mph * METRES_PER_SECOND_PER_MPH * share;
}

/** A velocity along a kart's own axes, in metres a second. */
export interface Motion {
  ahead: number;
  left: number;
  up: number;
}

function approach(motion: Motion, speed: number, step: number): void {
  motion.ahead += Math.min(Math.max(speed - motion.ahead, -step), step);
}

/** Applies one tick of engine and brakes. */
export function runEngine(race: Race, kart: Kart, motion: Motion): void {
  const boost = activeBoost(kart);
  const { throttle } = kart.input;
  const ownStep = kart.spec.accelerationMetresPerSecondSquared * TICK_SECONDS;
  const squareScale = kart.speedScale * kart.speedScale;
  const isDriving = throttle > 0 || (throttle === 0 && boost !== undefined);
  limitSpeed(kart, boost);
  if (isHeld(race, kart)) approach(motion, 0, HOLD_STEP);
  else if (kart.gear.spinTicks > 0) motion.ahead *= 1 - SPIN_DRAG;
  else if (throttle < 0 && motion.ahead <= 0 && race.rules.reverse)
    approach(motion, -REVERSE_METRES_PER_SECOND * kart.speedScale, ownStep);
  else if (throttle < 0 || (isDriving && motion.ahead < 0))
    approach(motion, 0, BRAKE_STEP * squareScale);
  else {
    // A slide's sideways part counts towards the limit, so a drift is no faster by itself.
    const limit = kart.limitMetresPerSecond;
    const top = Math.sqrt(Math.max(0, limit * limit - motion.left * motion.left));
    const step = boost
      ? boost.accelerationMetresPerSecondSquared * squareScale * TICK_SECONDS
      : ownStep;
    if (motion.ahead > top)
      motion.ahead -= (motion.ahead - top) * OVERSPEED_DECAY * kart.speedScale;
    else if (isDriving) motion.ahead = Math.min(top, motion.ahead + step);
    if (!isDriving) approach(motion, 0, COAST_STEP * squareScale);
  }
}
