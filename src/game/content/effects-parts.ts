// What an effect is drawn with. docs/effects.md gives the meaning of each key.
import { z } from 'zod';
import { colourSchema } from '../../base/text/index.ts';

export const SPRITES = [
  'glow',
  'spark',
  'glint',
  'star',
  'flare',
  'bolt',
  'ring',
  'puff',
  'drop',
  'leaf',
  'shard',
  'paper',
  'flake',
  'blur',
  'warning',
  'bubble',
] as const;

/** A list, of which a single entry may be written without its brackets. */
export function oneOrMore<Entry>(entry: z.ZodType<Entry>, most: number): z.ZodType<Entry[]> {
  return z.preprocess(
    (value) => (value === undefined || Array.isArray(value) ? value : [value]),
    z.array(entry).min(1).max(most).meta({ mayBeOne: true }),
  );
}

const share = z.number().min(0).max(1);
const metres = z.number().min(0).max(40);
const turnsPerSecond = z.number().min(-30).max(30).default(0);

/** The three numbers are outward, up and forward. */
const triple = (least: number, most: number): z.ZodType<number[]> =>
  z.array(z.number().min(least).max(most)).length(3).default([0, 0, 0]);

const placed = {
  offsetMetres: triple(-20, 20),
  tintFrom: z.enum(['kart', 'driver', 'item', 'surface']).optional(),
  opacity: share.default(1),
};

const coloursOverLife = oneOrMore(colourSchema, 3).default(['#ffffff']);

const pictured = {
  ...placed,
  sprite: z.enum(SPRITES).default('glow'),
  sizeMetres: oneOrMore(metres, 2).default([0.3]),
  colours: coloursOverLife,
  glow: share.default(0),
  facing: z.enum(['camera', 'up', 'forward']).default('camera'),
  ending: z.enum(['fade', 'shrink']).default('fade'),
  turnsPerSecond,
};

const particles = z
  .strictObject({
    kind: z.literal('particles'),
    ...pictured,
    count: z.int().min(0).max(200).default(0),
    perSecond: z.number().min(0).max(500).default(0),
    lifeSeconds: z.number().min(0.02).max(10).default(0.5),
    variety: share.default(0.3),
    tints: oneOrMore(colourSchema, 12).optional(),
    scatterMetres: triple(0, 20),
    metresPerSecond: triple(-100, 100),
    spreadMetresPerSecond: triple(0, 100),
    ringMetresPerSecond: z.number().min(0).max(100).default(0),
    carriedShare: share.default(0.9),
    dragPerSecond: z.number().min(0).max(50).default(0),
    gravityMetresPerSecondSquared: z.number().min(-100).max(100).default(0),
    stretchSeconds: share.default(0),
    tumbles: z.boolean().default(false),
  })
  .refine(
    ({ count, perSecond }) => count + perSecond > 0,
    'it throws nothing; give "count" for a burst, or "perSecond" for a stream',
  );

const pulsing = {
  pulseShare: share.default(0),
  pulsesPerSecond: z.number().min(0).max(30).default(12),
};

const sprite = z.strictObject({ kind: z.literal('sprite'), ...pictured, ...pulsing });

const shape = z.strictObject({
  kind: z.literal('shape'),
  ...placed,
  ...pulsing,
  shape: z.enum(['flame', 'bubble', 'ice', 'rotor', 'stars']),
  widthMetres: metres.default(1),
  lengthMetres: metres.optional(),
  splayDegrees: z.number().min(-180).max(180).default(0),
  colour: colourSchema.default('#ffffff'),
  turnsPerSecond,
});

const mark = z.strictObject({
  kind: z.literal('mark'),
  ...placed,
  widthMetres: oneOrMore(metres, 2).default([0.3]),
  colours: coloursOverLife,
  glow: share.default(0),
  lifeSeconds: z.number().min(0.02).max(60).default(6),
});

const speedLines = z.strictObject({
  kind: z.literal('speedLines'),
  colour: colourSchema.default('#ffffff'),
  opacity: share.default(0.5),
});

export const partSchema = z.discriminatedUnion('kind', [
  particles,
  sprite,
  shape,
  mark,
  speedLines,
]);

export type EffectPart<Kind = string> = z.output<typeof partSchema> & { readonly kind: Kind };
