import {
  addScaled,
  clone,
  length,
  type ReadonlyVector,
  scale,
  vector,
} from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  buildCollisionMesh,
  buildWorld,
  createPatch,
  type Frame,
  type Patch,
  SPAWN_COUNT,
  type Spawn,
  uprightFrame,
} from '../world/index.ts';
import { TRACK_LIMITS } from './format-parts.ts';
import { GRID } from './grid.ts';
import { type MeshZone, placeMeshZones } from './mesh-zones.ts';
import type { Track } from './track.ts';

export interface MeshTrackOptions {
  /** Holds three numbers for each vertex, in metres. */
  readonly positions: ArrayLike<number>;
  /** Holds three indices for each triangle. Without them, every three vertices make a triangle. */
  readonly indices?: ArrayLike<number>;
  /** Gravity follows the surface, so karts can drive up walls and round the outside of things. */
  readonly allTerrain?: boolean;
  /** Where the first kart stands, and where a fallen one is put back. */
  readonly start: {
    readonly position: ReadonlyVector;
    readonly forward?: ReadonlyVector;
    readonly up?: ReadonlyVector;
  };
  /** Boost pads, item boxes, finds, gravity and flights. */
  readonly zones?: readonly MeshZone[];
}

/** The first kart stands on the start, and the others in two staggered columns behind it. */
function spawnsBehind({ position, forward, up, left }: Frame): Spawn[] {
  return Array.from({ length: SPAWN_COUNT }, (_, index) => {
    const place = addScaled(vector(), position, forward, -index * GRID.stepMetres);
    addScaled(place, place, left, index % 2 === 0 ? 0 : -GRID.maxAsideMetres);
    return { position: place, forward: clone(forward), up: clone(up), left, courseMetres: 0 };
  });
}

function meshPatch({ positions, indices }: MeshTrackOptions): Patch {
  const corners = indices?.length ?? Math.floor(positions.length / 3);
  const triangles = Math.floor(corners / 3);
  if (triangles > TRACK_LIMITS.solidTriangles) {
    throw new InputError(`the mesh has over ${TRACK_LIMITS.solidTriangles} triangles; simplify it`);
  }
  return {
    ...createPatch('mesh', 'road', -1),
    positions: Array.from(positions),
    indices: indices ? Array.from(indices) : Array.from({ length: corners }, (_, index) => index),
    stations: new Array<number>(triangles).fill(-1),
  };
}

/** Makes any triangles drivable. The track has a world and no course, so it has no laps. */
export function buildMeshTrack(options: MeshTrackOptions): Track {
  if (options.start.up && length(options.start.up) === 0)
    throw new InputError('start.up is zero; give a direction');
  const start = uprightFrame(options.start);
  const patches = [meshPatch(options)];
  const world = buildWorld({
    collision: buildCollisionMesh(patches),
    movers: [],
    bounds: undefined,
    ...placeMeshZones(options.zones ?? []),
    start,
    spawns: spawnsBehind(start),
    gravity: options.allTerrain ? undefined : scale(vector(), start.up, -1),
    roads: [],
  });
  if (world.collision.patches.length === 0)
    throw new InputError('the mesh has no triangles to drive on');
  const look = {
    theme: 'meadow',
    roads: [],
    areas: [],
    walls: [],
    twoFaced: false,
    level: undefined,
    props: [],
    movers: [],
  };
  return { id: 'mesh', name: 'Mesh', world, look, patches };
}
