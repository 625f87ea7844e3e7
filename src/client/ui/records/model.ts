import type { Division, Leaderboard, RecordEntry } from '../../../game/replay/index.ts';

/** What a player has done to their own runs. A removal without an id is of them all. */
export type OwnRunsChange =
  | { readonly type: 'renamed'; readonly name: string }
  | { readonly type: 'removed'; readonly id: string | undefined };

/** What sets a run apart from an unassisted one under today's rules on today's track. */
export type RunMark = 'earlierHandling' | 'earlierTrack' | 'assisted';

export interface RunSummary {
  readonly name: string;
  readonly seconds: number;
  readonly marks: readonly RunMark[];
}

/** A run that this browser keeps. */
export interface OwnRun extends RunSummary {
  /** Its laps, if they are not the track's usual number. */
  readonly laps: number | undefined;
  /** The viewer's address for it. */
  readonly watchLink: string;
  /** Starts a time trial against it, or says on the menu why it cannot. */
  race(): void;
}

/** A finished time trial, and what can be done with it. */
export interface TrialModel {
  readonly seconds: number;
  readonly division: Division;
  readonly marks: readonly RunMark[];
  /** The player's best before this run. */
  readonly bestSeconds: number | undefined;
  /** This is set if the player raced a ghost that they chose. */
  readonly rival: RunSummary | undefined;
  /** False when the browser would not store a new best. */
  readonly isKept: boolean;
  /** The viewer's address for this run. */
  readonly watchLink: string;
  /** Why the host would not take this run. */
  readonly unranked: string | undefined;
  /** There is none until the host has answered. */
  readonly board: Leaderboard | undefined;
  /** This run's row on the board, once the host has taken it. */
  readonly entry: RecordEntry | undefined;
  readonly name: string;
  readonly isBusy: boolean;
  /** The message of the latest request that failed. */
  readonly fault: string | undefined;
  typeName(name: string): void;
  submit(): void;
  followChange(change: OwnRunsChange): void;
  save(): void;
  raceGhost(id: string): void;
  raceOwnBest(): void;
}
