import { z } from 'zod';
import { colourSchema, idSchema } from '../../../base/text/index.ts';

const seconds = z.number().min(0.1).max(120);
const weight = z.number().min(0).max(1000);

/** A spin takes most of a kart's speed. A freeze sets its engine power to 0. */
const hit = z.strictObject({
  kind: z.enum(['spin', 'freeze']),
  seconds: z.number().min(0.1).max(10),
});
const metresPerSecond = z.number().min(5).max(100);

const effect = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('boost'), seconds }),
  z.strictObject({ kind: z.literal('shield'), seconds }),
  /** A tow boosts and steers the kart, which cannot be hit and hits whatever it touches. */
  z.strictObject({ kind: z.literal('tow'), seconds, hit }),
  z.strictObject({
    kind: z.literal('shot'),
    seconds,
    hit,
    metresPerSecond,
    bounces: z.int().min(0).max(20),
  }),
  z.strictObject({
    kind: z.literal('seeker'),
    seconds,
    hit,
    metresPerSecond,
    seeks: z.enum(['next', 'leader']),
  }),
  z.strictObject({
    kind: z.literal('trap'),
    seconds,
    hit,
    radiusMetres: z.number().min(0.2).max(6),
  }),
  /** A blast grows round its user, and reaches its full radius in `seconds`. */
  z.strictObject({
    kind: z.literal('blast'),
    seconds,
    hit,
    radiusMetres: z.number().min(1).max(60),
  }),
]);

export const itemSchema = z.strictObject({
  id: idSchema,
  name: z.string().trim().min(1).max(40),
  description: z.string().max(200).default(''),
  colour: colourSchema.default('#ffffff'),
  /** How likely the item is in first place, mid-field and last. Places between get a blend. */
  odds: z.strictObject({ front: weight, middle: weight, back: weight }),
  uses: z.int().min(1).max(9).default(1),
  /** If this is given, one press spends all the uses, this many seconds apart. */
  burstSeconds: z.number().min(0.05).max(2).optional(),
  effect,
});

export type ItemFile = z.input<typeof itemSchema>;
export type Item = z.output<typeof itemSchema>;
export type Effect = Item['effect'];
