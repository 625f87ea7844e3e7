import { cos, RADIANS_PER_DEGREE, sin } from '../../math/index.ts';
import { InputError } from '../../text/index.ts';
import { median, type SourcePoint } from './source.ts';

/** The WGS 84 ellipsoid, which GeoJSON and GPX both use. */
const EQUATOR_RADIUS_METRES = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669437999014;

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
