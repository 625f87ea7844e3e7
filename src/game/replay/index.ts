export { courseOf, driverTuningOf, kartTuningOf } from './driving-fields.ts';
export { decodeReplay, encodeReplay } from './file.ts';
export { ghostFits } from './ghost-fit.ts';
export { InputLog } from './input-log.ts';
export {
  type Division,
  isSameDivision,
  type Leaderboard,
  type PastBoard,
  RECORD_ID,
  type RecordEntry,
} from './leaderboard.ts';
export { type ReplayPlayer, tickShareAt } from './player.ts';
export { PosePlayer } from './pose-player.ts';
export { Recorder } from './recorder.ts';
export {
  type RaceInputs,
  REPLAY_EXTENSION,
  REPLAY_LIMITS,
  type Replay,
  type ReplayLimits,
} from './replay.ts';
export { SimulatingPlayer } from './simulating-player.ts';
export { isAssisted, MOST_TRIAL_TICKS, stockRacer, trackAsRaced, whyUnranked } from './trial.ts';
export { judgeRules, Rerun, recordAgain, type Verdict, verifyReplay } from './verify.ts';
