import { modeOf } from '../modes/index.ts';
import { type Race, type RaceEvent, raceSeconds } from '../simulation/index.ts';
import type { Track } from '../track/index.ts';
import { stepRace } from './step.ts';

/** How long a race is given before it is clear that some karts cannot finish. */
export const longestSecondsOf = (race: Race, track: Track): number =>
  modeOf(race).longestSeconds(race, track);

/** Lets bots drive until all have finished, or until it is clear that some cannot. */
export function runBots(
  race: Race,
  track: Track,
  afterTick?: (events: readonly RaceEvent[]) => void,
): Race {
  const longestSeconds = longestSecondsOf(race, track);
  if (longestSeconds === Infinity) throw new RangeError('runBots needs a race that has an end');
  while (race.phase !== 'finished' && raceSeconds(race) < longestSeconds) {
    const events = stepRace(race, [], track);
    afterTick?.(events);
  }
  return race;
}
