export { decodeReplay, encodeReplay } from './file.ts';
export { type ReplayPlayer, tickShareAt } from './player.ts';
export { PosePlayer } from './pose-player.ts';
export { Recorder } from './recorder.ts';
export {
  REPLAY_EXTENSION,
  REPLAY_LIMITS,
  type Replay,
  type ReplayLimits,
} from './replay.ts';
export { SimulatingPlayer } from './simulating-player.ts';
export {
  courseOf,
  MOST_TRIAL_TICKS,
  RECORD_ID,
  type RecordEntry,
  stockRacer,
  whyUnranked,
} from './trial.ts';
export { judgeRules, Rerun, type Verdict, verifyReplay } from './verify.ts';
