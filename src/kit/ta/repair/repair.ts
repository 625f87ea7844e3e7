import type { Splice } from '../../../base/text/index.ts';
import type { Problem } from '../problem.ts';

/** One repair, or one finding that is left as it is, with the reason. */
export type RepairNote = Pick<Problem, 'code' | 'file' | 'line' | 'message'>;

/** A file of the mod's folder. One that is new has no `before`, and one that goes has no `after`. */
export interface FileChange {
  readonly path: string;
  readonly before: Uint8Array | undefined;
  readonly after: Uint8Array | undefined;
}

export interface RepairPlan {
  readonly repairs: readonly RepairNote[];
  /** In the order to write them in: a converted sound comes before the removal of its source. */
  readonly changes: readonly FileChange[];
  /** Findings of a kind that can be repaired, where this one cannot. */
  readonly left: readonly RepairNote[];
  /** What else the user should know. */
  readonly remarks: readonly string[];
}

/** A change to a text. Without splices, the message says why the finding is left. */
export interface TextEdit extends Pick<Problem, 'line' | 'message'> {
  readonly splices: readonly Splice[];
}
