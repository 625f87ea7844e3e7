// A recording on its way to being a voice line.
import { InputError } from '../../../base/text/index.ts';
import { encodeWav, overloadOf, type Sound } from '../sound/index.ts';
import { GAME_HERTZ, toGameSound } from './convert.ts';
import { decodeRecording } from './decode.ts';
import { loudnessOf } from './loudness.ts';
import { meanOf, peakOf } from './measure.ts';
import { type Trimmed, trimSilence } from './trim.ts';

/** The dither that programs add to 16-bit silence is at about -96 dB. */
const SILENT_DECIBELS = -85;
const EIGHT_BIT_STEP = 1 / 128;

/** Mono at the game's rate, at the level at which it was recorded. */
export interface Take {
  /** Of the recording's file. */
  readonly name: string;
  readonly whole: Float32Array;
  readonly trimmed: Trimmed;
  /** How far it was turned down on reading, because it passed full scale. */
  readonly loweredDecibels: number;
}

function withoutOffset(samples: Float32Array): Float32Array {
  const offset = meanOf(samples);
  return samples.map((sample) => sample - offset);
}

function isSilent(sound: Sound): boolean {
  const isEightBitDither = (samples: Float32Array): boolean =>
    samples.every((sample) => sample === 0 || Math.abs(sample) === EIGHT_BIT_STEP);
  return sound.channels.every(isEightBitDither) || loudnessOf(sound) < SILENT_DECIBELS;
}

async function inRecording<Result>(file: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, { file }) : error;
  }
}

/** Refuses a file that is no recording, or is silent, with an `InputError` that names it. */
export function readTake(name: string, bytes: Uint8Array): Promise<Take> {
  return inRecording(name, async () => {
    const sound = await decodeRecording(bytes);
    if (isSilent(sound))
      throw new InputError('the recording is silent; check the microphone, and record it again');
    // The offset goes first, since the resampler would make a click of it at each end.
    const centred = { ...sound, channels: sound.channels.map(withoutOffset) };
    const [whole] = (await toGameSound(centred)).channels;
    if (!(peakOf(whole) > 0) || whole.length < GAME_HERTZ / 200)
      throw new InputError('the recording is too short to hear; record it again');
    return {
      name,
      whole,
      trimmed: trimSilence(whole),
      loweredDecibels: sound.loweredDecibels ?? 0,
    };
  });
}

const LEAST_TOLD_DECIBELS = 0.05;

export interface Converted {
  readonly wav: Uint8Array;
  /** What had to be changed, if the maker should know. */
  readonly note: string | undefined;
}

/** A 16-bit WAV at the sound's own level, unless that would clip. */
export function toPlainWav(name: string, sound: Sound, loweredDecibels = 0): Converted {
  const decibels = loweredDecibels + 20 * Math.log10(overloadOf(sound.channels));
  const note = `${name} was too loud for a WAV, and was turned down by ${decibels.toFixed(1)} dB`;
  return { wav: encodeWav(sound), note: decibels >= LEAST_TOLD_DECIBELS ? note : undefined };
}

/**
 * For sounds that are no voice lines, and so keep their length and level. `usual` is mono at the
 * game's rate. `full` keeps the rate and the channels, and a WAV file stays as it is.
 */
export function convertRecording(
  name: string,
  bytes: Uint8Array,
  quality: 'usual' | 'full',
): Promise<Converted> {
  return inRecording(name, async () => {
    const sound = await decodeRecording(bytes);
    if (quality === 'full' && sound.isWav) return { wav: bytes, note: undefined };
    const converted = quality === 'usual' ? await toGameSound(sound) : sound;
    return toPlainWav(name, converted, sound.loweredDecibels);
  });
}
