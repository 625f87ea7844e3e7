export { type HostedBank, type ServedBank, serveBank, voiceOf } from './bank.ts';
export {
  CONTENT_FORMATS,
  type Content,
  type ContentFile,
  type ContentPart,
  ENTRY_KINDS,
  type FileContent,
  findCup,
  findTrack,
  layerContent,
  parseContent,
} from './content.ts';
export {
  type Cast,
  findScene,
  ROAD_ANCHOR,
  ROLES,
  SCENE_ANCHORS,
  SCENE_KINDS,
  SCENE_LOAD_WAIT_SECONDS,
  type SceneKind,
} from './cutscenes.ts';
export * from './editing.ts';
export * from './effects.ts';
export type * from './installing.ts';
export { FORMAT_NAMES, formatSchemaFile, type JsonSchema, jsonSchemaOf } from './json-schemas.ts';
export { type GameFiles, layerMods, type Mod } from './layers.ts';
export type { Cup } from './lists.ts';
export { MeshStore, type SharedMeshes } from './meshes.ts';
export { type Mix, PLAIN_MIX, type SoundMix, type VoiceRule } from './mix.ts';
export * from './model-import.ts';
export { besideFile, findModels, type HostedModel } from './models.ts';
export {
  countBots,
  fixedOptionsOn,
  optionContextOf,
  planRace,
  type RacePlan,
  startRace,
  tracksFor,
  usualLapsOf,
} from './plan.ts';
export {
  drawRivals,
  entrantOf,
  type KartDefinition,
  type Racer,
  racerOf,
  specOf,
} from './roster.ts';
export { winningPath } from './same-id.ts';
export {
  type ClassChoice,
  classChoiceSchema,
  MOST_SEED,
  type RaceSetup,
  raceSetupSchema,
  USUAL_RULES,
  usualSetup,
} from './setup.ts';
export { stemsIn, writtenStem } from './sounds.ts';
export type { Theme } from './theme-format.ts';
export { findTheme, findThemeFaults } from './themes.ts';
