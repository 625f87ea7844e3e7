// All that differs between one kind of place and another. docs/themes.md explains each key.
import { z } from 'zod';
import { colourSchema as colour, idSchema } from '../../base/text/index.ts';
import { GROUND_SURFACES } from '../world/index.ts';

export const THEME_LIMITS = {
  ranges: 6,
  cloudHeaps: 100,
  scatterRules: 32,
  /** The meadow, which is the densest built-in theme, strews about 2,700. */
  propsPerKilometre: 10_000,
  landmarks: 32,
  colours: 16,
};

const SCENERY_PROPS = [
  ...(['oak', 'blossom', 'poplar', 'pine', 'snowPine', 'palm', 'cactus', 'pear', 'snag'] as const),
  ...(['bush', 'flowers', 'tuft', 'sunflower'] as const),
  ...(['rock', 'hoodoo', 'crystal', 'ember', 'basalt', 'spire'] as const),
  ...(['snowman', 'sheep', 'lamp', 'flag', 'balloons', 'marquee'] as const),
];

const SCENERY_LANDMARKS = [
  ...(['windmill', 'farm', 'balloon', 'windpump', 'lodge', 'grandstand'] as const),
  ...(['butte', 'stoneArch', 'oasis', 'peak', 'vent', 'volcano'] as const),
];

const between = (least: number, most: number): z.ZodNumber => z.number().min(least).max(most);
const span = (least: number, most: number): z.ZodType<[number, number]> =>
  z
    .tuple([between(least, most), between(least, most)])
    .refine(([from, to]) => from <= to, 'give the smaller number first');
const share = between(0, 1);
const twoColours = z.tuple([colour, colour]);
const colours = z.array(colour).min(1).max(THEME_LIMITS.colours);
const prop = z.enum(SCENERY_PROPS);
const landmark = z.enum(SCENERY_LANDMARKS);

const range = z.strictObject({
  colour,
  degrees: between(0.5, 30),
  outline: z.enum(['hills', 'mesas', 'peaks', 'towers']).optional(),
});

const sky = z.strictObject({
  zenith: colour,
  middle: colour,
  /** This is also the colour of the fog. */
  horizon: colour,
  /** The horizon and the fog on the side of the sun. */
  sunHorizon: colour,
  /** How much of a thing's colour is lost to haze in the middle distance. */
  hazeShare: share,
  /** Its azimuth runs from +Z towards +X, and is that of the key light too. */
  sun: z.strictObject({
    azimuthDegrees: between(-360, 360),
    elevationDegrees: between(-20, 85),
    radiusDegrees: between(0.1, 20),
    colour,
    isMoon: z.boolean().optional(),
  }),
  /** `heaps` counts cumulus clouds, and `veil` is how much of the sky high cloud covers. */
  clouds: z
    .strictObject({
      heaps: z.int().min(0).max(THEME_LIMITS.cloudHeaps),
      veil: share,
      light: colour,
      shade: colour,
      isLitFromBelow: z.boolean().optional(),
    })
    .optional(),
  /** Ranges of hills on the skyline, the furthest first. */
  ranges: z.array(range).max(THEME_LIMITS.ranges),
  starry: z.boolean().optional(),
  /** The colours of the aurora's lower edge and of its top. */
  aurora: twoColours.optional(),
  /** Two colours of gas, which fill the sky below the horizon too. */
  nebula: twoColours.optional(),
  backdrop: z.enum(['volcano', 'planet']).optional(),
});

const light = z.strictObject({
  key: colour,
  keyStrength: between(0, 4),
  /** The key light stands higher than a low sun is drawn, or the road would lie in shadow. */
  keyElevationDegrees: between(10, 85),
  /** The colour of shadows. */
  fromAbove: colour,
  fromBelow: colour,
  /** The colour of the light that comes from the camera. */
  fill: colour,
  /** The colour of the light on the outlines of upright things. */
  rim: colour,
});

const pavement = z.strictObject({
  pattern: z.enum(['asphalt', 'flagstones', 'snow', 'basalt', 'panels']),
  sheen: share,
  rubber: share,
  repairs: share.optional(),
  wetness: share.optional(),
  /** The colour of the dust along the road's edges. */
  dust: colour,
  /** The colour that glows between the pieces of the pavement. */
  seams: colour.optional(),
});

const road = z.strictObject({
  pavement,
  line: colour,
  kerb: twoColours,
  barrier: twoColours,
  ramp: twoColours,
  slab: colour,
  slabMetres: between(0.5, 2),
  accent: colour,
  flags: colours,
  /** Lights the tops of barriers in these colours, and makes painted lines glow. */
  neon: twoColours.optional(),
  /** Grass is drawn as drifts, and is not mown. */
  snowy: z.boolean().optional(),
  /** The tunnel over a walled side road. */
  arch: z.strictObject({ frame: colour, lining: colour, lamp: colour }).optional(),
  /** Dirt with a drop on both sides is a bridge of planks in these colours. */
  planks: twoColours.optional(),
});

