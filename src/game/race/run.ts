import type { Track } from '../track/index.ts';
import type { RaceEvent } from './events.ts';
import type { Race } from './state.ts';
import { stepRace } from './step.ts';
import { COUNTDOWN_TICKS } from './tuning.ts';
import { ticksIn } from './units.ts';

/** A kart that averages less than this is not going to finish. */
const CRAWL_METRES_PER_SECOND = 6;

/** Lets bots drive until all have finished, or until it is clear that some cannot. */
export function runBots(
  race: Race,
  track: Track,
  afterTick?: (events: readonly RaceEvent[]) => void,
): Race {
  const crawlSeconds = (race.rules.laps * track.lengthMetres) / CRAWL_METRES_PER_SECOND;
  const lastTick = COUNTDOWN_TICKS + ticksIn(30 + crawlSeconds);
  while (race.phase !== 'finished' && race.tick < lastTick) {
    const events = stepRace(race, [], track);
    afterTick?.(events);
  }
  return race;
}
