// A model in its place, which is all that the view needs to draw a level, a prop or a mover.
import { cross, dot, scale, set, type Vector, vector } from '../../base/math/index.ts';
import {
  type Box,
  boxOfPoints,
  createPatch,
  type Frame,
  fromFrame,
  type Patch,
  type Surface,
} from '../world/index.ts';
import { type Mesh, type Meshes, type MeshPart, MissingMeshError } from './mesh/mesh.ts';
import { isPropName, PROP_LIBRARY, type PropName } from './prop-library.ts';

/** Some parts of a mesh. Every use of one whole mesh in a track shares one of these. */
export interface MeshModel {
  readonly mesh: Mesh;
  readonly parts: readonly MeshPart[];
}

export type Model = PropName | MeshModel;

export interface Shape {
  readonly model: Model;
  /**
   * Takes the model's x, y and z to `left`, `up` and `forward`. The axes are as long as the scale,
   * and on a mirrored track `left` is reversed.
   */
  readonly frame: Frame;
}

/** Gives a function that finds a prop's or a mover's model by its name or hash. */
export function modelFinder(trackName: string, meshes: Meshes): (name: string) => Model {
  const models = new Map<string, MeshModel>();
  return (name) => {
    if (isPropName(name)) return name;
    const mesh = meshes.get(name);
    if (!mesh) throw new MissingMeshError(trackName, 'model', name);
    if (!models.has(name)) models.set(name, { mesh, parts: mesh.parts });
    return models.get(name) as MeshModel;
  };
}

export function scaledFrame(frame: Frame, factor: number, isMirrored = false): Frame {
  return {
    position: frame.position,
    left: scale(vector(), frame.left, isMirrored ? -factor : factor),
    up: scale(vector(), frame.up, factor),
    forward: scale(vector(), frame.forward, factor),
  };
}

export const isReflected = ({ left, up, forward }: Frame): boolean =>
  dot(left, cross(vector(), up, forward)) < 0;

function placedPositions(positions: ArrayLike<number>, frame: Frame): number[] {
  const placed = new Array<number>(positions.length);
  const point = vector();
  for (let at = 0; at < positions.length; at += 3) {
    fromFrame(point, frame, set(point, positions[at], positions[at + 1], positions[at + 2]));
    placed[at] = point.x;
    placed[at + 1] = point.y;
    placed[at + 2] = point.z;
  }
  return placed;
}

type Triangles = { readonly positions: ArrayLike<number>; readonly indices: ArrayLike<number> };

/** The corners of a built-in prop's footprint, as shares of its half width and half length. */
const FOOTPRINTS = {
  square: [1, 1, 1, -1, -1, -1, -1, 1],
  round: [0.4, 1, 1, 0.4, 1, -0.4, 0.4, -1, -0.4, -1, -1, -0.4, -1, 0.4, -0.4, 1],
} as const;

/** An upright prism with a lid. */
function prismOf(name: PropName): Triangles {
  const { size, isRound } = PROP_LIBRARY[name];
  const footprint = FOOTPRINTS[isRound ? 'round' : 'square'];
  const [positions, indices]: number[][] = [[], []];
  const count = footprint.length;
  for (let foot = 0; foot < count; foot += 2) {
    const [x, z] = [(footprint[foot] * size[0]) / 2, (footprint[foot + 1] * size[2]) / 2];
    const next = (foot + 2) % count;
    positions.push(x, 0, z, x, size[1], z);
    indices.push(foot, next, foot + 1, next, next + 1, foot + 1);
    if (foot > 0 && next > 0) indices.push(1, foot + 1, next + 1);
  }
  return { positions, indices };
}

export const trianglesOf = (model: Model): readonly Triangles[] =>
  typeof model === 'string' ? [prismOf(model)] : model.parts;

/** The box round what karts touch of a shape, in the space that its frame leads to. */
export function boundsOf({ model, frame }: Shape): Box {
  function* corners(): Generator<Vector> {
    const point = vector();
    for (const { positions } of trianglesOf(model)) {
      for (let at = 0; at < positions.length; at += 3)
        yield fromFrame(
          point,
          frame,
          set(point, positions[at], positions[at + 1], positions[at + 2]),
        );
    }
  }
  return boxOfPoints(corners());
}

/** Ground that is steeper than 50° is a wall. This is the cosine. */
const STEEPEST_GROUND_COSINE = 0.64;
/** A steep face that is lower than this is a kerb or a step, which a kart rides over. */
const LOWEST_WALL_METRES = 0.45;

const [first, second, normal] = [vector(), vector(), vector()];

function edgeOf(out: Vector, positions: readonly number[], from: number, to: number): Vector {
  const [a, b] = [3 * from, 3 * to];
  return set(
    out,
    positions[b] - positions[a],
    positions[b + 1] - positions[a + 1],
    positions[b + 2] - positions[a + 2],
  );
}

function isCliff(positions: readonly number[], a: number, b: number, c: number): boolean {
  cross(normal, edgeOf(first, positions, a, b), edgeOf(second, positions, a, c));
  const heightMetres = Math.max(0, first.y, second.y) - Math.min(0, first.y, second.y);
  const levelSquare = STEEPEST_GROUND_COSINE * STEEPEST_GROUND_COSINE * dot(normal, normal);
  return normal.y * normal.y < levelSquare && heightMetres > LOWEST_WALL_METRES;
}

/**
 * Makes triangles solid. A kart never stalls on a climb, so cliffs become walls, except where
 * `mayClimb` says that gravity lets karts drive on them.
 */
export function solidPatches(
  { positions: given, indices }: Triangles,
  frame: Frame,
  { kind, surface }: { readonly kind: Patch['kind']; readonly surface: Surface },
  mayClimb: (point: Vector) => boolean,
): Patch[] {
  const positions = placedPositions(given, frame);
  const [ground, cliffs] = [surface, 'wall' as const].map((each) => ({
    ...createPatch(kind, each, -1),
    positions,
  }));
  const isFlipped = isReflected(frame);
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [indices[corner], indices[corner + 1], indices[corner + 2]];
    const isWall =
      isCliff(positions, a, b, c) &&
      !mayClimb(set(first, positions[3 * a], positions[3 * a + 1], positions[3 * a + 2]));
    const patch = isWall ? cliffs : ground;
    patch.indices.push(a, isFlipped ? c : b, isFlipped ? b : c);
    patch.stations.push(-1);
  }
  return [ground, cliffs].filter((patch) => patch.indices.length > 0);
}
