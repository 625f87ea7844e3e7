export type { ByteReader } from './bytes.ts';
export { decodeFrames, decodeSound } from './decode.ts';
export {
  encodeFrames,
  encodeWav,
  type SampleFormat,
  sampleFormatFor,
  type WavPlan,
  wavHeader,
  wavTrailer,
} from './encode.ts';
export { faultInGame } from './fault-in-game.ts';
export type { SoundInfo, SoundLayout } from './layout.ts';
export { overloadOf, turnedDown } from './level.ts';
export { inspectSound, readSoundLayout } from './read-layout.ts';
export { SOUND_LIMITS, type Sound, toMono } from './sound.ts';
