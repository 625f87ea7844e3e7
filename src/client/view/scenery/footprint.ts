import {
  addScaled,
  distance,
  mix,
  type ReadonlyVector,
  smoothstep,
  vector,
} from '../../../base/math/index.ts';
import type { Area, Track } from '../../../game/track/index.ts';
import {
  createFrame,
  frameAcross,
  isGap,
  reachMetres,
  type Station,
  sideOf,
} from '../../../game/world/index.ts';
import { noise } from '../render/noise.ts';
import { runsOf } from '../road/place.ts';

const SAMPLE_METRES = 2;
const CAMERA = { outMetres: 4.5, underMetres: 1 };
const LEVEL_UP = 0.75;
const STREAM = { reachMetres: 200, stepMetres: 3, meanderMetres: 70 };
const DROP_RADIUS_METRES = 7;
/** The valley under a flight, which deepens from each end at `slope`. */
const VALLEY = { minDepthMetres: 5, depthMetres: 22, slope: 0.5, asideMetres: 10 };
/** Ice lies in a lake if it is no higher than this above the water. */
const LAKE = { heightMetres: 8, asideMetres: 34 };
/** The space that is kept under an upside-down road, for the karts and the camera. */
const HEADROOM_METRES = 9;

/** A round piece of drivable ground. */
export interface Disc {
  readonly position: ReadonlyVector;
  readonly up: ReadonlyVector;
  readonly radiusMetres: number;
  /** The terrain rises to meet a level disc, but not a wall ride, a loop, a tube or a flight. */
  readonly isLevel: boolean;
}

/** A round place where the terrain must sink. */
export interface Pit {
  readonly position: ReadonlyVector;
  readonly radiusMetres: number;
  /** The depth below `position`. Without it, the pit goes down to the water. */
  readonly depthMetres?: number;
}

export function forAreaPoints(
  area: Area,
  stepMetres: number,
  visit: (at: ReadonlyVector) => void,
): void {
  const { indices } = area.patch;
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = indices.slice(first, first + 3).map((corner) => area.outline[corner]);
    const rows = Math.ceil(Math.max(distance(a, b), distance(a, c)) / stepMetres) || 1;
    for (let row = 0; row <= rows; row++) {
      const [from, to] = [mix(vector(), a, b, row / rows), mix(vector(), a, c, row / rows)];
      const steps = Math.ceil(distance(from, to) / stepMetres) || 1;
      for (let step = 0; step <= steps; step++) visit(mix(vector(), from, to, step / steps));
    }
  }
}

export function headroomMetres(up: ReadonlyVector): number {
  return HEADROOM_METRES * Math.max(0, -up.y);
}

/**
 * Visits points all over every road, verge and area, lowered by their headroom. The point is
 * reused between visits.
 */
export function forGroundPoints(track: Track, visit: (point: ReadonlyVector) => void): void {
  const frame = createFrame();
  for (const station of track.look.roads.flatMap((route) => route.stations)) {
    const right = -reachMetres(station, -1);
    const width = reachMetres(station, 1) - right;
    const steps = Math.ceil(width / SAMPLE_METRES);
    for (let step = 0; step <= steps; step++) {
      const { position, up } = frameAcross(frame, station, right + (width * step) / steps);
      position.y -= headroomMetres(up);
      visit(position);
      if (up.y > LEVEL_UP) continue;
      // The camera stands out sideways from a steep road.
      position.y -= CAMERA.underMetres;
      visit(addScaled(position, position, vector(up.x, 0, up.z), CAMERA.outMetres));
    }
  }
  for (const area of track.look.areas) forAreaPoints(area, SAMPLE_METRES, visit);
}

function isLevel({ up, flight, bend, halfWidthMetres }: Station): boolean {
  return up.y > LEVEL_UP && !flight && bend * halfWidthMetres < 1;
}

/** Discs that together cover all drivable ground, in order along each road. */
export function groundDiscs(track: Track): Disc[] {
  const discs: Disc[] = track.look.roads
    .flatMap((route) => route.stations)
    .filter(({ index }) => index % 2 === 0)
    .map((station) => {
      const [left, right] = [reachMetres(station, 1), reachMetres(station, -1)];
      const position = addScaled(vector(), station.position, station.left, (left - right) / 2);
      return {
        position,
        up: station.up,
        radiusMetres: (left + right) / 2 + 0.3,
        isLevel: isLevel(station),
      };
    });
  for (const area of track.look.areas) {
    forAreaPoints(area, 6, (position) =>
      discs.push({ position, up: area.up, radiusMetres: 4, isLevel: area.up.y > LEVEL_UP }),
    );
  }
  return discs;
}

/** Returns pits for a stream across each gap, and for a drop beside each open edge. */
export function pits(track: Track): Pit[] {
  const found: Pit[] = [];
  const drop = (position: ReadonlyVector): number =>
    found.push({ position, radiusMetres: DROP_RADIUS_METRES });
  for (const station of track.look.roads.flatMap((route) => route.stations)) {
    const { position, left, forward } = station;
    for (const side of [1, -1]) {
      const reach = reachMetres(station, side);
      if (sideOf(station, side).edge === 'open') {
        drop(addScaled(vector(), position, left, side * (reach + DROP_RADIUS_METRES / 2)));
      }
      if (!isGap(station)) continue;
      for (let aside = 0; aside < reach + STREAM.reachMetres; aside += STREAM.stepMetres) {
        const beyond = smoothstep(reach, reach + 70, aside);
        const meander = (noise(aside / 50, side) - 0.5) * STREAM.meanderMetres * beyond;
        const point = addScaled(vector(), position, left, side * aside);
        found.push({ position: addScaled(point, point, forward, meander), radiusMetres: 4 });
      }
    }
  }
  for (const { outline } of track.look.areas.filter((area) => area.edge === 'open')) {
    outline.forEach((from, index) => {
      const to = outline[(index + 1) % outline.length];
      const steps = Math.ceil(distance(from, to) / STREAM.stepMetres);
      for (let step = 0; step < steps; step++) drop(mix(vector(), from, to, step / steps));
    });
  }
  return found;
}

/**
 * Returns pits for a valley under each flight, a lake round low ice and, if the sea `floods`, a
 * moat under stunts.
 */
export function basins(track: Track, waterLevelMetres: number, floods = false): Pit[] {
  const found: Pit[] = [];
  for (const route of track.look.roads) {
    for (const path of runsOf(route, (station) => station.flight)) {
      path.forEach(({ position, halfWidthMetres }, index) => {
        const inMetres = Math.min(index, path.length - 1 - index) * route.spacingMetres;
        const depth = Math.min(VALLEY.depthMetres, VALLEY.minDepthMetres + inMetres * VALLEY.slope);
        const radiusMetres = halfWidthMetres + Math.min(VALLEY.asideMetres, inMetres);
        found.push({ position, radiusMetres, depthMetres: floods ? undefined : depth });
      });
    }
    for (const station of route.stations.filter(({ index }) => index % 3 === 0)) {
      const { position, halfWidthMetres, surface } = station;
      const isLake = surface === 'ice' && position.y < waterLevelMetres + LAKE.heightMetres;
      if (isLake) found.push({ position, radiusMetres: halfWidthMetres + LAKE.asideMetres });
      else if (floods && !isLevel(station))
        found.push({ position, radiusMetres: halfWidthMetres + VALLEY.asideMetres });
    }
  }
  return found;
}
