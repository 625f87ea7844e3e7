// The seekers that are after a kart, for warnings and for bots.
import { distance, dot, length } from '../../../base/math/index.ts';
import type { Hazard, Kart, Race } from '../state.ts';
import { TICK_SECONDS, ticksIn } from '../units.ts';

/** However near it starts, a seeker waits this long before it strikes, so that its target can act. */
export const SEEKER_WARNING_TICKS = ticksIn(1.2);
const MIN_CLOSING_METRES_PER_SECOND = 5;

/** About how long a seeker needs to reach its target. On a winding road it needs longer. */
export function secondsToStrike(seeker: Hazard, target: Kart): number {
  const closing = length(seeker.velocity) - dot(target.velocity, target.forward);
  return Math.max(
    distance(seeker.position, target.position) / Math.max(closing, MIN_CLOSING_METRES_PER_SECOND),
    (SEEKER_WARNING_TICKS - seeker.ageTicks) * TICK_SECONDS,
  );
}

/** The seeker that will reach a kart first, if any is after it. */
export function nearestSeeker({ hazards }: Race, kart: Kart): Hazard | undefined {
  let nearest: Hazard | undefined;
  for (const hazard of hazards) {
    if (hazard.item < 0 || hazard.target !== kart.index) continue;
    if (!nearest || secondsToStrike(hazard, kart) < secondsToStrike(nearest, kart))
      nearest = hazard;
  }
  return nearest;
}
