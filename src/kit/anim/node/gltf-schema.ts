// As much of glTF's schema as guards what the library allocates and follows.
import { z } from 'zod';
import { InputError } from '../../../base/text/index.ts';
import { damaged, OLD_VERSION } from './gltf-container.ts';

export const LIMITS = {
  bytes: 200_000_000,
  decodedBytes: 500_000_000,
  triangles: 2_000_000,
  /** Levels are read here too, and have far more nodes than a kart or a driver may. */
  nodes: 50_000,
  depth: 200,
  entries: 1_000_000,
  texturePixelsAcross: 8192,
};

export const COMPONENT_BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
export const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

export function tooLarge(what: string, limit: number | string, remedy: string): InputError {
  const most = limit.toLocaleString('en');
  return new InputError(`the model has ${what}, over the limit of ${most}; ${remedy}`);
}

const whole = z.int().min(0);
const name = z.string().optional();
const numbers = (count: number): z.ZodOptional<z.ZodArray<z.ZodNumber>> =>
  z.array(z.number()).length(count).optional();
const list = <Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodDefault<z.ZodArray<z.ZodObject<{ name: typeof name } & Shape, z.core.$loose>>> =>
  z.array(z.looseObject({ name, ...shape })).default([]);
const stored = { bufferView: whole, byteOffset: whole.default(0) };
const attributes = z.record(z.string(), whole);

const schema = z.looseObject({
  extensionsUsed: z.array(z.string()).default([]),
  extensionsRequired: z.array(z.string()).default([]),
  buffers: list({ uri: z.string().optional(), byteLength: whole }),
  bufferViews: list({
    buffer: whole,
    byteOffset: whole.default(0),
    byteLength: whole,
    byteStride: whole.max(252).optional(),
  }),
  accessors: list({
    ...stored,
    bufferView: whole.optional(),
    componentType: z.literal([5120, 5121, 5122, 5123, 5125, 5126]),
    type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
    count: whole,
    sparse: z
      .looseObject({
        count: whole,
        indices: z.looseObject({ ...stored, componentType: z.literal([5121, 5123, 5125]) }),
        values: z.looseObject(stored),
      })
      .optional(),
  }),
  images: list({
    uri: z.string().optional(),
    bufferView: whole.optional(),
    mimeType: z.string().optional(),
  }),
  materials: list({}),
  meshes: list({
    primitives: list({
      attributes,
      indices: whole.optional(),
      material: whole.optional(),
      mode: whole.max(6).optional(),
      targets: z.array(attributes).optional(),
    }),
  }),
  nodes: list({
    children: z.array(whole).default([]),
    mesh: whole.optional(),
    skin: whole.optional(),
    translation: numbers(3),
    rotation: numbers(4),
    scale: numbers(3),
    matrix: numbers(16),
  }),
  skins: list({ joints: z.array(whole), inverseBindMatrices: whole.optional() }),
  scenes: list({ nodes: z.array(whole).default([]) }),
  scene: whole.optional(),
  animations: list({
    samplers: list({
      input: whole,
      output: whole,
      interpolation: z.enum(['LINEAR', 'STEP', 'CUBICSPLINE']).optional(),
    }),
    channels: list({
      sampler: whole,
      target: z.looseObject({ node: whole.optional(), path: z.string() }),
    }),
  }),
});

export type Gltf = z.output<typeof schema>;

/** Counts objects without recursion, since nesting is one of the things that it limits. */
function checkBulk(json: object): void {
  let entries = 0;
  let level = [json];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > LIMITS.depth) throw damaged('its JSON is nested too deeply');
    level = level.flatMap(Object.values).filter((value) => typeof value === 'object' && value);
    entries += level.length;
    if (entries > LIMITS.entries)
      throw tooLarge('too many entries', LIMITS.entries, 'export fewer objects and clips');
  }
}

export function parseGltf(json: unknown): Gltf {
  const { data } = z.object({ asset: z.looseObject({}) }).safeParse(json);
  if (data === undefined)
    throw new InputError('this is JSON, but not a glTF model; name a .glb or .gltf file');
  if (!/^2(?:\.\d+)?$/.test(JSON.stringify(data.asset.version ?? '').replaceAll('"', '')))
    throw new InputError(OLD_VERSION);
  checkBulk(json as object);
  const result = schema.safeParse(json);
  if (result.success) return { ...result.data, asset: { ...data.asset, version: '2.0' } };
  throw damaged(`${result.error.issues[0].path.join('.')} is missing or of the wrong kind`);
}
