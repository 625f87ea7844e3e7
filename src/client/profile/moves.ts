import { MOVE_STAGES, type Profile } from './format.ts';

/** The moves that have a lesson of their own, in the order in which they are offered. */
export const MOVES = ['trick', 'slipstream', 'shield', 'throw'] as const;

export type Move = (typeof MOVES)[number];
export type MoveStage = (typeof MOVE_STAGES)[number];

export function hasReached({ moves }: Profile, move: Move, stage: MoveStage): boolean {
  return MOVE_STAGES.indexOf(moves[move]) >= MOVE_STAGES.indexOf(stage);
}

/** A move never goes back a stage, so two tabs may note theirs in either order. */
export function noteMove(profile: Profile, move: Move, stage: MoveStage): void {
  if (!hasReached(profile, move, stage)) profile.moves[move] = stage;
}
