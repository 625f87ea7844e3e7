// How raceable each built-in track is. This measures the content and the bots, not the machine.
import { type Content, drawRivals, entrantOf } from '../src/game/content/index.ts';
import {
  createRace,
  finishSeconds,
  MAX_KARTS,
  type RaceOptions,
  runBots,
  type Skill,
} from '../src/game/race/index.ts';
import { buildTrack, type SplineTrack } from '../src/game/track/index.ts';

const LAPS = 3;
/** Two rescues of one kart within this distance count as the same spot. */
const SAME_SPOT_METRES = 40;

export interface Reliability {
  kartLaps: number;
  unfinished: number;
  rescues: number;
  repeatedRescues: number;
}

function fieldOf(content: Content, count: number, seed: number, skill: Skill): RaceOptions {
  return {
    entrants: drawRivals(content, count, seed).map((racer) => entrantOf(racer, skill)),
    laps: LAPS,
    seed,
  };
}

/** A full grid of hard bots with items, once for each seed from 1. */
export function measureReliability(
  content: Content,
  track: SplineTrack,
  seeds: number,
): Reliability {
  const total = {
    kartLaps: seeds * MAX_KARTS * LAPS,
    unfinished: 0,
    rescues: 0,
    repeatedRescues: 0,
  };
  for (let seed = 1; seed <= seeds; seed++) {
    const race = createRace(track, {
      ...fieldOf(content, MAX_KARTS, seed, 'hard'),
      items: content.items,
    });
    const spots = race.karts.map((): number[] => []);
    runBots(race, track, (events) => {
      for (const event of events) {
        if (event.type !== 'rescue') continue;
        total.rescues++;
        if (
          spots[event.kart].some((metres) => Math.abs(metres - event.atMetres) < SAME_SPOT_METRES)
        )
          total.repeatedRescues++;
        spots[event.kart].push(event.atMetres);
      }
    });
    total.unfinished += race.karts.filter((kart) => !kart.progress.finished).length;
  }
  return total;
}

/** The mean lap of eight bots without items. */
export function meanLapSeconds(
  content: Content,
  track: SplineTrack,
  skill: Skill,
  drift = true,
): number {
  const { karts } = runBots(createRace(track, { ...fieldOf(content, 8, 1, skill), drift }), track);
  return (
    karts.reduce((sum, kart) => sum + (finishSeconds(kart) ?? Infinity), 0) / karts.length / LAPS
  );
}

export function benchTracks(content: Content): object {
  const results = content.tracks.map(buildTrack).map((track) => {
    const hardLapSeconds = meanLapSeconds(content, track, 'hard');
    const result = {
      ...measureReliability(content, track, 20),
      easyLapSeconds: meanLapSeconds(content, track, 'easy'),
      normalLapSeconds: meanLapSeconds(content, track, 'normal'),
      hardLapSeconds,
      driftSavesPercent: 100 * (1 - hardLapSeconds / meanLapSeconds(content, track, 'hard', false)),
    };
    return [track.id, result];
  });
  return Object.fromEntries(results);
}
