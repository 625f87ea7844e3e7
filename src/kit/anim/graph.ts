// The part that templates and controllers share: parameters, layers, states and transitions.
import { z } from 'zod';

/** The most parameters, slots, bones or masks in a file, and the most states in one layer. */
export const MOST_ENTRIES = 256;
const MOST_LAYERS = 32;
const MOST_TRANSITIONS = 1024;
const MOST_PARTS = 32;
export const ANY_STATE = '*';

export const nameSchema = z
  .string()
  .regex(
    /^\p{L}[\p{L}\p{M}\p{N}_ .-]{0,63}$/u,
    'start with a letter, and use up to 64 plain characters',
  );

export function tableOf<Entry>(
  entry: z.ZodType<Entry, unknown>,
): z.ZodType<Record<string, Entry>, unknown> {
  return z
    .record(z.string(), entry)
    .superRefine((table, context) => {
      const keys = Object.keys(table);
      if (keys.length > MOST_ENTRIES) context.addIssue(`give at most ${MOST_ENTRIES} entries`);
      for (const key of keys) {
        const message = nameSchema.safeParse(key).error?.issues[0].message;
        if (message) context.addIssue({ code: 'custom', path: [key], input: undefined, message });
      }
    })
    .default(() => ({}));
}

/**
 * Looks up a key that a user chose. A key such as `constructor` must not find an inherited member.
 */
export function entryOf<Entry>(
  table: Readonly<Record<string, Entry>> | undefined,
  key: string,
): Entry | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}

const share = z.number().min(0).max(1);

const parameter = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('number'), initial: z.number().optional() }),
  z.strictObject({ type: z.literal('flag'), initial: z.boolean().optional() }),
  z.strictObject({ type: z.literal('trigger') }),
]);

const blend = z.strictObject({
  parameter: nameSchema,
  /** A point without a clip lets the layers below show. */
  points: z
    .array(z.strictObject({ at: z.number(), clip: nameSchema.optional() }))
    .min(2)
    .max(MOST_PARTS),
});

const state = z.strictObject({
  name: nameSchema,
  /** The slot to play. With neither this nor a blend, the state lets the layers below show. */
  clip: nameSchema.optional(),
  blend: blend.optional(),
  loop: z.boolean().default(true),
  /** One pass takes this long, whatever the length of the model's clip. */
  seconds: z.number().min(0.001).max(3600).optional(),
  /** A factor, or the name of a number parameter. Below zero it plays backwards. */
  speed: z.union([z.number().min(-1000).max(1000), nameSchema]).default(1),
  events: z
    .array(z.strictObject({ name: nameSchema, at: share }))
    .max(MOST_PARTS)
    .optional(),
});

const condition = z.strictObject({
  parameter: nameSchema,
  is: z.union([z.boolean(), z.number()]).optional(),
  above: z.number().optional(),
  below: z.number().optional(),
});

const transition = z.strictObject({
  from: z.union([z.string(), z.array(nameSchema).min(1).max(MOST_ENTRIES)]),
  to: nameSchema,
  /** Conditions that must all hold. */
  when: z.array(condition).max(MOST_PARTS).optional(),
  /** The transition waits until the state has played its clip this many times. */
  afterPasses: z.number().min(0.001).max(1000).optional(),
  fadeSeconds: z.number().min(0).max(60).default(0.15),
});

const layer = z.strictObject({
  name: nameSchema,
  mode: z.enum(['override', 'additive']).default('override'),
  /** What an additive clip is measured from: the rest pose, unless this says its first frame. */
  relativeTo: z.enum(['rest', 'start']).optional(),
  mask: nameSchema.optional(),
  /** A share, or the name of a number or flag parameter. */
  weight: z.union([share, nameSchema]).default(1),
  /** The layer starts in the first state. */
  states: z.array(state).min(1).max(MOST_ENTRIES),
  /** The first transition that applies is taken. */
  transitions: z.array(transition).max(MOST_TRANSITIONS).optional(),
});

export const parametersSchema = tableOf(parameter);
export const layersSchema = z.array(layer).min(1).max(MOST_LAYERS);

export type Parameter = z.output<typeof parameter>;
export type State = z.output<typeof state>;
export type Condition = z.output<typeof condition>;
export type Transition = z.output<typeof transition>;
export type Layer = z.output<typeof layer>;
