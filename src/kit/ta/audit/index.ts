export { type AcceptedFinding, entryName } from './accepted.ts';
export { type CheckOptions, checkBank, guessTarget, TARGETS, type Target } from './check.ts';
export { PROBLEM_TITLES } from './codes.ts';
export { type Difference, type DifferenceGroup, diffBanks, groupDifferences } from './diff.ts';
export { whyEmpty } from './empty.ts';
export {
  describeSoundFile,
  explainUnit,
  type FileLink,
  linkTo,
  type UnitChain,
} from './explain.ts';
export {
  type BankInSetting,
  counted,
  excerpt,
  type Finding,
  layerLabel,
  type Spot,
  someOf,
} from './finding.ts';
export { describeTotals, groupProblems, type ProblemGroup, type RepeatedProblem } from './group.ts';
export { retailLayers } from './hidden.ts';
export { eventOfKey } from './keys.ts';
export { nearestNames } from './nearest.ts';
export { guessPartialTables } from './needs-base.ts';
export { type PackSetting, packWarnings } from './pack-warnings.ts';
export {
  modLayerOf,
  passes,
  planAcceptance,
  type Review,
  type ReviewOptions,
  reviewBank,
} from './review.ts';
export { OTHER_AUDIO, readSoundFile } from './sound-files.ts';
export { describeFallback } from './units.ts';
export { type SoundUse, unitsOf, usesOf } from './uses.ts';
