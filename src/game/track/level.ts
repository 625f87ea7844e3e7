// Decides what each part of a level is, and makes it solid.
import type { Vector } from '../../base/math/index.ts';
import { createFrame, type Patch } from '../world/index.ts';
import type { TrackDefinition } from './format.ts';
import { lineageOf, type Mesh, type Meshes, type MeshPart, MissingMeshError } from './mesh/mesh.ts';
import { type MeshModel, type Shape, scaledFrame, solidPatches } from './shape.ts';
import { type LevelDefinition, PART_ROLES, type PartRole } from './world-format.ts';

export interface PartUse {
  readonly role: PartRole;
  readonly isHidden: boolean;
  /** The course is found on it. */
  readonly isRoad: boolean;
}

export interface LevelPart extends PartUse {
  readonly part: MeshPart;
  /** The index of the mover that it belongs to, or -1. */
  readonly mover: number;
}

export interface Level {
  /** What is drawn of the level, which leaves out its movers and its hidden parts. */
  readonly shape: Shape & { readonly model: MeshModel };
  readonly parts: readonly LevelPart[];
}

const roleIn = (tags: readonly string[]): PartRole | undefined =>
  PART_ROLES.findLast((role) => tags.includes(role));

/** A node's own tags win over its material's, and those over its ancestors'. */
export function useOf(mesh: Mesh, part: MeshPart, level: LevelDefinition): PartUse {
  const [own, ...ancestors] = lineageOf(mesh, part.node);
  const owners = [own, mesh.materials[part.material], ...ancestors];
  const isNamed = (name: string): boolean => owners.some((owner) => owner.name === name);
  const hasTag = (tag: string): boolean => owners.some(({ tags }) => tags.includes(tag));
  const rules = level.parts.filter(({ name }) => isNamed(name));
  const tagged = owners.map(({ tags }) => roleIn(tags)).find(Boolean);
  const isRoad = level.road.length > 0 ? level.road.some(isNamed) : tagged === 'road';
  // The maker has named it as road, which counts for more than a guess from its name.
  const isTagOverruled = isRoad && (tagged === 'wall' || tagged === 'scenery');
  const fallback = isRoad ? 'road' : level.ground;
  return {
    role:
      rules.findLast(({ role }) => role)?.role ?? (isTagOverruled ? 'road' : (tagged ?? fallback)),
    isHidden: rules.findLast(({ hidden }) => hidden !== undefined)?.hidden ?? hasTag('hidden'),
    isRoad,
  };
}

export function openLevel(
  {
    name,
    level,
    movers,
    mirrored,
  }: Pick<TrackDefinition, 'name' | 'level' | 'movers' | 'mirrored'>,
  meshes: Meshes,
): Level | undefined {
  if (!level) return undefined;
  const mesh = meshes.get(level.mesh);
  if (!mesh) throw new MissingMeshError(name, 'level', level.mesh);
  const moverIndices = new Map(movers.map(({ node }, index) => [node, index]));
  const parts = mesh.parts.map((part): LevelPart => {
    const moving = lineageOf(mesh, part.node).find((node) => moverIndices.has(node.name));
    return {
      part,
      ...useOf(mesh, part, level),
      mover: moving ? (moverIndices.get(moving.name) ?? -1) : -1,
    };
  });
  const drawn = parts.filter(({ isHidden, mover }) => !isHidden && mover < 0);
  const model = { mesh, parts: drawn.map(({ part }) => part) };
  return { shape: { model, frame: scaledFrame(createFrame(), level.scale, mirrored) }, parts };
}

export function levelPatches(
  { shape, parts }: Level,
  mayClimb: (point: Vector) => boolean,
): Patch[] {
  return parts.flatMap(({ part, role, isRoad, mover }) => {
    if (role === 'scenery' || mover >= 0) return [];
    const kind = isRoad ? 'road' : 'mesh';
    return solidPatches(part, shape.frame, { kind, surface: role }, mayClimb);
  });
}
