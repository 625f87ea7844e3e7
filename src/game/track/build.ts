import {
  clone,
  cross,
  flatten,
  length,
  normalize,
  perpendicular,
  type ReadonlyVector,
  scale,
  vector,
} from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import { type Area, buildArea } from './areas.ts';
import { buildBranch } from './build-branch.ts';
import { buildMainRoute, checkTotalLength } from './build-route.ts';
import { type Bvh, buildBvh } from './bvh.ts';
import { buildCollisionMesh, type CollisionMesh } from './collision-mesh.ts';
import { type TrackFile, validateTrack } from './format.ts';
import { createPatch, type Patch } from './patch.ts';
import { buildRampPatches, buildRoadPatches } from './road-patches.ts';
import { createFrame, type Frame, frameAt, type Route } from './route.ts';
import { buildWallPatch, buildWalls, type Wall } from './walls.ts';
import { buildZones, type Zone } from './zones.ts';

const MAX_MESH_TRIANGLES = 2_000_000;

/** Everything that a race and a renderer need of a track. Nothing changes it once it is built. */
export interface Track {
  readonly id: string;
  readonly name: string;
  readonly theme: string;
  readonly laps: number;
  /** Of one lap. 0 for bare ground, which has no routes. */
  readonly lengthMetres: number;
  /** The lap goes round one road twice, once on each face. */
  readonly twoFaced: boolean;
  /** On the start line, and so everywhere on bare ground. None means that it follows the surface. */
  readonly gravity: ReadonlyVector | undefined;
  /** The middle of the start line. */
  readonly start: Frame;
  readonly routes: readonly Route[];
  readonly areas: readonly Area[];
  readonly walls: readonly Wall[];
  readonly zones: readonly Zone[];
  readonly zoneTree: Bvh;
  readonly patches: readonly Patch[];
  readonly collision: CollisionMesh;
}

function buildZoneTree(zones: readonly Zone[]): Bvh {
  const bounds = zones.flatMap(({ position: { x, y, z }, halfSize }) => {
    const radius = length(halfSize);
    return [x - radius, y - radius, z - radius, x + radius, y + radius, z + radius];
  });
  return buildBvh(Float64Array.from(bounds));
}

/** Turns a track file into roads, walls and triangles, identically on every engine. */
export function buildTrack(file: TrackFile): Track {
  const definition = validateTrack(file);
  const main = buildMainRoute(definition);
  const routes = [main];
  for (const branch of definition.branches) {
    routes.push(buildBranch(branch, routes.length, main));
    checkTotalLength(routes.reduce((sum, route) => sum + route.lengthMetres, 0));
  }
  const areas = definition.areas.map((area, index) => buildArea(area, index, main));
  const walls = buildWalls(routes, areas);
  const zones = buildZones(routes);
  const ramps = routes.flatMap((route) =>
    route.features.flatMap((feature) =>
      feature.kind === 'ramp' ? buildRampPatches(route, feature) : [],
    ),
  );
  const patches = [
    ...routes.flatMap((route) => buildRoadPatches(route, main)),
    ...ramps,
    ...areas.map((area) => area.patch),
    buildWallPatch(walls),
  ];
  return {
    id: definition.id,
    name: definition.name,
    theme: definition.theme,
    laps: definition.laps,
    lengthMetres: main.lengthMetres,
    twoFaced: definition.twoFaced,
    gravity: main.stations[0].gravity,
    start: frameAt(createFrame(), main, 0, 0),
    routes,
    areas,
    walls,
    zones,
    zoneTree: buildZoneTree(zones),
    patches,
    collision: buildCollisionMesh(patches),
  };
}

export interface MeshTrackOptions {
  /** Three numbers a vertex, in metres. */
  readonly positions: ArrayLike<number>;
  /** Three a triangle. Without them, every three vertices make one. */
  readonly indices?: ArrayLike<number>;
  /** Gravity follows the surface, so karts can drive up walls and round the outside of things. */
  readonly allTerrain?: boolean;
  /** Where the first kart stands, and where a fallen one is put back. */
  readonly start: {
    readonly position: ReadonlyVector;
    readonly forward?: ReadonlyVector;
    readonly up?: ReadonlyVector;
  };
}

function startFrame({ position, ...given }: MeshTrackOptions['start']): Frame {
  const up = normalize(vector(), given.up ?? vector(0, 1, 0));
  if (length(up) === 0) throw new InputError('start.up is zero; give a direction');
  const forward = normalize(vector(), flatten(vector(), given.forward ?? vector(), up));
  if (length(forward) === 0) perpendicular(forward, up);
  return { position: clone(position), forward, up, left: cross(vector(), up, forward) };
}

/** Makes any triangles drivable. There is no lap, so karts roam freely. */
export function buildMeshTrack({ positions, indices, start, allTerrain }: MeshTrackOptions): Track {
  const frame = startFrame(start);
  const corners = indices?.length ?? Math.floor(positions.length / 3);
  const triangles = Math.floor(corners / 3);
  if (triangles > MAX_MESH_TRIANGLES) {
    throw new InputError(`the mesh has over ${MAX_MESH_TRIANGLES} triangles; simplify it`);
  }
  const patch: Patch = {
    ...createPatch('mesh', 'road', -1),
    positions: Array.from(positions),
    indices: indices ? Array.from(indices) : Array.from({ length: corners }, (_, index) => index),
    stations: new Array<number>(triangles).fill(-1),
  };
  const collision = buildCollisionMesh([patch]);
  if (collision.patches.length === 0) throw new InputError('the mesh has no triangles to drive on');
  return {
    id: 'mesh',
    name: 'Mesh',
    theme: 'meadow',
    laps: 1,
    lengthMetres: 0,
    twoFaced: false,
    gravity: allTerrain ? undefined : scale(vector(), frame.up, -1),
    start: frame,
    routes: [],
    areas: [],
    walls: [],
    zones: [],
    zoneTree: buildZoneTree([]),
    patches: [patch],
    collision,
  };
}
