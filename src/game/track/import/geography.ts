import { cos, median, RADIANS_PER_DEGREE, sin, sumOf } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { directionOf, gapBetween, type Place } from './line.ts';
import type { SourcePoint } from './source.ts';

/** The WGS 84 ellipsoid, which GeoJSON and GPX both use. */
const EQUATOR_RADIUS_METRES = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669437999014;

/** No degree of latitude is shorter, so this rules out far points before they are measured. */
export const LEAST_METRES_PER_DEGREE_NORTH = 110_000;

export function checkDegrees({ east, north }: SourcePoint, lineOf: () => number): void {
  if (Math.abs(north) <= 90 && Math.abs(east) <= 360) return;
  throw new InputError(
    `longitude ${east}, latitude ${north} is not on the globe; check their order, and give degrees`,
    { line: lineOf() },
  );
}

/** Distances from the Earth's axis and from the plane of the equator. */
function meridianPlace(latitude: number): { outward: number; polar: number } {
  const sine = sin(latitude);
  const radius = EQUATOR_RADIUS_METRES / Math.sqrt(1 - ECCENTRICITY_SQUARED * sine * sine);
  return { outward: radius * cos(latitude), polar: radius * (1 - ECCENTRICITY_SQUARED) * sine };
}

/** Degrees to metres on the plane that touches the globe in the middle of the points. */
export function project(points: readonly SourcePoint[]): SourcePoint[] {
  const longitude = median(points.map((point) => point.east)) * RADIANS_PER_DEGREE;
  const latitude = median(points.map((point) => point.north)) * RADIANS_PER_DEGREE;
  const origin = meridianPlace(latitude);
  return points.map((point) => {
    const { outward, polar } = meridianPlace(point.north * RADIANS_PER_DEGREE);
    const turn = point.east * RADIANS_PER_DEGREE - longitude;
    const north =
      (polar - origin.polar) * cos(latitude) -
      (outward * cos(turn) - origin.outward) * sin(latitude);
    return { ...point, east: outward * sin(turn), north };
  });
}

/** From one point on the globe to a near one, in metres. */
export function offsetBetween(from: Place, to: Place): Place {
  const latitude = ((from.north + to.north) / 2) * RADIANS_PER_DEGREE;
  const flattening = 1 - ECCENTRICITY_SQUARED * sin(latitude) * sin(latitude);
  const metresPerDegree = (EQUATOR_RADIUS_METRES * RADIANS_PER_DEGREE) / Math.sqrt(flattening);
  const eastDegrees = to.east - from.east;
  return {
    east: (eastDegrees - 360 * Math.round(eastDegrees / 360)) * metresPerDegree * cos(latitude),
    north: ((to.north - from.north) * metresPerDegree * (1 - ECCENTRICITY_SQUARED)) / flattening,
  };
}

const ORIGIN: Place = { east: 0, north: 0 };

/** Between two near points on the globe. */
export const metresApart = (from: Place, to: Place): number =>
  gapBetween(ORIGIN, offsetBetween(from, to));

export const bearingBetween = (from: Place, to: Place): Place =>
  directionOf(ORIGIN, offsetBetween(from, to));

/** The length of a line on the globe. */
export const metresAlong = (points: readonly Place[]): number =>
  sumOf(points.slice(1), (point, index) => metresApart(points[index], point));

/** As a map's search box takes it. */
export const describePlace = ({ east, north }: Place): string =>
  `${north.toFixed(5)}, ${east.toFixed(5)}`;
