import type { Leaderboard, RecordEntry } from '../../../game/replay/index.ts';

/** What a player has done to their own runs. A removal without an id is of them all. */
export type OwnRunsChange =
  | { readonly type: 'renamed'; readonly name: string }
  | { readonly type: 'removed'; readonly id: string | undefined };

/** A finished time trial, and what can be done with it. */
export interface TrialModel {
  readonly seconds: number;
  /** The player's best before this run. */
  readonly bestSeconds: number | undefined;
  /** This is set if the player raced someone else's ghost. */
  readonly rival: { readonly name: string; readonly seconds: number } | undefined;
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
