// Decides which runs are compared with each other.
import type { Content, Racer } from '../../game/content/index.ts';
import { HANDLING_VERSION, type Mode } from '../../game/race/index.ts';
import { courseOf, driverTuningOf, kartTuningOf } from '../../game/replay/index.ts';
import type { TrackDefinition } from '../../game/track/index.ts';
import { type BoardRow, digestOf } from '../database/index.ts';

/** The digests of a host's karts and drivers. A current board lists only runs that used these. */
export interface Tunings {
  readonly karts: readonly string[];
  readonly drivers: readonly string[];
}

export const kartDigestOf = (kart: Racer['kart']): string =>
  digestOf(Object.entries(kartTuningOf(kart)));

export const driverDigestOf = (driver: Racer['driver']): string =>
  digestOf(Object.entries(driverTuningOf(driver)));

export function tuningsOf({ karts, drivers }: Content): Tunings {
  return { karts: karts.map(kartDigestOf), drivers: drivers.map(driverDigestOf) };
}

export function boardOf(
  track: TrackDefinition,
  mode: Pick<Mode, 'id' | 'version'>,
  handling: number = HANDLING_VERSION,
): BoardRow {
  const course = digestOf(courseOf(track));
  return {
    id: digestOf(track.id, course, mode.id, mode.version, handling),
    track: track.id,
    course,
    mode: mode.id,
    mode_version: mode.version,
    handling,
    laps: track.laps,
  };
}
