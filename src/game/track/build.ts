import { type Vector, vector } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  buildCollisionMesh,
  buildWorld,
  type CollisionMesh,
  createFrame,
  frameAt,
  type Patch,
  type UnnumberedZone,
  zoneContains,
} from '../world/index.ts';
import { buildArea } from './areas.ts';
import { fenceAround, placeSpawns } from './arena.ts';
import { buildRoutes, pavingPatch, settleOnLevel, startingGrid } from './build-course.ts';
import { gravityDirection } from './features.ts';
import { type TrackDefinition, type TrackFile, validateTrack } from './format.ts';
import { TRACK_LIMITS } from './format-parts.ts';
import { STAGE_END_METRES } from './grid.ts';
import { levelPatches, openLevel } from './level.ts';
import { countTriangles, type Meshes, NO_MESHES } from './mesh/mesh.ts';
import { placeZones } from './mesh-zones.ts';
import { buildMovers } from './movers.ts';
import { buildNavigation } from './navigation.ts';
import { markObstacles } from './obstacles.ts';
import { buildProps, isSolid, type Prop, propPatches } from './props.ts';
import { buildRampPatches, buildRoadPatches } from './road-patches.ts';
import { zonesAlong } from './road-zones.ts';
import type { Route } from './route.ts';
import { modelFinder, trianglesOf } from './shape.ts';
import { createStationGrid } from './station-grid.ts';
import type { Course, Track } from './track.ts';
import { buildWallPatch, buildWalls, endWalls } from './walls.ts';

const rampPatches = (route: Route): Patch[] =>
  route.features.flatMap((feature) =>
    feature.kind === 'ramp' ? buildRampPatches(route, feature) : [],
  );

/** Gives a function that says whether karts may drive on steep faces at a place. */
function climbingTest(
  { gravity }: TrackDefinition,
  zones: readonly UnnumberedZone[],
): (point: Vector) => boolean {
  const turning = zones.filter(({ kind }) => kind === 'gravity');
  return (point) => gravity !== 'world' || turning.some((zone) => zoneContains(zone, point));
}

/** Counts before any triangle of a prop is made, so that too many are refused quickly. */
function checkSolidTriangles(patches: readonly Patch[], props: readonly Prop[]): void {
  const all = [...patches, ...props.filter(isSolid).flatMap(({ model }) => trianglesOf(model))];
  const count = countTriangles(all);
  if (count <= TRACK_LIMITS.solidTriangles || patches.length === all.length) return;
  throw new InputError(
    `karts may touch ${TRACK_LIMITS.solidTriangles} triangles, and with the solid props there are ` +
      `${count}; give some props "contact": "none", or use lighter models`,
  );
}

/** Gives a function that makes the patches solid when it is first called. */
function lazyCollision(patches: readonly Patch[]): () => CollisionMesh {
  let collision: CollisionMesh | undefined;
  return () => {
    collision ??= buildCollisionMesh(patches);
    return collision;
  };
}

function courseOf(
  { kind, laps, level }: TrackDefinition,
  routes: Route[],
  areas: Course['areas'],
): Course {
  const { lengthMetres } = routes[0];
  const endMetres = kind === 'stage' ? STAGE_END_METRES : 0;
  return {
    routes,
    areas,
    lengthMetres,
    startMetres: endMetres,
    finishMetres: lengthMetres - endMetres,
    usualLaps: kind === 'stage' ? 1 : laps,
    overLevel: level && createStationGrid(routes),
  };
}

/**
 * Turns a track file into a world, identically on every JavaScript engine. `meshes` must hold those
 * that `meshHashesOf` lists for it.
 */
export function buildTrack(file: TrackFile, meshes: Meshes = NO_MESHES): Track {
  const definition = validateTrack(file);
  const zones = placeZones(definition.zones);
  const mayClimb = climbingTest(definition, zones);
  const level = openLevel(definition, meshes);
  const routes = buildRoutes(definition);
  const main = routes.at(0);
  const levelGround = level ? levelPatches(level, mayClimb) : [];
  const levelCollision = lazyCollision(levelGround);
  if (level) settleOnLevel(routes, levelCollision());

  // A level has its own road, so only a drawn track's routes are paved and fenced.
  const roads = level ? [] : routes;
  const areas = definition.areas.map((area, index) => buildArea(area, index, main));
  const drawnGround = [
    ...roads.flatMap((route) => buildRoadPatches(route, roads[0])),
    ...routes.flatMap(rampPatches),
    ...areas.map((area) => area.patch),
  ];
  const ground =
    drawnGround.length > 0 ? lazyCollision([...drawnGround, ...levelGround]) : levelCollision;
  const bounds = definition.bounds && {
    min: vector(...definition.bounds.min),
    max: vector(...definition.bounds.max),
  };
  const walls = [
    ...buildWalls(roads, areas),
    ...(roads[0]?.closed === false ? endWalls(roads[0]) : []),
    ...(bounds ? fenceAround(bounds, ground()) : []),
  ];
  const patches = [...drawnGround, buildWallPatch(walls)];

  const findModel = modelFinder(definition.name, meshes);
  const props = buildProps(definition, main, findModel, ground);
  checkSolidTriangles([...patches, ...levelGround], props);
  if (main) markObstacles(routes, props);
  const movers = buildMovers(definition, level, findModel);
  const paving = level ? routes.map(pavingPatch) : [];
  const added = [...patches, ...paving, ...propPatches(props, mayClimb)].filter(
    ({ indices }) => indices.length > 0,
  );
  const collision =
    added.length > 0 ? buildCollisionMesh([...added, ...levelGround]) : levelCollision();

  const course = main && courseOf(definition, routes, areas);
  const spawns = course
    ? startingGrid(routes[0], course.startMetres, collision)
    : placeSpawns(definition.spawns, ground());
  const world = buildWorld({
    collision,
    zones: [...routes.flatMap(zonesAlong), ...zones],
    movers: movers.map(({ mover }) => mover),
    bounds,
    start: course ? frameAt(createFrame(), routes[0], course.startMetres, 0) : spawns[0],
    spawns,
    gravity: roads.length > 0 ? roads[0].stations[0].gravity : gravityDirection(definition.gravity),
    roads,
    flightPaths: routes,
  });
  const { id, name, theme, twoFaced } = definition;
  const shapes = { level: level?.shape, props, movers: movers.map(({ shape }) => shape) };
  return {
    id,
    name,
    world,
    ...(course ? { course } : { navigation: buildNavigation(world) }),
    look: { theme, roads, areas, walls, twoFaced, ...shapes },
    patches,
  };
}
