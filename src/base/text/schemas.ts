import { z } from 'zod';

/** Ids go into addresses and file names, so they are plain. */
export const idSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,63}$/, 'use up to 64 of a-z, 0-9 and "-"');

/** The plain words of a name, joined by hyphens. It may be empty, or too long for an id. */
export function idFrom(name: string): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return plain.match(/[a-z0-9]+/g)?.join('-') ?? '';
}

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

export const MOST_NAME_CHARACTERS = 20;
/** Room for letters with marks and for joined emoji, but not for a tower of marks. */
const MOST_NAME_UNITS = 100;
/** Controls, halves of a pair, and the marks that turn the text after a name round. */
const UNWANTED_IN_NAMES = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}]/u;

/** A name in any script, on one line. Its length is counted as a reader would. */
export const playerNameSchema = z
  .string()
  .max(MOST_NAME_UNITS, `use at most ${MOST_NAME_CHARACTERS} characters`)
  .transform((text) =>
    text.replace(/\s/g, ' ').replace(UNWANTED_IN_NAMES, '').replace(/ +/g, ' ').trim().normalize(),
  )
  .refine((name) => VISIBLE.test(name), 'give a name')
  .refine(
    (name) => [...new Intl.Segmenter().segment(name)].length <= MOST_NAME_CHARACTERS,
    `use at most ${MOST_NAME_CHARACTERS} characters`,
  );

/** Gives the same text for names that differ only in case, accents, spacing or punctuation. */
export function foldName(name: string): string {
  const plain = name.normalize('NFKD').toLowerCase();
  // Only the accents of Latin, Greek and Cyrillic go, since other scripts' marks are vowels.
  return plain.replace(/[\s\p{P}\p{Default_Ignorable_Code_Point}]|[\u0300-\u036f]/gu, '') || plain;
}
