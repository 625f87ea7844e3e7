// The parts of a track file that lie in the world, and not along a road: the level, props, movers,
// zones and spawns.
import { z } from 'zod';
import { GROUND_SURFACES, MOVER_EFFECTS } from '../world/index.ts';
import {
  direction,
  gravity,
  label,
  leftMetres,
  position,
  stretch,
  surface,
  TRACK_LIMITS,
} from './format-parts.ts';
import { MESH_HASH } from './mesh/mesh.ts';
import { PROP_NAMES } from './prop-library.ts';

/** Karts drive on a surface, bounce off a wall, and pass through scenery. */
export const PART_ROLES = [...GROUND_SURFACES, 'ramp', 'wall', 'scenery'] as const;
export type PartRole = (typeof PART_ROLES)[number];

export const MOST_NAME_LENGTH = 256;
const MOST_RULES = 2000;

/** The name of a node or of a material in the level. */
const partName = z.string().min(1).max(MOST_NAME_LENGTH);
const meshHash = z.string().regex(MESH_HASH, 'give the 32 hexadecimal digits of a mesh');
const scale = z.number().min(0.0001).max(10_000).default(1);
/** At 0 a thing faces +Z, and at 90 it faces +X. */
const turnDegrees = z.number().min(-360).max(360).default(0);
const side = z.number().positive().max(TRACK_LIMITS.coordinateMetres);
/** Width, height and length. */
const size = z.tuple([side, side, side]);
const model = z
  .string()
  .refine(
    (name) => MESH_HASH.test(name) || PROP_NAMES.some((known) => known === name),
    `give the hash of a mesh, or one of ${PROP_NAMES.join(', ')}`,
  );
const contact = z.enum(['solid', 'none', 'scatters']).optional();
/** The level's node that an import made this entry from. A later import finds it again by this. */
const node = partName.optional();

export const level = z.strictObject({
  mesh: meshHash,
  scale,
  /** The course is found on these nodes and materials. */
  road: z.array(partName).max(MOST_RULES).default([]),
  /** The course is found through these places, in order. */
  via: z.array(position).max(500).default([]),
  /** The course is found running the other way. */
  reverse: z.boolean().default(false),
  /** The surface of whatever is neither road nor listed in `parts`. */
  ground: surface.default('grass'),
  /** A later rule wins, and every rule wins over the level's own names and extras. */
  parts: z
    .array(
      z.strictObject({
        name: partName,
        role: z.enum(PART_ROLES).optional(),
        hidden: z.boolean().optional(),
      }),
    )
    .max(MOST_RULES)
    .default([]),
  /** A digest of each thing that the last import wrote, which tells the next what the maker changed. */
  imported: z.record(z.string().max(2 * MOST_NAME_LENGTH), z.string().max(32)).default({}),
});

export const prop = z.strictObject({
  name: label.optional(),
  model,
  position,
  turnDegrees,
  scale,
  contact,
  /** It stays at its height, and does not come down to the ground. */
  floats: z.boolean().default(false),
});

export const propRow = z.strictObject({
  name: label.optional(),
  model,
  ...stretch,
  leftMetres,
  bothSides: z.boolean().default(false),
  everyMetres: z.number().min(0.5).max(1000).default(12),
  /** Each prop strays up to this far from its place. Props that stray are also turned and sized at random. */
  spreadMetres: z.number().min(0).max(100).default(0),
  /** This is measured from the way that the road runs. */
  turnDegrees,
  scale,
  contact,
});

const motion = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('path'),
    /** The places that it passes after its own position. */
    points: z.array(position).min(1).max(500),
    /** It goes round and round, and not there and back. */
    loops: z.boolean().default(false),
  }),
  z.strictObject({
    kind: z.literal('swing'),
    /** The axis turns with the mover, so by default it swings across the way that it faces. */
    axis: direction.default([0, 0, 1]),
    /** How far it swings to each side. */
    degrees: z.number().min(-180).max(180).default(50),
    /** How far above its position it hangs from. */
    pivotMetres: z.number().min(-500).max(500).default(10),
  }),
  z.strictObject({ kind: z.literal('spin'), axis: direction.default([0, 1, 0]) }),
  /** It moves as its node does in the level's own animation. */
  z.strictObject({ kind: z.literal('animation') }),
]);

export const mover = z.strictObject({
  name: label.optional(),
  /** A mover is either a model or a node of the level. */
  model: model.optional(),
  node,
  /** Where a model stands, or the point that a node moves about, which by default is its middle. */
  position: position.optional(),
  turnDegrees,
  scale,
  effect: z.enum(MOVER_EFFECTS).default('push'),
  motion,
  /** How long one round takes. By default that is 6 s, or as long as the animation. */
  seconds: z.number().min(0.2).max(3600).optional(),
  /** The share of a round that it has done as the countdown begins. */
  phase: z.number().min(0).max(1).default(0),
});

const place = { node, position, turnDegrees };

/** `position` is the middle of the zone's floor. */
export const zone = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('pad'), ...place, size: size.default([4, 1, 6]) }),
  z.strictObject({ kind: z.literal('box'), ...place }),
  z.strictObject({ kind: z.literal('find'), ...place, name: label }),
  z.strictObject({ kind: z.literal('gravity'), ...place, size, down: gravity }),
]);

export const spawn = z.strictObject(place);

export const bounds = z
  .strictObject({ min: position, max: position })
  .refine(
    ({ min, max }) => min.every((least, axis) => least < max[axis]),
    'each number of min must be less than that of max',
  );

export type LevelDefinition = z.output<typeof level>;
export type PropDefinition = z.output<typeof prop>;
export type PropRowDefinition = z.output<typeof propRow>;
export type MoverDefinition = z.output<typeof mover>;
export type ZoneDefinition = z.output<typeof zone>;
export type SpawnDefinition = z.output<typeof spawn>;
export type BoundsDefinition = z.output<typeof bounds>;
