export { type HostedBank, type ServedBank, serveBank, voiceOf } from './bank.ts';
export {
  type Content,
  type ContentFile,
  findCup,
  findTrack,
  layerContent,
  parseContent,
} from './content.ts';
export { type Cast, findScene, ROAD_ANCHOR, ROLES, type SceneKind } from './cutscenes.ts';
export { type GameFiles, layerMods, type Mod } from './layers.ts';
export type { Cup } from './lists.ts';
export { type Mix, PLAIN_MIX, type SoundMix, type VoiceRule } from './mix.ts';
export {
  drawRivals,
  entrantOf,
  type Racer,
  racerOf,
  specOf,
} from './roster.ts';
export { type RaceSetup, startRace } from './setup.ts';
export { stemsIn, writtenStem } from './sounds.ts';
