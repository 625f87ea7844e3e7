import { z } from 'zod';
import {
  type Format,
  formatJson,
  InputError,
  idSchema,
  parseVersioned,
  validate,
} from '../../base/text/index.ts';
import { SPAWN_COUNT } from '../world/index.ts';
import {
  direction,
  distance,
  gravity,
  label,
  leftMetres,
  position,
  stretch,
  surface,
  TRACK_LIMITS,
} from './format-parts.ts';
import { MESH_HASH } from './mesh/mesh.ts';
import { bounds, level, mover, prop, propRow, spawn, zone } from './world-format.ts';

export const TRACK_FORMAT = 'whirlkart-track';
export const TRACK_VERSION = 1;

export const DEFAULT_THEME = 'meadow';

export const NOT_A_TRACK =
  `this is not a track file, which has "format": "${TRACK_FORMAT}"; ` +
  "`whirlkart track import` converts maps and lap timers' logs";

/** A circuit is raced in laps, a stage from one end to the other, and an arena has no course. */
export const TRACK_KINDS = ['circuit', 'stage', 'arena'] as const;
export type TrackKind = (typeof TRACK_KINDS)[number];

const widthMetres = z.number().min(4).max(120);
const vergeMetres = z.number().min(0).max(40);
const edge = z.enum(['wall', 'open']);

const point = z.strictObject({
  position,
  widthMetres: widthMetres.optional(),
  /** Positive lifts the left edge; 180 is upside down. */
  rollDegrees: z.number().min(-360).max(360).optional(),
  /**
   * The direction that the surface faces. It replaces a roll on roads too steep for level to mean
   * much.
   */
  up: direction.optional(),
  /**
   * The angle that the road curls through from edge to edge. Below 0 it is a trough, and 360 is a
   * tube.
   */
  bendDegrees: z.number().min(-360).max(360).optional(),
});

const feature = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('pad'),
    atMetres: distance,
    leftMetres,
    widthMetres: z.number().min(1).max(120).default(4),
  }),
  z.strictObject({
    kind: z.literal('ramp'),
    /** The distance of the ramp's lip. */
    atMetres: distance,
    leftMetres,
    widthMetres: z.number().min(2).max(120).optional(),
    lengthMetres: z.number().min(2).max(40).default(8),
    heightMetres: z.number().min(0.2).max(12).default(1.8),
    /**
     * The ramp brings a slower kart up to this speed, so that a hit just before a jump does not
     * also cause a fall.
     */
    launchMph: z.number().min(10).max(150).optional(),
  }),
  z.strictObject({ kind: z.literal('gravity'), atMetres: distance, down: gravity }),
  z.strictObject({ kind: z.literal('section'), atMetres: distance, name: label }),
  z.strictObject({ kind: z.literal('ring'), atMetres: distance, leftMetres }),
  z.strictObject({
    kind: z.literal('boxes'),
    atMetres: distance,
    /** The boxes are spread across the road. Without a count, there are as many as fit. */
    count: z.int().min(1).max(12).optional(),
  }),
  z.strictObject({
    kind: z.literal('find'),
    name: label,
    atMetres: distance,
    leftMetres,
    heightMetres: z.number().min(-50).max(50).default(0),
  }),
  z.strictObject({ kind: z.literal('gap'), ...stretch }),
  z.strictObject({ kind: z.literal('flight'), ...stretch }),
  /** On a level, karts drive on an unseen road here, which carries them over ruts and cracks. */
  z.strictObject({ kind: z.literal('paving'), ...stretch }),
  z.strictObject({ kind: z.literal('surface'), ...stretch, surface }),
  z.strictObject({
    kind: z.literal('edge'),
    ...stretch,
    side: z.enum(['left', 'right', 'both']).default('both'),
    edge: edge.optional(),
    vergeMetres: vergeMetres.optional(),
  }),
]);

const road = z
  .strictObject({
    widthMetres: widthMetres.default(18),
    surface: surface.default('road'),
    vergeMetres: vergeMetres.default(3),
    vergeSurface: surface.default('grass'),
    edge: edge.default('wall'),
  })
  .prefault({});

const features = z.array(feature).max(TRACK_LIMITS.features).default([]);

const branch = z.strictObject({
  name: label.optional(),
  ...stretch,
  road,
  points: z.array(point).min(1).max(TRACK_LIMITS.points),
  features,
});

