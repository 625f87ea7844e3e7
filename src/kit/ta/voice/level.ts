// The level that a new line should have, and the file that a take becomes.

import { readSoundFile } from '../audit/index.ts';
import { type Category, type SoundEvent, soundPath, type Variant } from '../bank/index.ts';
import { attempt } from '../problem.ts';
import { GAME_HERTZ, loudnessOf, matchLevel, type Take, toPlainWav } from '../recording/index.ts';
import { medianOf } from '../recording/measure.ts';
import { decodeSound, encodeWav, type Sound } from '../sound/index.ts';
import type { Voices } from './voices.ts';

/** About the middle of the voices of real mods. */
const DEFAULT_DECIBELS = -15;
/** A file that is quieter than this is there to be silent. */
const MUTE_DECIBELS = -60;
/** A smaller difference of level is not heard. */
const HEARD_DECIBELS = 1;
/** A limiter changes a wave's shape a little. Another take of the same words is near 0. */
const SAME_TAKE_CORRELATION = 0.95;

export interface Level {
  /** As `loudnessOf` measures it. */
  readonly decibels: number;
  readonly from: 'event' | 'category' | 'default';
}

/** Undefined where the file is missing or damaged. */
export function soundOf(voices: Voices, stem: string): Sound | undefined {
  const file = voices.find(soundPath(stem));
  if (!file) return undefined;
  const where = { code: 'damaged-sound', file: file.path, layer: file.layer.name };
  return attempt([], where, () => decodeSound(readSoundFile(file)));
}

/** The median of the event's lines, or else of the category's. */
export function levelOf(voices: Voices, category: Category | undefined, event: SoundEvent): Level {
  const sources: [Level['from'], readonly Variant[]][] = [
    ['event', category?.events[event] ?? []],
    ['category', Object.values(category?.events ?? {}).flat()],
  ];
  for (const [from, variants] of sources) {
    const levels = [...new Set(variants.map(({ stem }) => stem))]
      .flatMap((stem) => soundOf(voices, stem) ?? [])
      .map(loudnessOf)
      .filter((decibels) => decibels > MUTE_DECIBELS);
    if (levels.length > 0) return { decibels: medianOf(levels), from };
  }
  return { decibels: DEFAULT_DECIBELS, from: 'default' };
}

/** Whether a sound was made from this take, at whatever level, trimmed or not. */
export function isMadeFrom({ sampleRate, channels: [made] }: Sound, take: Take): boolean {
  const samples = [take.trimmed.samples, take.whole].find(({ length }) => length === made.length);
  if (!samples || sampleRate !== GAME_HERTZ) return false;
  const product = (first: Float32Array, second: Float32Array): number =>
    first.reduce((sum, sample, at) => sum + sample * second[at], 0);
  const scale = Math.sqrt(product(made, made) * product(samples, samples));
  return product(made, samples) > SAME_TAKE_CORRELATION * scale;
}

export interface Finished {
  readonly wav: Uint8Array;
  readonly seconds: number;
  readonly trimmedSeconds: number;
  readonly gainDecibels: number;
  readonly decibels: number;
  readonly notes: readonly string[];
}

export function finishTake(take: Take, trims: boolean, level: Level | undefined): Finished {
  const { name, whole, trimmed, loweredDecibels } = take;
  const given = trims ? trimmed.samples : whole;
  const soundFrom = (samples: Float32Array): Sound => ({
    sampleRate: GAME_HERTZ,
    channels: [samples],
  });
  const seconds = given.length / GAME_HERTZ;
  const lengths = { seconds, trimmedSeconds: whole.length / GAME_HERTZ - seconds };
  if (!level) {
    const { wav, note } = toPlainWav(name, soundFrom(given), loweredDecibels);
    const decibels = loudnessOf(decodeSound(wav));
    return { ...lengths, wav, gainDecibels: 0, decibels, notes: note ? [note] : [] };
  }
  const { samples, gainDecibels, decibels } = matchLevel(given, level.decibels);
  const short = level.decibels - decibels;
  const notes = [
    loweredDecibels >= HEARD_DECIBELS &&
      `${name} passes full scale, so it was first turned down by ${loweredDecibels.toFixed(1)} dB`,
    short >= HEARD_DECIBELS &&
      `${name} stays ${short.toFixed(1)} dB under the level that it should have, since its peaks would clip; compress it in an audio editor`,
  ].filter((note) => note !== false);
  return { ...lengths, wav: encodeWav(soundFrom(samples)), gainDecibels, decibels, notes };
}
