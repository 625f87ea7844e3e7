import { z } from 'zod';

/** Ids go into addresses and file names, so they are plain. */
export const idSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,63}$/, 'use up to 64 of a-z, 0-9 and "-"');

export const colourSchema = z.string().regex(/^#[0-9a-f]{6}$/i, 'use a colour such as "#e8453c"');

/** Entries are found by id, so a second with the same one would silently hide the first. */
export function listById<Entry extends { id: string }>(
  entry: z.ZodType<Entry>,
  most: number,
): z.ZodType<Entry[]> {
  return z
    .array(entry)
    .max(most)
    .superRefine((entries, context) => {
      const index = entries.findIndex(
        ({ id }, at) => entries.findIndex((other) => other.id === id) < at,
      );
      if (index >= 0)
        context.addIssue({
          code: 'custom',
          path: [index, 'id'],
          input: entries[index].id,
          message: 'an earlier entry has this id; change one',
        });
    });
}
