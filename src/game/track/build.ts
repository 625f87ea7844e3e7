import {
  buildWorld,
  createFrame,
  frameAt,
  SPAWN_COUNT,
  type Spawn,
  stationAt,
} from '../world/index.ts';
import { buildArea } from './areas.ts';
import { buildBranch } from './build-branch.ts';
import { buildMainRoute, checkTotalLength } from './build-route.ts';
import { type TrackFile, validateTrack } from './format.ts';
import { GRID } from './grid.ts';
import { buildRampPatches, buildRoadPatches } from './road-patches.ts';
import { zonesAlong } from './road-zones.ts';
import type { Route } from './route.ts';
import type { SplineTrack } from './track.ts';
import { buildWallPatch, buildWalls } from './walls.ts';

/** Places the spawns in two staggered columns behind the start line. */
function startingGrid(main: Route): Spawn[] {
  return Array.from({ length: SPAWN_COUNT }, (_, index) => {
    const courseMetres = -GRID.firstMetres - index * GRID.stepMetres;
    const { halfWidthMetres } = stationAt(main, courseMetres);
    const asideMetres = Math.min(GRID.maxAsideMetres, halfWidthMetres / 2);
    const leftMetres = index % 2 === 0 ? asideMetres : -asideMetres;
    return { ...frameAt(createFrame(), main, courseMetres, leftMetres), courseMetres };
  });
}

/** Turns a track file into a world with a course, identically on every JavaScript engine. */
export function buildTrack(file: TrackFile): SplineTrack {
  const definition = validateTrack(file);
  const main = buildMainRoute(definition);
  const routes = [main];
  for (const branch of definition.branches) {
    routes.push(buildBranch(branch, routes.length, main));
    checkTotalLength(routes.reduce((sum, route) => sum + route.lengthMetres, 0));
  }
  const areas = definition.areas.map((area, index) => buildArea(area, index, main));
  const walls = buildWalls(routes, areas);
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
  const world = buildWorld({
    patches,
    zones: routes.flatMap(zonesAlong),
    start: frameAt(createFrame(), main, 0, 0),
    spawns: startingGrid(main),
    gravity: main.stations[0].gravity,
    roads: routes,
    flightPaths: routes,
  });
  return {
    id: definition.id,
    name: definition.name,
    world,
    course: { routes, areas, lengthMetres: main.lengthMetres, usualLaps: definition.laps },
    look: { theme: definition.theme, roads: routes, areas, walls, twoFaced: definition.twoFaced },
    patches,
  };
}
