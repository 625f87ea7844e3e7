// Decides what each part of a level is, and makes it solid.
import { type Vector, vector } from '../../base/math/index.ts';
import { createFrame, type Patch } from '../world/index.ts';
import type { TrackDefinition } from './format.ts';
import { lineageOf, type Mesh, type Meshes, type MeshPart, MissingMeshError } from './mesh/mesh.ts';
import { type MeshModel, type Shape, scaledFrame, solidPatches } from './shape.ts';
import { type LevelDefinition, PART_ROLES, type PartRole } from './world-format.ts';

/** Where a road lies exactly in the ground, this puts karts on the road. */
const ROAD_LIFT_METRES = 0.005;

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

/** This tag says that the others were only guessed from the words of a name. */
export const GUESSED = 'guessed';
/** A part that its maker has named as road stays quick to drive on, whatever else its name suggests. */
const ROAD_ROLES: readonly PartRole[] = ['road', 'dirt', 'ice'];

/** Given tags win over guessed ones. A material is the better guess, since one node may have many. */
export function useOf(mesh: Mesh, part: MeshPart, level: LevelDefinition): PartUse {
  const [own, ...ancestors] = lineageOf(mesh, part.node);
  const material = mesh.materials[part.material];
  const owners = [own, material, ...ancestors];
  const isNamed = (name: string): boolean => owners.some((owner) => owner.name === name);
  const rules = level.parts.filter(({ name }) => isNamed(name));
  const given = owners.find(({ tags }) => roleIn(tags) && !tags.includes(GUESSED));
  const { tags = [] } =
    given ?? [material, own, ...ancestors].find((each) => roleIn(each.tags)) ?? {};
  const isRoad = level.road.length > 0 ? level.road.some(isNamed) : tags.includes('road');
  const tagged = roleIn(tags) ?? (isRoad ? 'road' : level.ground);
  const usual = isRoad && !given && !ROAD_ROLES.includes(tagged) ? 'road' : tagged;
  const isHidden = owners.some((owner) => owner.tags.includes('hidden'));
  return {
    role: rules.findLast(({ role }) => role)?.role ?? usual,
    isHidden: rules.findLast(({ hidden }) => hidden !== undefined)?.hidden ?? isHidden,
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
  const lifted = { ...shape.frame, position: vector(0, ROAD_LIFT_METRES, 0) };
  return parts.flatMap(({ part, role, isRoad, mover }) => {
    if (role === 'scenery' || mover >= 0) return [];
    const kind = isRoad ? 'road' : 'mesh';
    return solidPatches(part, isRoad ? lifted : shape.frame, { kind, surface: role }, mayClimb);
  });
}
