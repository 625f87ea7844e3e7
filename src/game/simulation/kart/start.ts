import type { Kart, Race } from '../state.ts';
import { ticksIn } from '../units.ts';
import { startBoost } from './boost.ts';

/** Opening the throttle within this long before the start, and keeping it open, earns a boost. */
export const START_WINDOW_TICKS = ticksIn(0.8);
const START_BOOST_TICKS = ticksIn(1.2);

export function timeStart(race: Race, kart: Kart): void {
  kart.revTicks = kart.input.throttle > 0 ? kart.revTicks + 1 : 0;
  const isWellTimed = kart.revTicks > 0 && kart.revTicks <= START_WINDOW_TICKS;
  if (race.phase === 'racing' && isWellTimed) startBoost(race, kart, 'nitro', START_BOOST_TICKS);
}
