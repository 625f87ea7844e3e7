// A .wkmesh file is "WKMS", its version and its unpacked length as 32-bit numbers, and a zlib stream.
// That unpacks to the length of some JSON, the JSON, and the arrays that it points into.
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { zlibSync } from 'fflate';
import { z } from 'zod';
import {
  decodeText,
  encodeUtf8,
  InputError,
  refuseNewer,
  unpackZlib,
  validate,
} from '../../../base/text/index.ts';
import { KEY_STRIDE } from '../../world/index.ts';
import { MOST_NAME_LENGTH } from '../world-format.ts';
import { countTriangles, MESH_LIMITS, type Mesh, type MeshPart, TEXTURE_TYPES } from './mesh.ts';

const MAGIC = 0x534d4b57;
const VERSION = 1;
const HEADER_BYTES = 12;
const MOST_DEPTH = 256;

type ArrayType<Values> = {
  new (buffer: ArrayBuffer, offset: number, length: number): Values;
  BYTES_PER_ELEMENT: number;
};

const damaged = (cause: string): InputError =>
  new InputError(`the mesh is damaged: ${cause}; import its model again`);
const padded = (bytes: number): number => Math.ceil(bytes / 4) * 4;

/** Web Crypto cannot do this, since a page that is opened over a home network has none. */
export const digestOf = (bytes: Uint8Array): string => bytesToHex(sha256(bytes)).slice(0, 32);

export function encodeMesh(mesh: Mesh): Uint8Array {
  const arrays: Uint8Array[] = [];
  let arrayBytes = 0;
  const json = encodeUtf8(
    JSON.stringify(mesh, (_, value) => {
      if (!ArrayBuffer.isView(value)) return value;
      arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
      arrayBytes += padded(value.byteLength);
      return [arrayBytes - padded(value.byteLength), value.byteLength];
    }),
  );
  const pieces = [json, ...arrays];
  const body = new Uint8Array(pieces.reduce((sum, { length }) => sum + padded(length), 4));
  new DataView(body.buffer).setUint32(0, json.length, true);
  pieces.reduce((at, piece) => {
    body.set(piece, at);
    return at + padded(piece.length);
  }, 4);
  // Node's zlib differs from one version to the next, and the same level must give the same hash.
  const packed = zlibSync(body);
  const file = new Uint8Array(HEADER_BYTES + packed.length);
  const header = new DataView(file.buffer);
  for (const [index, value] of [MAGIC, VERSION, body.length].entries())
    header.setUint32(4 * index, value, true);
  file.set(packed, HEADER_BYTES);
  return file;
}

function unpack(file: Uint8Array): Uint8Array<ArrayBuffer> {
  const header = new DataView(file.buffer, file.byteOffset, file.length);
  if (file.length < HEADER_BYTES || header.getUint32(0, true) !== MAGIC)
    throw new InputError('this is not a mesh; `whirlkart track import` makes one from a glTF file');
  refuseNewer(header.getUint32(4, true), VERSION);
  const length = header.getUint32(8, true);
  if (length < 4 || length > MESH_LIMITS.unpackedBytes) throw damaged('its length is wrong');
  const body = new Uint8Array(length);
  if (!unpackZlib(file.subarray(HEADER_BYTES), body)) throw damaged('it is cut short or altered');
  return body;
}

