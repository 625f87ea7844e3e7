// A player is a secret key in their profile. A host keeps only its hash, which is the player's id.
import { z } from 'zod';

/** The only way that a key travels. Unlike an address or a body, a header is not logged or passed on. */
export const PLAYER_KEY_HEADER = 'Whirlkart-Player-Key';

export const playerKeySchema = z
  .string()
  .regex(/^[0-9a-f]{48}$/, "a player's key is 48 hexadecimal digits, as Export wrote it");

/** A player posts this to `api/reports`, about a run on a board or a member of a room. */
export const playerReportSchema = z.union([
  z.strictObject({ about: z.enum(['name', 'run']), run: z.string().regex(/^[0-9a-f]{1,64}$/) }),
  z.strictObject({
    about: z.literal('name'),
    room: z.string().max(64),
    member: z.string().max(64),
  }),
]);

export type PlayerReport = z.output<typeof playerReportSchema>;
