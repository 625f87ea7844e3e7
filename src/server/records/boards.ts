// Decides which runs are compared with each other.
import { type Content, type Racer, USUAL_RULES, usualLapsOf } from '../../game/content/index.ts';
import { HANDLING_VERSION, type Mode } from '../../game/race/index.ts';
import {
  courseOf,
  type Division,
  driverTuningOf,
  isSameDivision,
  kartTuningOf,
} from '../../game/replay/index.ts';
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

export const divisionOf = ({ speed_class, is_mirrored }: BoardRow): Division => ({
  speedClass: speed_class,
  mirror: is_mirrored === 1,
});

/** `track` is the track as it is raced, so for a mirrored board it has been mirrored already. */
export function boardOf(
  track: TrackDefinition,
  mode: Pick<Mode, 'id' | 'version'>,
  division: Division = USUAL_RULES,
  handling: number = HANDLING_VERSION,
): BoardRow {
  const course = digestOf(courseOf(track));
  const { speedClass, mirror } = division;
  // A board from before there were classes keeps its id, which links may hold.
  const unusual = isSameDivision(division, USUAL_RULES) ? [] : [speedClass, mirror];
  return {
    id: digestOf(track.id, course, mode.id, mode.version, handling, ...unusual),
    track: track.id,
    course,
    mode: mode.id,
    mode_version: mode.version,
    handling,
    laps: usualLapsOf(track),
    speed_class: speedClass,
    is_mirrored: Number(mirror),
  };
}
