export { decodeReplay, encodeReplay } from './file.ts';
export { PosedReel } from './posed-reel.ts';
export { Recorder } from './recorder.ts';
export { type Reel, tickShareAt } from './reel.ts';
export {
  finishOf,
  REPLAY_EXTENSION,
  REPLAY_LIMITS,
  type Replay,
  type ReplayLimits,
  type ReplaySetup,
  startReplay,
} from './replay.ts';
export { SimulatedReel } from './simulated-reel.ts';
export {
  courseOf,
  MOST_TRIAL_TICKS,
  RECORD_ID,
  type RecordEntry,
  stockRacer,
  whyUnranked,
} from './trial.ts';
export { judgeRules, Rerun, type Verdict, verifyReplay } from './verify.ts';
