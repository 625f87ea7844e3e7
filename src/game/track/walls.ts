import {
  addScaled,
  cross,
  distance,
  dot,
  lerp,
  mix,
  normalize,
  type ReadonlyVector,
  scale,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import {
  addStrip,
  createFrame,
  createLocation,
  createPatch,
  frameAcross,
  isOnRoad,
  locate,
  type Patch,
  type PatchVertex,
  reachMetres,
  sideOf,
  widestReach,
} from '../world/index.ts';
import { type Area, areaContains } from './areas.ts';
import type { Route } from './route.ts';
import { createStationGrid, nearestOf } from './station-grid.ts';

/**
 * A wall is taller than the barrier that is drawn, so a hop or a crest does not carry a kart over
 * it.
 */
const WALL_HEIGHT_METRES = 2.6;
const WALL_FOOTING_METRES = 0.3;
const AREA_POST_SPACING_METRES = 2;
/**
 * Other ground within this height of a wall's foot cuts an opening in the wall. A bridge above does
 * not.
 */
const SAME_LEVEL_METRES = 2;

export interface WallPost {
  readonly position: Vector;
  readonly up: Vector;
  /** The direction away from the ground that the wall fences in. */
  readonly outward: Vector;
}

/** An unbroken wall. */
export type Wall = readonly WallPost[];
/** Whether something that stands at `point` with this `up` is on the ground in question. */
type GroundTest = (point: ReadonlyVector, up: ReadonlyVector) => boolean;

function routeWalls(route: Route, side: 1 | -1): Wall[] {
  const walls: WallPost[][] = [];
  let walled = false;
  for (const station of route.stations) {
    const walledOnward = station.solid && sideOf(station, side).edge === 'wall';
    if (walledOnward && !walled) walls.push([]);
    if (walledOnward || walled) {
      const frame = frameAcross(createFrame(), station, side * reachMetres(station, side));
      const outward = scale(frame.left, frame.left, side);
      walls[walls.length - 1].push({ position: frame.position, up: frame.up, outward });
    }
    walled = walledOnward;
  }
  return walls;
}

/** The walls across the two ends of a stage. */
export function endWalls({ stations }: Route): Wall[] {
  return [stations[0], stations[stations.length - 1]].map((station, end) => {
    const outward = scale(vector(), station.forward, end === 0 ? -1 : 1);
    const [right, left] = [-reachMetres(station, -1), reachMetres(station, 1)];
    const steps = Math.ceil((left - right) / AREA_POST_SPACING_METRES);
    return Array.from({ length: steps + 1 }, (_, step) => {
      const { position, up } = frameAcross(createFrame(), station, lerp(right, left, step / steps));
      return { position, up, outward };
    });
  });
}

function areaWalls({ outline, up, edge }: Area): Wall[] {
  if (edge === 'open') return [];
  return outline.map((from, index) => {
    const to = outline[(index + 1) % outline.length];
    const outward = normalize(vector(), cross(vector(), subtract(vector(), to, from), up));
    const steps = Math.min(200, Math.ceil(distance(from, to) / AREA_POST_SPACING_METRES) || 1);
    return Array.from({ length: steps + 1 }, (_, step) => ({
      position: mix(vector(), from, to, step / steps),
      up,
      outward,
    }));
  });
}

function routeGround(route: Route): GroundTest {
  const grid = createStationGrid([route]);
  const searchMetres = route.stations.reduce(
    (most, station) => Math.max(most, widestReach(station)),
    0,
  );
  return (point, up) => {
    const nearby = grid.near(point, searchMetres + route.spacingMetres);
    const nearest = nearestOf(
      nearby.filter((station) => dot(station.up, up) > 0),
      point,
    );
    if (!nearest) return false;
    const location = locate(createLocation(route.index, nearest.index), route, point);
    return isOnRoad(route, location, SAME_LEVEL_METRES);
  };
}

/** The post at which a wall meets the edge of other ground, found by halving. */
function meetingPost(outside: WallPost, inside: WallPost, isGround: GroundTest): WallPost {
  let [from, to] = [outside.position, inside.position];
  for (let step = 0; step < 8; step++) {
    const middle = mix(vector(), from, to, 0.5);
    if (isGround(middle, outside.up)) to = middle;
    else from = middle;
  }
  return { ...outside, position: to };
}

function cutOpenings(wall: Wall, isGround: GroundTest): Wall[] {
  const pieces: WallPost[][] = [[]];
  const covered = wall.map((post) => isGround(post.position, post.up));
  wall.forEach((post, index) => {
    if (covered[index]) return;
    if (covered[index - 1]) pieces.push([meetingPost(post, wall[index - 1], isGround)]);
    const piece = pieces[pieces.length - 1];
    piece.push(post);
    if (covered[index + 1]) piece.push(meetingPost(post, wall[index + 1], isGround));
  });
  return pieces.filter((piece) => piece.length > 1);
}

/** The walls of all roads and areas, opened wherever one would stand on another's ground. */
export function buildWalls(routes: readonly Route[], areas: readonly Area[]): Wall[] {
  const owners = [
    ...routes.map((route) => ({
      walls: [...routeWalls(route, 1), ...routeWalls(route, -1)],
      isGround: routeGround(route),
    })),
    ...areas.map((area) => ({
      walls: areaWalls(area),
      isGround: (point: ReadonlyVector, up: ReadonlyVector) =>
        dot(area.up, up) > 0 && areaContains(area, point, SAME_LEVEL_METRES),
    })),
  ];
  return owners.flatMap((owner) => {
    const isOtherGround: GroundTest = (point, up) =>
      owners.some((other) => other !== owner && other.isGround(point, up));
    return owner.walls.flatMap((wall) => cutOpenings(wall, isOtherGround));
  });
}

export function buildWallPatch(walls: readonly Wall[]): Patch {
  const patch = createPatch('wall', 'wall', -1);
  const upright = ({ position, up, outward }: WallPost): PatchVertex[] =>
    [-WALL_FOOTING_METRES, WALL_HEIGHT_METRES].map((heightMetres) => ({
      position: addScaled(vector(), position, up, heightMetres),
      normal: outward,
      u: heightMetres,
      v: 0,
    }));
  for (const wall of walls) {
    for (let post = 1; post < wall.length; post++) {
      addStrip(patch, upright(wall[post - 1]), upright(wall[post]), -1);
    }
  }
  return patch;
}
