// Which kart is quickest where. Each is driven alone by a hard bot, with no items.
import { sumOf } from '../src/base/math/index.ts';
import { type Content, entrantOf, type KartDefinition } from '../src/game/content/index.ts';
import { createRace, finishSeconds, runBots } from '../src/game/race/index.ts';
import type { SplineTrack } from '../src/game/track/index.ts';

const LAPS = 3;

export interface Balance {
  /** The quickest kart on each track. */
  readonly best: Record<string, Pick<KartDefinition, 'id' | 'body'>>;
  readonly karts: Record<string, { meanBehindPercent: number; topThreeTracks: number }>;
  readonly bodiesThatWin: number;
  readonly mostTopThreeTracks: number;
  readonly mostBehindPercent: number;
}

/** The first driver changes no figure of a kart. A seed gives every kart the same routes. */
function secondsOf(
  content: Content,
  kart: KartDefinition,
  track: SplineTrack,
  seed: number,
): number {
  const entrants = [entrantOf({ name: kart.name, kart, driver: content.drivers[0] }, 'hard')];
  const race = runBots(createRace(track, { entrants, laps: LAPS, seed }), track);
  return finishSeconds(race.karts[0]) ?? Infinity;
}

export function measureBalance(
  content: Content,
  tracks: readonly SplineTrack[],
  seeds: readonly number[],
): Balance {
  const { karts } = content;
  const times = tracks.map((track) =>
    karts.map((kart) => sumOf(seeds, (seed) => secondsOf(content, kart, track, seed))),
  );
  const winners = times.map((row) => karts[row.indexOf(Math.min(...row))]);
  const rows = karts.map((_, kart) => ({
    meanBehindPercent:
      sumOf(times, (row) => 100 * (row[kart] / Math.min(...row) - 1)) / tracks.length,
    topThreeTracks: times.filter((row) => row.filter((other) => other < row[kart]).length < 3)
      .length,
  }));
  return {
    best: Object.fromEntries(
      winners.map(({ id, body }, track) => [tracks[track].id, { id, body }]),
    ),
    karts: Object.fromEntries(rows.map((row, kart) => [karts[kart].id, row])),
    bodiesThatWin: new Set(winners.map(({ body }) => body)).size,
    mostTopThreeTracks: Math.max(...rows.map((row) => row.topThreeTracks)),
    mostBehindPercent: Math.max(...rows.map((row) => row.meanBehindPercent)),
  };
}
