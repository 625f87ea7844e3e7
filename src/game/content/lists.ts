import { z } from 'zod';
import { idSchema, listById } from '../../base/text/index.ts';
import { itemSchema } from '../race/index.ts';

export const itemsSchema = z.strictObject({
  format: z.literal('whirlkart-items'),
  version: z.literal(1),
  items: listById(itemSchema, 64),
});

const cup = z.strictObject({
  id: idSchema,
  name: z.string().trim().min(1).max(40),
  tracks: z.array(idSchema).min(1).max(16),
});

export const cupsSchema = z.strictObject({
  format: z.literal('whirlkart-cups'),
  version: z.literal(1),
  cups: listById(cup, 64),
});

export type Cup = z.output<typeof cup>;
