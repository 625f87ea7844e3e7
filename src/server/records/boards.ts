import { createHash } from 'node:crypto';
import type { Content } from '../../game/content/index.ts';
import { HANDLING_VERSION } from '../../game/race/index.ts';
import { courseOf } from '../../game/replay/index.ts';

/** Which runs are compared with each other. Those that no longer match stay stored, unlisted. */
export interface Board {
  readonly key: string;
  readonly track: string;
  readonly laps: number;
  readonly kartTunings: readonly string[];
  readonly driverTunings: readonly string[];
}

/** Twenty hexadecimal digits. */
export function digestOf(...values: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 20);
}

/** Stands for the figures of a kart or a driver, and not for its name or its looks. */
export function tuningOf(entry: object): string {
  return digestOf(Object.entries(entry).filter(([, value]) => typeof value === 'number'));
}

/** By track id. */
export function boardsOf({ tracks, karts, drivers }: Content): Map<string, Board> {
  const tunings = { kartTunings: karts.map(tuningOf), driverTunings: drivers.map(tuningOf) };
  return new Map(
    tracks.map((track) => {
      const key = digestOf(HANDLING_VERSION, courseOf(track));
      return [track.id, { key, track: track.id, laps: track.laps, ...tunings }];
    }),
  );
}
