// What the server answers under /api/records. docs/records.md describes the routes.
import type { RaceSetup } from '../content/index.ts';
import type { SpeedClass } from '../race/index.ts';

/** Each class has boards and ghosts of its own, once for the plain track and once for its mirror. */
export type Division = Pick<RaceSetup, 'speedClass' | 'mirror'>;

export const isSameDivision = (first: Division, second: Division): boolean =>
  first.speedClass === second.speedClass && first.mirror === second.mirror;

/** The form of a run's id, and of a board's. */
export const RECORD_ID = /^[0-9a-f]{20}$/;

/** One run on a leaderboard. */
export interface RecordEntry {
  /** Runs of exactly the same time share a rank. */
  readonly rank: number;
  /** The id under which its replay is served. */
  readonly id: string;
  readonly name: string;
  readonly seconds: number;
  readonly kart: string;
  readonly driver: string;
  /** When the server took it, in ISO 8601. */
  readonly date: string;
  /** The same for all runs of one player, which tells namesakes apart. A run sent without a key has none. */
  readonly tag?: string;
  /** It is there if the request had the key of this run's player. */
  readonly isOwn?: true;
  /** It is there if the steering assist was on in any tick. */
  readonly isAssisted?: true;
}

/** A board with runs that the track's current board does not list. */
export interface PastBoard {
  readonly id: string;
  /** Where to ask for it. This is relative to the game's page, since a proxy may serve that in a folder. */
  readonly address: string;
  /** The version of the handling. */
  readonly rules: number;
  readonly laps: number;
  /** What has changed since its runs. If several have, it is the first of these three. */
  readonly changed: 'track' | 'rules' | 'tuning';
  /** When the server took its latest run, in ISO 8601. */
  readonly date: string;
}

export interface Leaderboard {
  readonly track: string;
  readonly laps: number;
  /** The version of the handling. */
  readonly rules: number;
  readonly class: SpeedClass;
  readonly mirror: boolean;
  readonly records: readonly RecordEntry[];
  /** If the request had the key of a player on this board: their best, and the two on each side of it. */
  readonly nearby?: readonly RecordEntry[];
  /** All past boards of the track in this class and mirror, with the latest first. */
  readonly past: readonly PastBoard[];
}
