// What the game tells a host that has turned analytics on.
import { z } from 'zod';
import { idSchema } from '../../base/text/index.ts';

export const MOST_ERROR_CHARACTERS = 200;

const word = z.string().regex(/^[\w-]{1,40}$/);
const seconds = z.number().min(0).max(1e6);
/** The optional properties are missing from the events of the first release. */
const race = {
  track: idSchema,
  mode: word,
  /** The id of the mode whose rules apply, which `mode` hides in a cup, a room or a split screen. */
  rules: word.optional(),
  /** That mode's options, such as `laps=3`, with commas between them. */
  options: z
    .string()
    .regex(/^[\w=,-]{0,200}$/)
    .optional(),
  /** The class: `slow`, `normal` or `fast`. */
  class: word.optional(),
  /** This is a word, because the databases differ in how they read a boolean from JSON. */
  mirror: z.enum(['on', 'off']).optional(),
  /** All of one player's events about one race share this, even if they come from several pages. */
  attempt: word.optional(),
};

export const GAME_EVENTS = {
  tutorial_step: z.object({
    chapter: word,
    step: word,
    position: z.int().min(0).max(99),
    outcome: word,
  }),
  race_start: z.object({ ...race, kart: idSchema, driver: idSchema, controls: word }),
  race_finish: z.object({ ...race, seconds, place: z.int().min(1).max(99) }),
  race_quit: z.object({ ...race, seconds, reason: word.optional() }),
  frame_rate: z.object({ track: idSchema, quality: word, fps: z.number().min(0).max(2000) }),
  error: z.object({ message: z.string().max(MOST_ERROR_CHARACTERS) }),
};

type Complete<Event> = { [Key in keyof Event]-?: Exclude<Event[Key], undefined> };

/** The game itself sends every property. */
export type GameEvents = {
  [Name in keyof typeof GAME_EVENTS]: Complete<z.output<(typeof GAME_EVENTS)[Name]>>;
};

/** The answer to `GET /api/analytics`. */
export interface AnalyticsOffer {
  /** The host stores events itself. */
  readonly collects: boolean;
  /** The host has adapters of its own, at `/api/analytics/adapters.js`. */
  readonly hasAdapters: boolean;
}
