import {
  addScaled,
  along,
  atan2,
  clamp,
  copy,
  cos,
  cross,
  lerp,
  mix,
  type ReadonlyVector,
  scale,
  sin,
  subtract,
  wrap,
} from '../../base/math/index.ts';
import { type Frame, squareUp } from './frame.ts';
import type { GroundSurface } from './surfaces.ts';

/** What a kart meets at the side of a road. */
export type Edge = 'wall' | 'open';

export interface Side {
  edge: Edge;
  vergeMetres: number;
}

/** One cross-section of a road. Its surface and edges apply as far as the next station. */
export interface Station extends Frame {
  readonly route: number;
  readonly index: number;
  readonly metres: number;
  /**
   * The distance round the lap that this station counts as. On a branch it may exceed the lap's
   * length.
   */
  lapMetres: number;
  readonly halfWidthMetres: number;
  /** How the road curls from side to side, in radians per metre; positive is a hump. */
  readonly bend: number;
  readonly leftSide: Side;
  readonly rightSide: Side;
  surface: GroundSurface;
  /** False over a gap, and along a flight path. */
  solid: boolean;
  flight: boolean;
  /** The direction that the last gravity trigger set, or none where gravity follows the surface. */
  gravity: ReadonlyVector | undefined;
  /** The name of this part of the track. */
  section: string | undefined;
}

/** A line through the world with a width, such as a road or the way that a flier goes. */
export interface Path {
  readonly index: number;
  readonly closed: boolean;
  readonly lengthMetres: number;
  readonly spacingMetres: number;
  /** The stations are evenly spaced. On a loop the last one repeats the first. */
  readonly stations: readonly Station[];
}

/** A position measured along and across a path. `route` is the index of that path. */
export interface Location {
  route: number;
  station: number;
  metres: number;
  leftMetres: number;
  heightMetres: number;
}

/** A flier is carried this far above its path, which starts and ends at road level. */
export const FLIGHT_HEIGHT_METRES = 1.5;

/** A cross-section that bends less than this is treated as a straight line. */
const MIN_BEND = 1e-5;
const MAX_STATIONS_WALKED = 24;

export function createLocation(route = 0, station = 0): Location {
  return { route, station, metres: 0, leftMetres: 0, heightMetres: 0 };
}

export function copyLocation(out: Location, source: Location): void {
  out.route = source.route;
  out.station = source.station;
  out.metres = source.metres;
  out.leftMetres = source.leftMetres;
  out.heightMetres = source.heightMetres;
}

/**
 * Brings any distance onto the route. It wraps round on a loop, and stops at the ends of a branch.
 */
export function onRoute(route: Path, metres: number): number {
  const { closed, lengthMetres } = route;
  return closed ? wrap(metres, lengthMetres) : Math.min(Math.max(metres, 0), lengthMetres);
}

/** The station at or before a distance. It always has another after it. */
export function stationAt(route: Path, metres: number): Station {
  const index = Math.floor(onRoute(route, metres) / route.spacingMetres);
  return route.stations[Math.min(index, route.stations.length - 2)];
}

/** How far round the lap a distance along this route counts as. */
export function lapMetresAt(route: Path, metres: number): number {
  if (route.closed) return metres;
  const from = stationAt(route, metres);
  const share = (metres - from.metres) / route.spacingMetres;
  return lerp(from.lapMetres, route.stations[from.index + 1].lapMetres, share);
}

export function isGap(station: Station): boolean {
  return !station.solid && !station.flight;
}

export function sideOf(station: Station, leftMetres: number): Side {
  return leftMetres > 0 ? station.leftSide : station.rightSide;
}

/**
 * The distance from the centre line to the outside of the verge, on the side that `leftMetres` is
 * on.
 */
export function reachMetres(station: Station, leftMetres: number): number {
  return station.halfWidthMetres + sideOf(station, leftMetres).vergeMetres;
}

/** The reach of whichever side has the wider verge. */
export function widestReach(station: Station): number {
  return Math.max(reachMetres(station, 1), reachMetres(station, -1));
}

