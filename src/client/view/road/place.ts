import {
  addScaled,
  along,
  type ReadonlyVector,
  scale,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import type { Route, Track } from '../../../game/track/index.ts';
import {
  aim,
  castRay,
  createFrame,
  createRay,
  dropOnGround,
  frameAt,
  type Patch,
  type Station,
  stationAt,
} from '../../../game/world/index.ts';

const BEND_SPAN_METRES = 16;
const DRAPE = { aboveMetres: 1.2, belowMetres: 1.5, liftMetres: 0.04 } as const;

const frame = createFrame();
const ray = createRay();

/** Turns a distance along a road, to its left and above it into a point in the world. */
export function roadPoint(route: Route, metres: number, leftMetres: number, upMetres = 0): Vector {
  frameAt(frame, route, metres, leftMetres);
  return addScaled(vector(), frame.position, frame.up, upMetres);
}

/** How fast the road turns within its own surface, in radians per metre; positive to the left. */
export function turnAt(route: Route, metres: number): number {
  const { left } = stationAt(route, metres);
  const before = stationAt(route, metres - BEND_SPAN_METRES / 2).forward;
  const after = stationAt(route, metres + BEND_SPAN_METRES / 2).forward;
  return along(after, before, left) / BEND_SPAN_METRES;
}

/** The first patch that lies under a point, within `metres` of it. */
export function patchUnder(
  { world: { collision } }: Track,
  point: ReadonlyVector,
  up: ReadonlyVector,
  metres: number,
): Patch | undefined {
  aim(ray, point, scale(vector(), up, -1), metres);
  return castRay(ray, collision) ? collision.patches[ray.triangle] : undefined;
}

/** Lays a point of paint on the ground, for where that need not follow the line of a road. */
export function drape({ world }: Track, point: Vector, up: ReadonlyVector): void {
  if (dropOnGround(point, world.collision, DRAPE, up))
    addScaled(point, point, up, DRAPE.liftMetres);
}

/** Whether the road has curled so far that its edges meet, and so are no edges. */
export function isTube({ bend, halfWidthMetres }: Station): boolean {
  return Math.abs(bend) * halfWidthMetres > Math.PI * 0.97;
}

/** Each unbroken run of stations that pass a test. */
export function runsOf(route: Route, passes: (station: Station) => boolean): Station[][] {
  const runs: Station[][] = [];
  for (const station of route.stations.filter(passes)) {
    const run = runs.at(-1);
    if (run?.at(-1)?.index === station.index - 1) run.push(station);
    else runs.push([station]);
  }
  return runs;
}

export function isPlankBridge({ solid, surface, leftSide, rightSide }: Station): boolean {
  return solid && surface === 'dirt' && leftSide.edge === 'open' && rightSide.edge === 'open';
}
