import { Box3, type BufferGeometry, Matrix4, Sphere, Vector3 } from 'three';
import {
  addScaled,
  distance,
  dot,
  lerp,
  normalize,
  type ReadonlyVector,
  vector,
} from '../../../base/math/index.ts';
import { GRAVITY_METRES_PER_SECOND_SQUARED } from '../../../game/play/index.ts';
import {
  type Area,
  createStationGrid,
  type Route,
  type StationGrid,
  type Track,
} from '../../../game/track/index.ts';
import {
  createFrame,
  FLIGHT_HEIGHT_METRES,
  frameAcross,
  isGap,
  reachMetres,
  type Station,
  stationAt,
  widestReach,
} from '../../../game/world/index.ts';
import { forAreaPoints } from '../scenery/footprint.ts';
import { sceneryLines } from './lines.ts';

/** How far above the surface the chase camera goes. */
const CAMERA_METRES = { driving: 4, flying: 6 };
const SAMPLE_METRES = 1.5;
/** It is over half of the distance between stations, so that nothing thin slips between two. */
const MARGIN_METRES = 1.1;
const JUMP = { metresPerSecond: [26, 33, 40, 47], seconds: 3, stepMetres: 2 };
const WORLD_DOWN = vector(0, -1, 0);
const IDENTITY = new Matrix4();

/** Returns copies of a jump's last cross-section, along the paths of slow and fast karts. */
function jumpSlices(route: Route, lip: Station, heightMetres: number, slope: number): Station[] {
  const start = addScaled(vector(), lip.position, lip.up, heightMetres);
  const heading = normalize(vector(), addScaled(vector(), lip.forward, lip.up, slope));
  const down = stationAt(route, lip.metres + 4).gravity ?? WORLD_DOWN;
  return JUMP.metresPerSecond.flatMap((speed) => {
    const slices: Station[] = [];
    for (let seconds = 0; seconds < JUMP.seconds; seconds += JUMP.stepMetres / speed) {
      const position = addScaled(vector(), start, heading, speed * seconds);
      addScaled(position, position, down, (GRAVITY_METRES_PER_SECOND_SQUARED * seconds ** 2) / 2);
      const below = stationAt(route, lip.metres + distance(start, position));
      if (below.solid && dot(position, down) > dot(below.position, down) + 0.5) break;
      slices.push({ ...lip, position, up: below.up, left: below.left });
    }
    return slices;
  });
}

function jumps(route: Route): Station[] {
  const offRamps = route.features.flatMap((ramp) =>
    ramp.kind === 'ramp'
      ? jumpSlices(
          route,
          stationAt(route, ramp.atMetres),
          ramp.heightMetres,
          (1.5 * ramp.heightMetres) / ramp.lengthMetres,
        )
      : [],
  );
  const lips = route.stations.filter((lip) => isGap(lip) && route.stations[lip.index - 1]?.solid);
  return [...offRamps, ...lips.flatMap((lip) => jumpSlices(route, lip, 0, 0))];
}

/** Returns short cross-sections of road that together cover an area. */
function areaSlices(area: Area, pattern: Station): Station[] {
  const side = { edge: area.edge, vergeMetres: 0 };
  const scrap = {
    up: area.up,
    halfWidthMetres: SAMPLE_METRES / 2,
    bend: 0,
    flight: false,
    leftSide: side,
    rightSide: side,
  };
  const slices: Station[] = [];
  forAreaPoints(area, SAMPLE_METRES * 2, (position) =>
    slices.push({ ...(area.stations[0] ?? pattern), ...scrap, position }),
  );
  return slices;
}

/**
 * Returns how far to one side karts go. A flying kart keeps within the path, which has no verge.
 */
export function usedMetres(station: Station, side: number): number {
  return station.flight ? station.halfWidthMetres : reachMetres(station, side);
}

/**
 * The space that karts and the chase camera pass through. Only the track's own triangles stop the
 * camera, so all other scenery must stay outside this space.
 */
export class KeepOut {
  readonly #grid: StationGrid;
  readonly #spanMetres: number;

  constructor(track: Track) {
    const routes = sceneryLines(track).map((route) => ({
      ...route,
      stations: [
        ...route.stations,
        ...jumps(route),
        ...(route.index === 0
          ? track.look.areas.flatMap((area) => areaSlices(area, route.stations[0]))
          : []),
      ],
    }));
    this.#grid = createStationGrid(routes);
    this.#spanMetres = routes
      .flatMap((route) => route.stations)
      .reduce((most, station) => Math.max(most, spanOf(station)), 0);
  }

  /**
   * Whether a box, once moved by `matrix`, lies wholly outside the space that karts and the camera
   * use.
   */
  isClear(box: Box3, matrix = IDENTITY): boolean {
    const grown = box.clone().expandByScalar(MARGIN_METRES / matrix.getMaxScaleOnAxis());
    const { center, radius } = grown.getBoundingSphere(new Sphere()).applyMatrix4(matrix);
    const [inverse, local, frame] = [matrix.clone().invert(), new Vector3(), createFrame()];
    const toLocal = (point: ReadonlyVector): Vector3 => local.copy(point).applyMatrix4(inverse);
    const scale = matrix.getMaxScaleOnAxis();
    const enters = (station: Station): boolean => {
      if (grown.distanceToPoint(toLocal(station.position)) * scale > spanOf(station)) return false;
      const [right, left] = [-usedMetres(station, -1), usedMetres(station, 1)];
      const columns = Math.ceil((left - right) / SAMPLE_METRES);
      const top = station.flight
        ? FLIGHT_HEIGHT_METRES + CAMERA_METRES.flying
        : CAMERA_METRES.driving;
      const rows = Math.ceil(top / 2);
      for (let column = 0; column <= columns; column++) {
        const { position, up } = frameAcross(frame, station, lerp(right, left, column / columns));
        for (let row = 0; row <= rows; row++) {
          if (grown.containsPoint(toLocal(position))) return true;
          addScaled(position, position, up, top / rows);
        }
      }
      return false;
    };
    return !this.#grid.near(center, radius + this.#spanMetres).some(enters);
  }
}

/** Says whether there is room for a box, once it is moved by a matrix. */
export type Clearance = Pick<KeepOut, 'isClear'>;

/** No part of the space that a station keeps clear is further than this from its middle. */
function spanOf(station: Station): number {
  const reach = widestReach(station);
  return reach + FLIGHT_HEIGHT_METRES + CAMERA_METRES.flying;
}

export function boundsOf(geometry: BufferGeometry): Box3 {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return geometry.boundingBox ?? new Box3();
}
