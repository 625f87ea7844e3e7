// What people choose before a race. The menu, the address, the lobby, the command line and the
// replay all use this one schema, or some of its fields.
import { z } from 'zod';
import { idSchema } from '../../base/text/index.ts';
import { lapRace } from '../modes/index.ts';
import { MAX_KARTS, SKILLS, SPEED_CLASSES } from '../race/index.ts';
import type { Content } from './content.ts';

export const MOST_SEED = 2 ** 32 - 1;
const MOST_OPTIONS = 32;

/** The rules, the series and the seating are separate choices, and any combination works. */
export const raceSetupSchema = z.strictObject({
  /** The id of the mode, which gives the rules. */
  mode: idSchema,
  /** The modes' own settings, such as `laps`. A mode takes its own, and has usual values for the rest. */
  options: z
    .record(z.string().regex(/^[a-z]{1,40}$/), z.int().optional())
    .refine((options) => Object.keys(options).length <= MOST_OPTIONS, 'there are too many options'),
  series: z.enum(['single', 'cup']),
  seating: z.enum(['solo', 'split', 'online']),
  /** The track of a single race. */
  track: idSchema,
  cup: idSchema,
  /** How many bots race. In a room, each player after the first takes the place of one. */
  bots: z.int().min(0).max(MAX_KARTS),
  /** The skill of every bot, including one that stands in for a player. */
  skill: z.enum(SKILLS),
  items: z.boolean(),
  drift: z.boolean(),
  speedClass: z.enum(SPEED_CLASSES),
  /** The track is turned over from left to right. */
  mirror: z.boolean(),
  /** The same seed gives the same rivals and items. Without one, each series draws its own. */
  seed: z.int().optional(),
});

export type RaceSetup = Readonly<z.output<typeof raceSetupSchema>>;

/** Times and ranks can be compared only between races that agree in this. */
export const classChoiceSchema = raceSetupSchema.pick({ speedClass: true, mirror: true });
export type ClassChoice = Readonly<z.output<typeof classChoiceSchema>>;

export const USUAL_RULES = {
  mode: lapRace.id,
  options: {},
  series: 'single',
  seating: 'solo',
  bots: 7,
  skill: 'normal',
  items: true,
  drift: true,
  speedClass: 'normal',
  mirror: false,
} as const satisfies Partial<RaceSetup>;

export function usualSetup({ tracks, cups }: Content): RaceSetup {
  return { ...USUAL_RULES, track: tracks[0].id, cup: cups[0].id };
}
