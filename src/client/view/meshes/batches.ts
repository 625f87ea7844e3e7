// Joins a mesh's parts into as few lists of vertices as can be drawn together.
import { Box3, BufferAttribute, BufferGeometry, Vector3 } from 'three';
import { addTo, clamp } from '../../../base/math/index.ts';
import type { MeshMaterial, MeshModel, MeshPart } from '../../../game/track/index.ts';
import { WRAPS } from './mesh-shader.ts';

const MOST_GLOSS = 0.85;

export interface BatchedPart {
  readonly part: MeshPart;
  readonly firstVertex: number;
  /** These two are in the mesh's own units. */
  readonly bounds: Box3;
  readonly diameter: number;
}

export interface Batch {
  /** Any one of its materials, which all have the same alpha and sides. */
  readonly kind: MeshMaterial;
  readonly attributes: Readonly<Record<string, BufferAttribute>>;
  readonly parts: readonly BatchedPart[];
}

/** A byte holds a display colour, since linear ones that are dark would all round to black. */
const toDisplay = (linear: number): number => 255 * clamp(linear, 0, 1) ** (1 / 2.2);
const DISPLAY_SHARES = Float32Array.from({ length: 256 }, (_, byte) => toDisplay(byte / 255) / 255);

/** Fills some vertices with the same four bytes. */
function fill(bytes: Uint8Array, first: number, count: number, values: readonly number[]): void {
  const [word] = new Uint32Array(Uint8ClampedArray.from(values).buffer);
  new Uint32Array(bytes.buffer).fill(word, first, first + count);
}

function joinParts({ mesh }: MeshModel, given: readonly MeshPart[]): Batch {
  const total = given.reduce((sum, part) => sum + part.positions.length / 3, 0);
  const [positions, uvs] = [3, 2].map((size) => new Float32Array(total * size));
  const normals = new Int8Array(total * 4);
  const [paints, glows, uses] = [0, 1, 2].map(() => new Uint8Array(total * 4));
  let next = 0;
  const parts = given.map((part): BatchedPart => {
    const [first, count] = [next, part.positions.length / 3];
    next += count;
    const { colour, glow, texture, roughness, cutoff, isUnlit } = mesh.materials[part.material];
    const repeats = mesh.textures[texture ?? -1]?.repeats;
    const wrap = texture === undefined ? 'untextured' : repeats ? 'repeats' : 'clamps';
    const gloss = MOST_GLOSS * (1 - clamp(roughness, 0, 1)) ** 2;
    positions.set(part.positions, first * 3);
    uvs.set(part.uvs, first * 2);
    fill(paints, first, count, [...colour.slice(0, 3).map(toDisplay), colour[3] * 255]);
    fill(glows, first, count, [...glow.map(toDisplay), isUnlit ? 255 : 0]);
    fill(uses, first, count, [gloss * 255, cutoff * 255, texture ?? 0, WRAPS[wrap]]);
    const widened = (at: number): number => (first + Math.floor(at / 3)) * 4 + (at % 3);
    for (let at = 0; at < part.normals.length; at++) normals[widened(at)] = part.normals[at];
    for (let at = 0; at < part.colours.length; at++)
      paints[widened(at)] *= DISPLAY_SHARES[part.colours[at]];
    const bounds = new Box3().setFromArray(part.positions);
    return { part, firstVertex: first, bounds, diameter: bounds.getSize(new Vector3()).length() };
  });
  const attributes = {
    position: new BufferAttribute(positions, 3),
    normal: new BufferAttribute(normals, 4, true),
    uv: new BufferAttribute(uvs, 2),
    paint: new BufferAttribute(paints, 4, true),
    glow: new BufferAttribute(glows, 4, true),
    use: new BufferAttribute(uses, 4),
  };
  return { kind: mesh.materials[given[0].material], attributes, parts };
}

/** There are at most six: opaque, masked and blended, each with one side or two. */
export function batchesOf(model: MeshModel): Batch[] {
  const groups = new Map<string, MeshPart[]>();
  for (const part of model.parts.filter(({ indices }) => indices.length > 0)) {
    const { alpha, isDoubleSided } = model.mesh.materials[part.material];
    const key = `${alpha} ${isDoubleSided}`;
    addTo(groups, key, part);
  }
  return [...groups.values()].map((parts) => joinParts(model, parts));
}

export function geometryOf({ attributes }: Batch): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [name, attribute] of Object.entries(attributes))
    geometry.setAttribute(name, attribute);
  return geometry;
}

const NO_INDICES = new Uint32Array();

/** A part that is no larger than the error is left out altogether. */
function coarsestWithin({ part, diameter }: BatchedPart, error: number): Uint32Array {
  if (diameter <= error) return NO_INDICES;
  return (part.coarse.findLast((level) => level.error <= error) ?? part).indices;
}

export const cornersWithin = (parts: readonly BatchedPart[], error: number): number =>
  parts.reduce((sum, part) => sum + coarsestWithin(part, error).length, 0);

/** The fewest triangles that show some parts of a batch to within an error. */
export function indicesWithin(parts: readonly BatchedPart[], error: number): Uint32Array {
  const joined = new Uint32Array(cornersWithin(parts, error));
  let next = 0;
  for (const part of parts)
    for (const index of coarsestWithin(part, error)) joined[next++] = part.firstVertex + index;
  return joined;
}

/** Lists 0, and then doubles from `least`, keeping each error that saves enough on the one before. */
export function usefulErrors(
  parts: readonly BatchedPart[],
  least: number,
  mostShare: number,
): number[] {
  const errors = [0];
  let corners = cornersWithin(parts, 0);
  for (let error = least; corners > 0 && error > 0; error *= 2) {
    const fewer = cornersWithin(parts, error);
    if (fewer > corners * mostShare) continue;
    errors.push(error);
    corners = fewer;
  }
  return errors;
}