/** How one kind of prop is strewn beside the road. */
const scatter = z.strictObject({
  prop,
  clumpsPerKilometre: between(0, 1000),
  perClump: z.int().min(1).max(50).default(1),
  clumpRadiusMetres: between(0, 100).default(5),
  /** The least and the most distance from the edge of any road. */
  asideMetres: span(1, 200).default([4, 40]),
  scale: span(0.1, 5).default([0.8, 1.4]),
  /** Each copy is multiplied by one of these. */
  tints: colours.default(['#ffffff']),
});

/** The shape of the ground. */
const relief = z.strictObject({
  /** `flat` is one level floor, which does not rise to meet the road. */
  form: z.enum(['hills', 'mesas', 'crags', 'flat']),
  hillMetres: between(0, 120),
  /** The share of a road's height that the land keeps, away from that road. */
  lift: share,
  /** How far above the sea the land lies between its hills, when `lift` is 0. */
  plainMetres: between(-10, 10).optional(),
  /** The slope of the sides of a chasm, as rise over run. */
  bankSlope: between(0.5, 10),
  /** The sea runs in under flights, loops and tubes. */
  floods: z.boolean().optional(),
});

const landscape = z.strictObject({
  lush: colour,
  dry: colour,
  cliff: colour,
  shore: colour,
  /** What fills the lowest places and reaches to the horizon. */
  sea: z.strictObject({ kind: z.enum(['water', 'floes', 'lava', 'sand', 'streets']), colour }),
  relief,
  /** The prop that stands round the outside of each area. */
  areaProp: prop.optional(),
  /** The landmark that stands beside each area. */
  areaLandmark: landmark.optional(),
  /** The prop that lines the road in place of flags. */
  roadsideProp: prop.optional(),
  scatter: z
    .array(scatter)
    .max(THEME_LIMITS.scatterRules)
    .refine(
      (rules) =>
        rules.reduce((sum, rule) => sum + rule.clumpsPerKilometre * rule.perClump, 0) <=
        THEME_LIMITS.propsPerKilometre,
      `it strews over the limit of ${THEME_LIMITS.propsPerKilometre} props a kilometre; lower clumpsPerKilometre or perClump`,
    ),
  /** These landmarks are repeated in this order round the lap. */
  landmarks: z.array(landmark).max(THEME_LIMITS.landmarks),
});

/** A whole theme, once it has been laid over the theme that it extends. */
export const appearanceSchema = z.strictObject({
  /** The colours of a track's card in the menus, until its picture has been made. */
  card: z.strictObject({ light: colour, deep: colour }),
  sky,
  light,
  flyers: z.strictObject({ kind: z.enum(['bird', 'taxi', 'rock']), colour }).optional(),
  surfaces: z.strictObject(
    Object.fromEntries(GROUND_SURFACES.map((surface) => [surface, colour])) as Record<
      (typeof GROUND_SURFACES)[number],
      typeof colour
    >,
  ),
  road,
  /** What is built round the road, besides what stands on the land. */
  setting: z.enum(['city', 'orbit']).optional(),
  /** Without it the road floats in the sky, with no terrain, water, scenery or supports. */
  landscape: landscape.optional(),
});

/** Lets a file leave out any key at any depth, and give null for one that a theme can do without. */
function changesTo({ shape }: z.ZodObject): z.ZodObject {
  const fields = Object.entries(shape).map(([key, field]) => {
    const isOptional = field instanceof z.ZodOptional;
    const whole = isOptional ? field.unwrap() : field;
    const change = whole instanceof z.ZodObject ? changesTo(whole) : whole;
    return [key, isOptional ? change.nullish() : change.optional()];
  });
  return z.strictObject(Object.fromEntries(fields));
}

export const themeFileSchema = z.strictObject({
  format: z.literal('whirlkart-theme'),
  version: z.literal(1),
  id: idSchema,
  description: z.string().max(500).optional(),
  extends: idSchema.optional(),
  ...(changesTo(appearanceSchema).shape as Record<never, never>),
});

/** Its other keys are changes to an `Appearance`. */
export type ThemeFile = z.output<typeof themeFileSchema>;
export type Appearance = z.output<typeof appearanceSchema>;

export interface Theme extends Appearance {
  readonly id: string;
  /** The ids of the themes that it extends, the nearest first. It falls back on their sounds. */
  readonly ancestors: readonly string[];
}