/** In the JSON, each array is its offset from `firstByte` and its length, both in bytes. */
function schemaOver(body: Uint8Array<ArrayBuffer>, firstByte: number): z.ZodType<Mesh> {
  // Arrays that overlapped could make a small file into more work than its size allows.
  let unusedBytes = body.length;
  const array = <Values>(Type: ArrayType<Values>, stride: number): z.ZodType<Values> =>
    z.tuple([z.int().min(0).multipleOf(4), z.int().min(0)]).transform(([offset, bytes]) => {
      unusedBytes -= bytes;
      const isInside = firstByte + offset + bytes <= body.length && unusedBytes >= 0;
      if (!isInside || bytes % (stride * Type.BYTES_PER_ELEMENT) !== 0)
        throw damaged('an array has the wrong length');
      return new Type(body.buffer, firstByte + offset, bytes / Type.BYTES_PER_ELEMENT);
    });
  const name = z.string().max(MOST_NAME_LENGTH);
  const tags = z.array(name).max(32);
  const numbers = (count: number): z.ZodType<number[]> => z.array(z.number()).length(count);
  const index = z.int().min(0);
  const node = z.object({ name, parent: z.int().min(-1), pose: numbers(KEY_STRIDE), tags });
  const material = z.object({
    name,
    colour: numbers(4),
    glow: numbers(3),
    texture: index.optional(),
    alpha: z.enum(['opaque', 'mask', 'blend']),
    cutoff: z.number(),
    roughness: z.number(),
    isDoubleSided: z.boolean(),
    isUnlit: z.boolean(),
    tags,
  });
  const texture = z.object({
    type: z.enum(TEXTURE_TYPES),
    isSharp: z.boolean(),
    repeats: z.boolean(),
    bytes: array(Uint8Array, 1),
  });
  const part = z.object({
    node: index,
    material: index,
    positions: array(Float32Array, 3),
    normals: array(Int8Array, 3),
    uvs: array(Float32Array, 2),
    colours: array(Uint8Array, 3),
    indices: array(Uint32Array, 3),
    coarse: z.array(z.object({ error: z.number().min(0), indices: array(Uint32Array, 3) })).max(8),
  });
  const animation = z.object({
    node: index,
    seconds: z.number().positive(),
    keys: array(Float32Array, KEY_STRIDE),
  });
  return z.object({
    nodes: z.array(node).max(MESH_LIMITS.nodes),
    materials: z.array(material).max(MESH_LIMITS.materials),
    textures: z.array(texture).max(MESH_LIMITS.textures),
    parts: z.array(part).max(MESH_LIMITS.parts),
    animations: z.array(animation).max(MESH_LIMITS.nodes),
  });
}

function isWhole(part: MeshPart, { nodes, materials }: Mesh): boolean {
  const vertices = part.positions.length / 3;
  const fits = ({ length }: ArrayLike<number>, stride: number): boolean =>
    length === 0 || length === vertices * stride;
  return (
    part.node < nodes.length &&
    part.material < materials.length &&
    fits(part.normals, 3) &&
    fits(part.uvs, 2) &&
    fits(part.colours, 3) &&
    part.positions.every(Number.isFinite) &&
    [part, ...part.coarse].every(({ indices }) => indices.every((index) => index < vertices))
  );
}

function checkMesh(mesh: Mesh): void {
  const { nodes, materials, textures, parts, animations } = mesh;
  const depths: number[] = [];
  for (const { parent } of nodes) depths.push(parent < 0 ? 0 : depths[parent] + 1);
  if (!depths.every((depth) => depth < MOST_DEPTH)) throw damaged('its nodes are out of order');
  if (countTriangles(parts) > MESH_LIMITS.triangles) throw damaged('it has too many triangles');
  const isSound =
    parts.every((part) => isWhole(part, mesh)) &&
    materials.every(({ texture = -1 }) => texture < textures.length) &&
    animations.every(
      ({ node, keys }) =>
        node < nodes.length && keys.length >= 2 * KEY_STRIDE && keys.every(Number.isFinite),
    );
  if (!isSound) throw damaged('it refers to something that it does not hold');
}

/** Throws an `InputError` unless this is the file with that hash. */
export function checkMeshFile(file: Uint8Array, hash: string): void {
  if (file.length > MESH_LIMITS.bytes)
    throw new InputError(`the mesh is over the limit of ${MESH_LIMITS.bytes / 1e6} MB`);
  if (digestOf(file) !== hash) throw damaged('its content does not match its name');
}

/** Reads a mesh's file, which must be the one with this hash, or throws an `InputError`. */
export function decodeMesh(file: Uint8Array, hash: string): Mesh {
  checkMeshFile(file, hash);
  const body = unpack(file);
  const jsonBytes = new DataView(body.buffer).getUint32(0, true);
  try {
    const json: unknown = JSON.parse(decodeText(body.subarray(4, 4 + jsonBytes)));
    const mesh = validate(schemaOver(body, 4 + padded(jsonBytes)), json);
    checkMesh(mesh);
    return mesh;
  } catch (error) {
    throw error instanceof SyntaxError ? damaged('its list of parts is not JSON') : error;
  }
}