/** A corner in the world, a corner on the main road, or a run of corners along that road. */
const outlinePart = z.union([
  position,
  z.strictObject({ atMetres: distance, leftMetres }),
  z.strictObject({ ...stretch, leftMetres }),
]);

const area = z.strictObject({
  name: label.optional(),
  /** The stretch of the main road that the area lies beside. An arena has no need of it. */
  fromMetres: distance.default(0),
  toMetres: distance.default(0),
  surface: surface.default('grass'),
  edge: edge.default('wall'),
  outline: z.array(outlinePart).min(1).max(200),
  /** The area comes from a mirrored track, and uneven ground in it folds as the original's does. */
  mirrored: z.literal(true).optional(),
});

const trackSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(TRACK_FORMAT),
  version: z.literal(TRACK_VERSION),
  id: idSchema,
  name: label,
  description: z.string().max(400).optional(),
  kind: z.enum(TRACK_KINDS).default('circuit'),
  theme: label.default(DEFAULT_THEME),
  laps: z.int().min(1).max(99).default(3),
  /** The gravity of a track that has no gravity triggers. */
  gravity: gravity.default('world'),
  /** The road closes with half a twist, and a lap follows it round once on each face. */
  twoFaced: z.boolean().default(false),
  /** Karts drive on this mesh, and the points only mark the course over it. */
  level: level.optional(),
  /** The track is a mirror image, so its level and its models are turned over too. */
  mirrored: z.literal(true).optional(),
  road,
  /** An arena has none. */
  points: z.array(point).max(TRACK_LIMITS.points),
  features,
  branches: z.array(branch).max(TRACK_LIMITS.branches).default([]),
  areas: z.array(area).max(TRACK_LIMITS.areas).default([]),
  zones: z.array(zone).max(TRACK_LIMITS.features).default([]),
  props: z.array(prop).max(TRACK_LIMITS.props).default([]),
  propRows: z.array(propRow).max(TRACK_LIMITS.features).default([]),
  movers: z.array(mover).max(TRACK_LIMITS.movers).default([]),
  /** Where karts start in an arena. */
  spawns: z.array(spawn).max(SPAWN_COUNT).default([]),
  /** The box is fenced, and a kart that leaves it is rescued. */
  bounds: bounds.optional(),
});

/** A track as it is written, where anything that has a default may be left out. */
export type TrackFile = z.input<typeof trackSchema>;
/** A checked track, with every default filled in. */
export type TrackDefinition = z.output<typeof trackSchema>;
export type RouteDefinition = Pick<TrackDefinition, 'road' | 'points' | 'features'>;
export type BranchDefinition = z.output<typeof branch>;
export type AreaDefinition = z.output<typeof area>;
export type PointDefinition = z.output<typeof point>;
export type Feature = z.output<typeof feature>;
export type FeatureOf<Kind extends Feature['kind']> = Extract<Feature, { kind: Kind }>;

export const TRACK: Format<TrackDefinition> = {
  name: TRACK_FORMAT,
  version: TRACK_VERSION,
  schema: trackSchema,
};

export function validateTrack(file: TrackFile): TrackDefinition {
  return validate(trackSchema, file);
}

/** Reads the content of a track file, or throws an `InputError` with the line and the cause. */
export function parseTrack(content: Uint8Array | string): TrackDefinition {
  if (content.length > TRACK_LIMITS.bytes) {
    throw new InputError(`a track file may hold ${TRACK_LIMITS.bytes / 1e6} MB; use fewer points`);
  }
  return parseVersioned(content, [TRACK], NOT_A_TRACK).data;
}

/** Lists the meshes that a track needs, with its level first. */
export function meshHashesOf({ name, level, props, propRows, movers }: TrackDefinition): string[] {
  const models = [...props, ...propRows, ...movers].map(({ model }) => model);
  const hashes = [...new Set([level?.mesh, ...models])].filter((model): model is string =>
    MESH_HASH.test(model ?? ''),
  );
  if (hashes.length <= TRACK_LIMITS.meshes) return hashes;
  throw new InputError(
    `"${name}" uses ${hashes.length} meshes, and a track may use ${TRACK_LIMITS.meshes}`,
  );
}

export function formatTrack(file: TrackFile): string {
  return `${formatJson(file)}\n`;
}
