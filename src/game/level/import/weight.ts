// Says what to cut from a model that is too heavy to take, or heavy enough to play badly.
import { ImageUtils, type Node, type Texture } from '@gltf-transform/core';
import { sumOf, totalsBy } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { countTriangles, MESH_LIMITS, type Mesh, type MeshPart } from '../../track/index.ts';
import { countTrianglesIn } from './bake-part.ts';
import { countCopies } from './instances.ts';

/** Past these a level still loads, but slowly, or with less detail than its maker gave it. */
export const ADVISED = {
  bytes: 20_000_000,
  triangles: 500_000,
  /** Low quality has room for about this many in view, and a third of a level is often in view. */
  coarsestTriangles: 150_000,
  /** At high quality, a level's textures are shrunk to about this many pixels. */
  texturePixels: 2 ** 25,
} as const;

const MOST_NAMED = 3;
const MOST_NAME_CHARACTERS = 60;

type Weights = Iterable<readonly [name: string, weight: number]>;

const inFigures = (count: number): string => Math.round(count).toLocaleString('en');
const inMegabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
const inMegapixels = (pixels: number): string => `${(pixels / 1e6).toFixed(1)} million pixels`;

function nameHeaviest(weights: Weights, format: (weight: number) => string): string {
  return [...weights]
    .sort((first, second) => second[1] - first[1])
    .slice(0, MOST_NAMED)
    .map(([name, weight]) => `"${name.slice(0, MOST_NAME_CHARACTERS)}" (${format(weight)})`)
    .join(', ');
}

/** Blender numbers the copies of an object, as in "Tree.014", and they are best weighed together. */
const familyOf = (name: string): string => name.replace(/\.\d+$| #\d+$/, '');

function pixelsOf(bytes: Uint8Array | null, type: string): number {
  const [width, height] = (bytes && ImageUtils.getSize(bytes, type)) ?? [0, 0];
  return width * height;
}

function refuseOver(limit: number, count: number, what: string, remedy: () => string): void {
  if (count <= limit) return;
  throw new InputError(
    `the model has ${inFigures(count)} ${what}, over the limit of ${inFigures(limit)}; ${remedy()}`,
  );
}

function checkTextures(textures: readonly Texture[]): void {
  const joinThem = (): string => 'join some into one picture, or use plain colours';
  refuseOver(MESH_LIMITS.textures, textures.length, 'colour textures', joinThem);
  const weigh = (measure: (texture: Texture) => number): [string, number][] =>
    textures.map((texture, index) => [texture.getName() || `texture ${index}`, measure(texture)]);
  const pixels = weigh((texture) => pixelsOf(texture.getImage(), texture.getMimeType()));
  refuseOver(
    MESH_LIMITS.texturePixels,
    sumOf(pixels, ([, count]) => count),
    'pixels of texture',
    () => `shrink ${nameHeaviest(pixels, inMegapixels)}`,
  );
  const bytes = weigh((texture) => texture.getImage()?.length ?? 0);
  refuseOver(
    MESH_LIMITS.bytes,
    sumOf(bytes, ([, count]) => count),
    'bytes of texture',
    () => `shrink ${nameHeaviest(bytes, inMegabytes)}, or save them as JPEG or WebP`,
  );
}

/** Refuses a scene that is over a limit. It only counts, so it is quick however many copies there are. */
export function checkWeight(nodes: readonly Node[]): void {
  const uses = nodes.flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).map((primitive) => ({
      name: familyOf(node.getName() || node.getMesh()?.getName() || 'node'),
      triangles: countTrianglesIn(primitive) * countCopies(node),
      material: primitive.getMaterial(),
    })),
  );
  const heaviestBy = (measure: (use: (typeof uses)[number]) => number): string =>
    nameHeaviest(
      totalsBy(uses, ({ name }) => name, measure),
      inFigures,
    );
  refuseOver(
    MESH_LIMITS.triangles,
    sumOf(uses, ({ triangles }) => triangles),
    'triangles, counting every copy',
    () => `decimate or remove ${heaviestBy(({ triangles }) => triangles)}`,
  );
  refuseOver(MESH_LIMITS.nodes, nodes.length, 'nodes', () => 'join some of its objects');
  const joinCopies = (): string => `join the copies of ${heaviestBy(() => 1)}`;
  refuseOver(MESH_LIMITS.parts, uses.length, 'parts', joinCopies);
  const materials = [...new Set(uses.map(({ material }) => material))];
  const mergeThem = (): string => 'merge those that look alike';
  refuseOver(MESH_LIMITS.materials, materials.length, 'materials', mergeThem);
  checkTextures([...new Set(materials.flatMap((each) => each?.getBaseColorTexture() ?? []))]);
}

const heaviestNodes = ({ nodes, parts }: Mesh, measure: (part: MeshPart) => number): string =>
  nameHeaviest(
    totalsBy(parts, ({ node }) => familyOf(nodes[node].name), measure),
    inFigures,
  );

const trianglesIn = ({ indices }: Pick<MeshPart, 'indices'>): number => indices.length / 3;

/** A baked texture has no name, so it goes by that of a material that uses it. */
const textureWeights = (
  mesh: Mesh,
  measure: (texture: Mesh['textures'][number]) => number,
): Weights =>
  mesh.textures.map((texture, index) => [
    mesh.materials.find((material) => material.texture === index)?.name ?? '',
    measure(texture),
  ]);

/** Names whichever takes up more of a mesh's file, its textures or its triangles. */
export function remedyForSize(mesh: Mesh, fileBytes: number): string {
  if (sumOf(mesh.textures, ({ bytes }) => bytes.length) < fileBytes / 2)
    return `cut triangles from ${heaviestNodes(mesh, trianglesIn)}`;
  const weights = textureWeights(mesh, ({ bytes }) => bytes.length);
  return `shrink the textures of ${nameHeaviest(weights, inMegabytes)}, or save them as JPEG or WebP`;
}

/** Sentences on what to cut from a level that is allowed but heavy. There are none if it is fine. */
export function adviceOnWeight(mesh: Mesh, fileBytes: number): string[] {
  const coarsestOf = (part: MeshPart): number => trianglesIn(part.coarse.at(-1) ?? part);
  const [triangles, coarsest] = [countTriangles(mesh.parts), sumOf(mesh.parts, coarsestOf)];
  const pixelWeights = [...textureWeights(mesh, ({ bytes, type }) => pixelsOf(bytes, type))];
  const pixels = sumOf(pixelWeights, ([, count]) => count);
  return [
    fileBytes > ADVISED.bytes &&
      `Every player must download ${inMegabytes(fileBytes)}. To get under ` +
        `${inMegabytes(ADVISED.bytes)}, ${remedyForSize(mesh, fileBytes)}.`,
    triangles > ADVISED.triangles &&
      `The level has ${inFigures(triangles)} triangles, so it is slow to load and is drawn with ` +
        `less detail. To get under ${inFigures(ADVISED.triangles)}, decimate ` +
        `${heaviestNodes(mesh, trianglesIn)}.`,
    coarsest > ADVISED.coarsestTriangles &&
      `Even simplified, the level has ${inFigures(coarsest)} triangles, so at low quality small ` +
        `things vanish early. Use fewer or plainer copies of ${heaviestNodes(mesh, coarsestOf)}.`,
    pixels > ADVISED.texturePixels &&
      `The level's textures have ${inMegapixels(pixels)}, and even high quality shrinks them to ` +
        `${inMegapixels(ADVISED.texturePixels)}. Shrink those of ` +
        `${nameHeaviest(pixelWeights, inMegapixels)}.`,
  ].filter((advice) => advice !== false);
}