/** Whether a location is on its road or verge, and not beside it, over a gap or past an end. */
export function isOnRoad(route: Path, location: Location, toleranceMetres: number): boolean {
  const station = route.stations[location.station];
  return (
    station.solid &&
    (route.closed || (location.metres > 0 && location.metres < route.lengthMetres - 1e-6)) &&
    Math.abs(location.leftMetres) < reachMetres(station, location.leftMetres) &&
    Math.abs(location.heightMetres) < toleranceMetres
  );
}

/** Moves a frame on the centre line across the road, following its bend. */
function slideAcross(frame: Frame, bend: number, leftMetres: number): Frame {
  const { position, forward, up, left } = frame;
  if (Math.abs(bend) < MIN_BEND) {
    addScaled(position, position, left, leftMetres);
    return frame;
  }
  const sine = sin(leftMetres * bend);
  const cosine = cos(leftMetres * bend);
  addScaled(position, position, left, sine / bend);
  addScaled(position, position, up, (cosine - 1) / bend);
  addScaled(up, scale(up, up, cosine), left, sine);
  cross(left, up, forward);
  return frame;
}

/** The road's surface beside a station. */
export function frameAcross(out: Frame, station: Station, leftMetres: number): Frame {
  copy(out.position, station.position);
  copy(out.forward, station.forward);
  copy(out.up, station.up);
  copy(out.left, station.left);
  return slideAcross(out, station.bend, leftMetres);
}

/** The road's surface under a location. */
export function frameOf(out: Frame, route: Path, location: Location): Frame {
  const from = route.stations[location.station];
  const to = route.stations[location.station + 1];
  const share = (location.metres - from.metres) / route.spacingMetres;
  mix(out.position, from.position, to.position, share);
  // The position curves as the road does, so that whatever follows it feels no corner at a station.
  subtract(out.left, from.forward, to.forward);
  addScaled(out.position, out.position, out.left, (route.spacingMetres * share * (1 - share)) / 2);
  mix(out.forward, from.forward, to.forward, share);
  mix(out.up, from.up, to.up, share);
  return slideAcross(squareUp(out), lerp(from.bend, to.bend, share), location.leftMetres);
}

const spot = createLocation();

/** The road's surface at any distance along and across it. */
export function frameAt(out: Frame, route: Path, metres: number, leftMetres: number): Frame {
  spot.metres = onRoute(route, metres);
  spot.station = stationAt(route, metres).index;
  spot.leftMetres = leftMetres;
  return frameOf(out, route, spot);
}

/**
 * Updates a location for a point by walking along the route from where it last was. Walking,
 * unlike searching, cannot leap to the other road at a crossing or to the far face of this one.
 */
export function locate(location: Location, route: Path, point: ReadonlyVector): Location {
  const { stations } = route;
  const last = stations.length - 2;
  let index = Math.min(location.station, last);
  let pastStart = 0;
  let pastEnd = 0;
  for (let step = 0; ; step++) {
    pastStart = along(point, stations[index].position, stations[index].forward);
    pastEnd = along(point, stations[index + 1].position, stations[index + 1].forward);
    if (step === MAX_STATIONS_WALKED) break;
    if (pastStart < 0 && (index > 0 || route.closed)) index = index > 0 ? index - 1 : last;
    else if (pastEnd >= 0 && (index < last || route.closed)) index = index < last ? index + 1 : 0;
    else break;
  }
  const from = stations[index];
  const to = stations[index + 1];
  const share = pastStart > pastEnd ? clamp(pastStart / (pastStart - pastEnd), 0, 1) : 0;
  const left = lerp(
    along(point, from.position, from.left),
    along(point, to.position, to.left),
    share,
  );
  const up = lerp(along(point, from.position, from.up), along(point, to.position, to.up), share);
  const bend = lerp(from.bend, to.bend, share);
  location.route = route.index;
  location.station = index;
  location.metres = from.metres + share * route.spacingMetres;
  if (Math.abs(bend) < MIN_BEND) {
    location.leftMetres = left;
    location.heightMetres = up;
  } else {
    const x = left * bend;
    const y = up * bend + 1;
    location.leftMetres = atan2(x, y) / bend;
    location.heightMetres = (Math.sqrt(x * x + y * y) - 1) / bend;
  }
  return location;
}
