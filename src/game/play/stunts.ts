// Chooses the stunt that shows a trick, and fits it into the time that the kart has in the air.
import { addScaled, clamp, copy, length, normalize, vector } from '../../base/math/index.ts';
import { GRAVITY_METRES_PER_SECOND_SQUARED, type Kart, TICK_SECONDS } from '../race/index.ts';
import { aim, castRay, createRay, type World } from '../world/index.ts';
import type { DrawnKart, Stunt } from './drawn-race.ts';

const WHOLE_TURNS: readonly Stunt[] = ['roll', 'flip', 'spin'];
/** A whole turn takes this long if there is time. In less than the least, it would be a blur. */
const TURN_SECONDS = { usual: 0.62, least: 0.3 };
/** A stunt ends this long before the landing, since a kart's nose may touch before its middle. */
const SPARE_SECONDS = 0.07;
const STEP_SECONDS = 0.1;

const ray = createRay();
const [position, velocity, direction] = [vector(), vector(), vector()];

/** Follows the kart's fall, and returns the time until it meets anything, or `mostSeconds`. */
function secondsToLand(kart: Kart, { collision }: World, mostSeconds: number): number {
  const fall = GRAVITY_METRES_PER_SECOND_SQUARED * kart.speedScale ** 2 * STEP_SECONDS;
  copy(position, kart.position);
  addScaled(velocity, kart.velocity, kart.gravity, fall / 2);
  for (let seconds = 0; seconds < mostSeconds; seconds += STEP_SECONDS) {
    const speed = length(velocity);
    aim(ray, position, normalize(direction, velocity), speed * STEP_SECONDS);
    if (speed > 0 && castRay(ray, collision))
      return Math.min(mostSeconds, seconds + ray.metres / speed);
    addScaled(position, position, velocity, STEP_SECONDS);
    addScaled(velocity, velocity, kart.gravity, fall);
  }
  return mostSeconds;
}

/** A kart takes the stunts in turn, by the race's own count, so every screen shows the same one. */
export function readStunt(out: DrawnKart, kart: Kart, world: World, tickShare: number): void {
  const { ticks } = kart.trick;
  if (ticks === 0) {
    out.stunt = undefined;
    out.stuntShare = 0;
    return;
  }
  const sinceSeconds = (ticks - 1) * TICK_SECONDS;
  const mostSeconds = Math.max(0, TURN_SECONDS.usual + SPARE_SECONDS - sinceSeconds);
  const seconds = sinceSeconds + secondsToLand(kart, world, mostSeconds) - SPARE_SECONDS;
  // Steering may change the time in the air, which must not change a stunt that is under way.
  out.stunt ??=
    seconds < TURN_SECONDS.least
      ? 'whip'
      : WHOLE_TURNS[(kart.eventCounts.trick + kart.index) % WHOLE_TURNS.length];
  const lastsSeconds = clamp(seconds, TICK_SECONDS, TURN_SECONDS.usual);
  out.stuntShare = Math.min(1, (sinceSeconds + tickShare * TICK_SECONDS) / lastsSeconds);
}
