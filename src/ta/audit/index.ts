export { type CheckOptions, checkBank, guessTarget, TARGETS, type Target } from './check.ts';
export { PROBLEM_TITLES } from './codes.ts';
export {
  type BankInSetting,
  counted,
  excerpt,
  type Finding,
  layerLabel,
  type Spot,
  someOf,
} from './finding.ts';
export { groupProblems, type ProblemGroup, type RepeatedProblem } from './group.ts';
export { type DeadKey, deadKeysOf } from './keys.ts';
export { nearestNames } from './nearest.ts';
export { describeFallback } from './units.ts';
export { type SoundUse, unitsOf, usesOf } from './uses.ts';
