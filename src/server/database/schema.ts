// The rows of every table.
import type { SpeedClass } from '../../game/race/index.ts';

export type Engine = 'sqlite' | 'postgres';

/** What the runs of one board have in common. The row outlasts the track that it describes. */
export interface BoardRow {
  /** A digest of the track, the course, the mode, the two versions, the class and the mirror. */
  id: string;
  track: string;
  /** A digest of the fields that decide how the track drives, after any mirroring. */
  course: string;
  mode: string;
  mode_version: number;
  handling: number;
  laps: number;
  speed_class: SpeedClass;
  /** 1 for the mirrored track. */
  is_mirrored: number;
}

export interface RunRow {
  id: string;
  /** The id of a row in `whirlkart_boards`. */
  board: string;
  track: string;
  name: string;
  seconds: number;
  kart: string;
  driver: string;
  /** These two are digests of the figures that the run was driven with. */
  kart_tuning: string;
  driver_tuning: string;
  date: string;
  size: number;
  /** 1 once it has been on a board or has been fetched. From then on it is never removed. */
  is_kept: number;
  /** 1 if the steering assist was on in any tick. */
  is_assisted: number;
  /** The id of the player who sent it. There is none if it came without a key. */
  player: string | null;
  /** The name inside its replay, if that may differ from `name`. */
  replay_name: string | null;
  /** Its marks as JSON, or null for a run of the first release, whose board takes no more. */
  marks: string | null;
}

/** Runs are counted in groups that are on one board and used one kart and driver. */
export interface RunCountRow extends Pick<RunRow, 'board' | 'kart_tuning' | 'driver_tuning'> {
  runs: number;
  bytes: number;
  /** When the latest of them came in. */
  date: string;
}

/** An online race that has ended. */
export interface RaceRow {
  id: string;
  /** When it is deleted, in ISO 8601. */
  expires: string;
  size: number;
  /** A `RaceResults`, as JSON. */
  results: string;
  /** The names inside `bytes`, as JSON. */
  replay_names: string;
  /** A race that is too long for a replay has none. */
  bytes: Uint8Array | null;
}

export const ACTION_TYPES = [
  'removeRun',
  'hideName',
  'barPlayer',
  'closeRoom',
  'dismissReport',
] as const;

/** Something that the host has done. It holds for as long as its row is there. */
export interface ActionRow {
  type: (typeof ACTION_TYPES)[number];
  /** A run's id, a folded name, a player's id, a room's code or a report's subject. */
  target: string;
  /** What the host's page calls the target. */
  label: string;
  date: string;
}

export interface ReportRow {
  /** A digest of what is reported, which all reports of one thing share. */
  subject: string;
  /** The id of the player who made the report. */
  reporter: string;
  about: 'name' | 'run';
  name: string;
  player: string | null;
  run: string | null;
  room: string | null;
  date: string;
}

/** An event of analytics. What the charts group by has columns of its own. */
export interface EventRow {
  id: string;
  /** Since 1970, in UTC. */
  day: number;
  visitor: string;
  name: string;
  /** A track, a chapter or an error's message. */
  subject: string;
  /** For a race, these two hold its `attempt` and the `reason` for quitting. */
  step: string;
  outcome: string;
  /** A step's position, a race's seconds or a frame rate. */
  figure: number;
  /** All of them, as JSON. */
  properties: string;
}

export interface Tables {
  events: EventRow;
  runs: RunRow;
  replays: { id: string; bytes: Uint8Array };
  whirlkart_boards: BoardRow;
  whirlkart_marks: { mark: number; run: string };
  whirlkart_races: RaceRow;
  whirlkart_actions: ActionRow;
  whirlkart_reports: ReportRow;
  whirlkart_settings: { name: string; value: string };
  whirlkart_migration: { name: string };
  // The tables below are worked out from `runs` and `whirlkart_actions`, so a backup needs none.
  /** What has happened to runs and has not reached the other tables yet. Triggers write it. */
  whirlkart_run_changes: RunCountRow & { owner: string };
  whirlkart_run_counts: RunCountRow;
  /** `retired` lists, as JSON, the pairs of a kart and a driver whose runs are left out. */
  whirlkart_rankings: { id: string; board: string; retired: string };
  whirlkart_bests: {
    ranking: string;
    owner: string;
    run: string;
    seconds: number;
    hundredths: number;
  };
  /** How many bests lie in the `width` hundredths of a second that begin at `start`. */
  whirlkart_best_counts: { ranking: string; width: number; start: number; bests: number };
}
