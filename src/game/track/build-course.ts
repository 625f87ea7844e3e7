// A track's roads, and the places on them that a race needs.
import { InputError } from '../../base/text/index.ts';
import {
  addStrip,
  type CollisionMesh,
  createFrame,
  createPatch,
  dropOnGround,
  frameAcross,
  type Patch,
  type PatchVertex,
  reachMetres,
  SPAWN_COUNT,
  type Spawn,
  type Station,
  stationAt,
} from '../world/index.ts';
import { buildBranch } from './build-branch.ts';
import { buildMainRoute, checkTotalLength } from './build-route.ts';
import { stationsBetween } from './features.ts';
import type { TrackDefinition } from './format.ts';
import { GRID } from './grid.ts';
import type { Route } from './route.ts';
import { standingPlace } from './standing-place.ts';

/** A course that has been dragged by hand may be this far above or below its level's ground. */
const COURSE_REACH = { aboveMetres: 2, belowMetres: 4 } as const;

export function buildRoutes(definition: TrackDefinition): Route[] {
  if (definition.kind === 'arena') return [];
  if (definition.points.length < 3)
    throw new InputError(`a ${definition.kind} needs at least 3 entries in "points"`);
  const routes = [buildMainRoute(definition)];
  for (const branch of definition.branches) {
    routes.push(buildBranch(branch, routes.length, routes[0]));
    checkTotalLength(routes.reduce((sum, route) => sum + route.lengthMetres, 0));
  }
  return routes;
}

function pavedStations(route: Route): Station[] {
  return route.features.flatMap((feature) =>
    feature.kind === 'paving' ? stationsBetween(route, feature.fromMetres, feature.toMetres) : [],
  );
}

/** Lays a course on a level's ground. Where there is none under it and no paving, it crosses a gap. */
export function settleOnLevel(routes: readonly Route[], ground: CollisionMesh): void {
  const paved = new Set(routes.flatMap(pavedStations));
  for (const route of routes) route.isOverLevel = true;
  for (const station of routes.flatMap((route) => route.stations)) {
    if (!paved.has(station))
      station.solid &&= dropOnGround(station.position, ground, COURSE_REACH, station.up);
  }
}

export function pavingPatch(route: Route): Patch {
  const patch = createPatch('road', 'road', -1);
  const rowAt = (station: Station): PatchVertex[] =>
    [-1, 1].map((side) => {
      const { position, up } = frameAcross(
        createFrame(),
        station,
        side * reachMetres(station, side),
      );
      return { position, normal: up, u: 0, v: 0 };
    });
  for (const station of pavedStations(route))
    addStrip(patch, rowAt(station), rowAt(route.stations[station.index + 1]), -1);
  return patch;
}

/** Places the spawns in two staggered columns behind the start line. */
export function startingGrid(main: Route, lineMetres: number, ground: CollisionMesh): Spawn[] {
  return Array.from({ length: SPAWN_COUNT }, (_, index) => {
    const courseMetres = lineMetres - GRID.firstMetres - index * GRID.stepMetres;
    const { halfWidthMetres } = stationAt(main, courseMetres);
    const asideMetres = Math.min(GRID.maxAsideMetres, halfWidthMetres / 2);
    const leftMetres = index % 2 === 0 ? asideMetres : -asideMetres;
    return {
      ...standingPlace(createFrame(), main, courseMetres, leftMetres, ground),
      courseMetres,
    };
  });
}
