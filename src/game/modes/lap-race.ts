import { clamp } from '../../base/math/index.ts';
import type { KartStatus } from '../simulation/index.ts';
import {
  emit,
  finishKart,
  type Kart,
  lapSeconds,
  type Mode,
  type Race,
  raceSeconds,
  rankKarts,
  TICK_SECONDS,
} from '../simulation/index.ts';
import type { Track } from '../track/index.ts';

export type LapOptions = { readonly laps: number };

/** A kart that averages less than this, after the spare time, is not going to finish. */
const SLOWEST_METRES_PER_SECOND = 6;
const SPARE_SECONDS = 60;

const lapMetresOf = ({ course }: Track): number => course?.finishMetres ?? Infinity;

function completeLap(race: Race<LapOptions>, kart: Kart, shareOfTick: number): void {
  const { progress } = kart;
  const seconds = raceSeconds(race) + shareOfTick * TICK_SECONDS;
  progress.lapEndSeconds[progress.lapsDone] = seconds;
  const lap = ++progress.lapsDone;
  emit(race, kart, { type: 'lap', lap, seconds: lapSeconds(kart)[lap - 1] });
  if (lap === race.rules.options.laps) finishKart(race, kart, seconds);
}

function isAhead({ progress: first }: Kart, { progress: second }: Kart): boolean {
  if (first.finished !== second.finished) return first.finished;
  return first.finished ? first.finishSeconds < second.finishSeconds : first.metres > second.metres;
}

/** The first kart to drive all the laps wins. */
export const lapRace: Mode<LapOptions, null> = {
  id: 'race',
  version: 1,
  name: 'Race',
  description: 'Any track, your rules',
  options: {
    laps: {
      label: 'Laps',
      least: 1,
      most: 99,
      mostOffered: 9,
      usual: ({ usualLaps }) => usualLaps,
    },
  },
  hasRivals: true,
  hasItems: true,
  keepsToCourse: true,

  // Lap times are kept in each kart's progress, where the library's `lapSeconds` reads them.
  create({ karts, rules }): null {
    for (const { progress } of karts)
      progress.lapEndSeconds.push(...new Array<number>(rules.options.laps).fill(0));
    return null;
  },

  // A lap is done when the running total of distance first reaches its end.
  afterMove(race, kart, track, step): void {
    const { metres, lapsDone, finished } = kart.progress;
    const pastLine = metres - (lapsDone + 1) * lapMetresOf(track);
    if (pastLine < 0 || finished) return;
    completeLap(race, kart, step.metres > 0 ? clamp(1 - pastLine / step.metres, 0, 1) : 0);
  },

  afterTick: (race) => rankKarts(race, isAhead),

  botGoal: () => 'course',

  statusOf({ rules }, { progress }, track): KartStatus {
    const { laps } = rules.options;
    return {
      counter: {
        id: 'lap',
        label: 'Lap',
        value: Math.min(progress.lapsDone + 1, laps),
        outOf: laps,
      },
      share: clamp(progress.metres / (laps * lapMetresOf(track)), 0, 1),
      stages: laps,
      isInFinalStretch: laps > 1 && progress.lapsDone === laps - 1,
    };
  },

  longestSeconds: ({ rules }, track) =>
    (rules.options.laps * lapMetresOf(track)) / SLOWEST_METRES_PER_SECOND + SPARE_SECONDS,

  hashedValues: ({ rules }) => [rules.options.laps],
};
