// The nodes and materials of a level, by which the maker says what is what.
import { clamp, type ReadonlyVector, subtract, sumOf } from '../../../../base/math/index.ts';
import {
  boundsOf,
  type LevelDefinition,
  lineageOf,
  type Mesh,
  type MeshPart,
  type TrackFile,
} from '../../../../game/track/index.ts';
import { createFrame } from '../../../../game/world/index.ts';

type Rule = LevelDefinition['parts'][number];

/** A material that covers more of the level than this is more than its road. */
const MOST_ROAD_SHARE = 0.5;
const LIKELY_METRES = { least: 40, most: 10_000 };

/** Lists the names that a rule can give a part by: its node's, its material's, and its ancestors'. */
export function namesOf(mesh: Mesh, part: MeshPart): string[] {
  const [own, ...ancestors] = lineageOf(mesh, part.node);
  const names = [own, mesh.materials[part.material], ...ancestors].map(({ name }) => name);
  return [...new Set(names.filter(Boolean))];
}

export const partsNamed = (mesh: Mesh, name: string): MeshPart[] =>
  mesh.parts.filter((part) => namesOf(mesh, part).includes(name));

function areaFromAbove({ positions, indices }: MeshPart): number {
  let doubled = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [3 * indices[corner], 3 * indices[corner + 1], 3 * indices[corner + 2]];
    doubled += Math.abs(
      (positions[b] - positions[a]) * (positions[c + 2] - positions[a + 2]) -
        (positions[c] - positions[a]) * (positions[b + 2] - positions[a + 2]),
    );
  }
  return doubled / 2;
}

/** A road is often many nodes of one material, so a click takes that unless it is on everything. */
export function roadNameOf(mesh: Mesh, part: MeshPart): string {
  const { name } = mesh.materials[part.material];
  const areaOf = (parts: readonly MeshPart[]): number => sumOf(parts, areaFromAbove);
  const own = mesh.parts.filter(({ material }) => material === part.material);
  const isRoad = name !== '' && areaOf(own) <= MOST_ROAD_SHARE * areaOf(mesh.parts);
  return isRoad ? name : mesh.nodes[part.node].name;
}

/** A level's width, height and length, in its own units. */
export function sizeOf(mesh: Mesh): ReadonlyVector {
  const { min, max } = boundsOf({ model: { mesh, parts: mesh.parts }, frame: createFrame() });
  return subtract(max, max, min);
}

/** A level that cannot be in metres starts at some hundreds of them, so that it can be shown. */
export function firstScaleOf(mesh: Mesh): number {
  const { x, z } = sizeOf(mesh);
  const across = Math.max(x, z);
  if (across >= LIKELY_METRES.least && across <= LIKELY_METRES.most) return 1;
  return Number(`1e${clamp(2 - Math.floor(Math.log10(across)), -4, 4)}`);
}

/** Changes the rule for a name. It goes last, so that it wins over the others. */
export function setRule({ level }: TrackFile, name: string, change: Omit<Rule, 'name'>): void {
  if (!level) return;
  const rules = level.parts ?? [];
  const { role, hidden } = { ...rules.findLast((rule) => rule.name === name), ...change };
  const rule = { name, ...(role && { role }), ...(hidden !== undefined && { hidden }) };
  level.parts = rules.filter((each) => each.name !== name);
  if (Object.keys(rule).length > 1) level.parts.push(rule);
  if (level.parts.length === 0) delete level.parts;
}
