// All that the game remembers of a player. Every part has a default, so later ones can be added.
import { z } from 'zod';
import { type Format, InputError, idSchema, parseVersioned } from '../../base/text/index.ts';
import { raceSetupSchema } from '../../game/content/index.ts';
import { playerKeySchema } from '../../game/net/index.ts';
import { MAX_KARTS, SKILLS, SPEED_CLASSES } from '../../game/race/index.ts';
import { controlSettingsSchema } from '../input/index.ts';
import { CONTESTS } from './contests.ts';

export const LANGUAGES = ['en', 'zh-Hans', 'ru'] as const;
/**
 * A move is `open` once a race has given the chance of it, and `known` once the player has done it
 * in a race. It is its lesson that is `offered` and `passed`.
 */
export const MOVE_STAGES = ['open', 'offered', 'known', 'passed'] as const;
const MOST_PROFILE_BYTES = 1_000_000;
/** A browser stores about 5 MB for a page, and a ghost takes about 15 kB of that. */
export const MOST_PROFILE_FILE_BYTES = 12_000_000;

const volume = (usual: number): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).max(1).default(usual);

/** A setting of `auto` follows the browser, the system or the measured frame time. */
const settings = z.strictObject({
  language: z.enum(['auto', ...LANGUAGES]).default('auto'),
  units: z.enum(['auto', 'mph', 'kmh']).default('auto'),
  quality: z.enum(['auto', 'low', 'medium', 'high']).default('auto'),
  motion: z.enum(['auto', 'full', 'reduced']).default('auto'),
  music: volume(0.6),
  effects: volume(0.9),
  voices: volume(0.9),
  captions: z.boolean().default(true),
  /** The steering assist. On a split screen, each player starts with this and may change it. */
  assist: z.boolean().default(false),
  unlocksAll: z.boolean().default(false),
  analytics: z.enum(['unasked', 'agreed', 'declined']).default('unasked'),
});

const choice = z.strictObject({
  cup: idSchema.optional(),
  track: idSchema.optional(),
  kart: idSchema.optional(),
  driver: idSchema.optional(),
  voice: z.string().max(1000).optional(),
  bots: z
    .int()
    .min(0)
    .max(MAX_KARTS - 1)
    .optional(),
  options: raceSetupSchema.shape.options.optional(),
  skill: z.enum(SKILLS).optional(),
  items: z.boolean().optional(),
  speedClass: z.enum(SPEED_CLASSES).optional(),
  mirror: z.boolean().optional(),
});

const profileSchema = z.strictObject({
  format: z.literal('whirlkart-profile'),
  version: z.literal(2),
  name: z.string().max(200).default(''),
  /** The secret by which a host knows this player. It is made when it is first needed. */
  key: playerKeySchema.optional(),
  settings: settings.prefault({}),
  controls: controlSettingsSchema.prefault({}),
  /** What was last picked in the menus. */
  choice: choice.prefault({}),
  racesFinished: z.int().min(0).default(0),
  /** The best final rank in each cup, by contest. */
  cups: z
    .record(idSchema, z.partialRecord(z.enum(CONTESTS), z.int().min(1).max(MAX_KARTS)))
    .default({}),
  /** The names of what has been found, by track. */
  finds: z.record(idSchema, z.array(z.string().max(200))).default({}),
  /** The tutorial's chapters that are done, and the step that each of the others has reached. */
  guide: z
    .strictObject({
      finished: z.array(z.string().max(200)).default([]),
      at: z.record(z.string().max(200), z.string().max(200)).default({}),
    })
    .prefault({}),
  /** How far the player has got with each move that has a lesson of its own. */
  moves: z.record(idSchema, z.enum(MOVE_STAGES)).default({}),
});

export type Profile = z.output<typeof profileSchema>;
export type Language = (typeof LANGUAGES)[number];

const PROFILE: Format<Profile> = {
  name: 'whirlkart-profile',
  version: 2,
  schema: profileSchema,
  upgrades: {
    // The number of laps became one of the modes' options.
    1: (older) => {
      const { laps, ...others } = Object(older.choice);
      return laps === undefined ? older : { ...older, choice: { ...others, options: { laps } } };
    },
  },
};

export const freshProfile = (): Profile =>
  profileSchema.parse({ format: PROFILE.name, version: PROFILE.version });

export function newPlayerKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Ghosts as they are stored, by their names. Each is checked only as it is imported. */
export type GhostsByName = Readonly<Record<string, unknown>>;

const fileSchema = profileSchema.extend({ ghosts: z.record(z.string(), z.unknown()).default({}) });
const OTHER_KIND = 'this is not a Whirlkart profile; pick a file that Export made';

function refuseOver(mostBytes: number, bytes: number): void {
  if (bytes > mostBytes)
    throw new InputError(`a profile is at most ${mostBytes / 1e6} MB; pick another file`);
}

/** Reads the profile that the browser has stored. */
export function parseProfile(content: Uint8Array | string): Profile {
  refuseOver(MOST_PROFILE_BYTES, content.length);
  return parseVersioned(content, [PROFILE], OTHER_KIND).data;
}

/** Reads an exported file, which is the profile and the ghosts that are stored beside it. */
export function parseProfileFile(content: Uint8Array): { profile: Profile; ghosts: GhostsByName } {
  refuseOver(MOST_PROFILE_FILE_BYTES, content.length);
  const format = { ...PROFILE, schema: fileSchema };
  const { ghosts, ...profile } = parseVersioned(content, [format], OTHER_KIND).data;
  // Otherwise it would be stored, and then be unreadable at the next visit.
  refuseOver(MOST_PROFILE_BYTES, JSON.stringify(profile).length);
  return { profile, ghosts };
}
