// The names by which a maker can point at parts of a level.
import { distance as editDistance } from 'fastest-levenshtein';
import { greatest } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import { countTriangles, lineageOf, type Mesh } from '../track/index.ts';
import { wordsOf } from './tags.ts';

const MOST_LISTED = 12;
/** Where nothing is tagged as road, a part with one of these in its name is taken to be it. */
const ROAD_WORDS = ['track', 'racetrack', 'circuit', 'street', 'course'];

const GROUND_WORDS = [
  'terrain',
  'ground',
  'land',
  'landscape',
  'grass',
  'floor',
  'mountains',
  'hills',
];

export interface NamedPart {
  readonly name: string;
  readonly isMaterial: boolean;
  readonly triangles: number;
}

/** Lists the nodes and the materials that have triangles, with the most first. */
export function listParts(mesh: Mesh): NamedPart[] {
  const [nodes, materials] = [new Map<string, number>(), new Map<string, number>()];
  for (const { node, material, indices } of mesh.parts) {
    const count = (counts: Map<string, number>, name: string): unknown =>
      name && counts.set(name, (counts.get(name) ?? 0) + indices.length / 3);
    for (const name of new Set(lineageOf(mesh, node).map((each) => each.name))) count(nodes, name);
    count(materials, mesh.materials[material].name);
  }
  return [materials, nodes]
    .flatMap((counts) =>
      [...counts].map(([name, triangles]) => ({
        name,
        isMaterial: counts === materials,
        triangles,
      })),
    )
    .sort((a, b) => b.triangles - a.triangles);
}

export function describeParts(mesh: Mesh): string {
  const parts = listParts(mesh);
  const listed = (isMaterial: boolean): string => {
    const names = parts
      .filter((part) => part.isMaterial === isMaterial)
      .map(({ name }) => JSON.stringify(name));
    const more = names.length - MOST_LISTED;
    return names.slice(0, MOST_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '') || 'none';
  };
  return `its materials are ${listed(true)}, and its nodes are ${listed(false)}`;
}

/** Spells each name as the level does. Case does not matter, and nor do Blender's endings such as ".001". */
export function resolveNames(mesh: Mesh, given: readonly string[]): string[] {
  const names = [...new Set(listParts(mesh).map(({ name }) => name))];
  const plain = (name: string): string => name.trim().normalize().toLowerCase();
  const resolved = given.flatMap((name) => {
    if (names.includes(name))
      return names.filter((known) => known.replace(/\.\d{3}$/, '') === name || known === name);
    const alike = names.filter((known) =>
      [known, known.replace(/\.\d{3}$/, '')].some((each) => plain(each) === plain(name)),
    );
    if (alike.length > 0) return alike;
    const nearest = greatest(names, (known) => -editDistance(plain(known), plain(name)));
    const isNear = nearest !== undefined && editDistance(plain(nearest), plain(name)) <= 2;
    const remedy = isNear ? `did you mean ${JSON.stringify(nearest)}?` : describeParts(mesh);
    throw new InputError(
      `the level has no node or material called ${JSON.stringify(name)}; ${remedy}`,
    );
  });
  return [...new Set(resolved)];
}

export function guessRoad(mesh: Mesh): string[] {
  if (taggedRoad(mesh).length > 0) return [];
  const parts = listParts(mesh).filter(({ name }) =>
    wordsOf(name).some((word) => ROAD_WORDS.includes(word)),
  );
  // A node may hold the road's fences and verges too, so a material is the better guess.
  const materials = parts.filter(({ isMaterial }) => isMaterial);
  return [...new Set((materials.length > 0 ? materials : parts).map(({ name }) => name))];
}

/** One palette may paint a whole level. It then stands for the nodes that are named as road, if there are any. */
export function narrowedRoad(mesh: Mesh, road: readonly string[]): string[] {
  const palette = listParts(mesh).find(({ isMaterial }) => isMaterial);
  const isEverywhere =
    palette && road.includes(palette.name) && palette.triangles > countTriangles(mesh.parts) / 2;
  if (!isEverywhere) return [...road];
  const painted = mesh.parts.filter(
    ({ material }) => mesh.materials[material].name === palette.name,
  );
  const nodes = [...guessRoad(mesh), ...taggedRoad(mesh)].filter((name) =>
    painted.some(({ node }) => lineageOf(mesh, node).some((each) => each.name === name)),
  );
  const isAlsoGround = painted.some(({ node }) =>
    wordsOf(mesh.nodes[node].name).some((word) => GROUND_WORDS.includes(word)),
  );
  return nodes.length > 0 && isAlsoGround
    ? [...new Set([...road.filter((name) => name !== palette.name), ...nodes])]
    : [...road];
}

/** Names what is tagged as road, for a level to which more road is added by name. */
export const taggedRoad = (mesh: Mesh): string[] => [
  ...new Set(
    [...mesh.nodes, ...mesh.materials]
      .filter(({ tags }) => tags.includes('road'))
      .map(({ name }) => name),
  ),
];
