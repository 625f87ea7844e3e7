import { z } from 'zod';
import { listById } from '../../base/text/index.ts';
import { foldCase, SOUND_EVENTS } from '../../kit/ta/index.ts';

const seconds = z.number().min(0).max(3600);

const sound = z.strictObject({
  /**
   * A file's stem, or the allsound.tdf section, weapon or category that plays it. An entry for the
   * stem takes priority.
   */
  id: z
    .string()
    .trim()
    .min(1)
    .max(255)
    .transform((id) => foldCase(id).replace(/\.wav$/, '')),
  gainDecibels: z.number().min(-60).max(12).default(0),
  /** The sound's speed is multiplied by this. */
  pitch: z.number().min(0.25).max(4).default(1),
  /** Each playing is detuned at random by up to this share, so that repeats do not tire. */
  pitchSpread: z.number().min(0).max(0.5).default(0),
  /** How far the music dips while the sound plays. */
  duckDecibels: z.number().min(0).max(60).optional(),
  /** For a sound that is held, such as an engine or a tune: whether it repeats, or what part. */
  loop: z
    .union([
      z.boolean(),
      z.strictObject({ fromSeconds: seconds.default(0), toSeconds: seconds.optional() }),
    ])
    .refine(
      (loop) => typeof loop === 'boolean' || (loop.toSeconds ?? Infinity) > loop.fromSeconds,
      'it must end after it starts; raise toSeconds',
    )
    .default(true),
});

const voice = z.strictObject({
  /** The name of a sound event, in upper or lower case, as in sound.tdf. */
  id: z.preprocess(
    (id) => (typeof id === 'string' ? foldCase(id.trim()) : id),
    z.enum(SOUND_EVENTS),
  ),
  /** A line interrupts only a line of lower priority. */
  priority: z.int().min(0).max(10),
  /** Each driver has a separate cooldown. */
  cooldownSeconds: seconds,
  /** Whether rivals nearby say it too. */
  rivals: z.boolean().default(false),
});

/** A mix file holds the sound settings that Total Annihilation's formats have no keys for. */
export const mixSchema = z.strictObject({
  format: z.literal('whirlkart-mix'),
  version: z.literal(1),
  sounds: listById(sound, 2000).default([]),
  voices: listById(voice, SOUND_EVENTS.length).default([]),
});

export type SoundMix = z.output<typeof sound>;
export type VoiceRule = z.output<typeof voice>;

export interface Mix {
  readonly sounds: readonly SoundMix[];
  readonly voices: readonly VoiceRule[];
}

export const PLAIN_MIX: SoundMix = sound.parse({ id: 'plain' });
