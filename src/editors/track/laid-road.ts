// Stretches of road that a tool lays point by point: a wall ride, an underside and a flight.
import {
  cross,
  dot,
  lerp,
  RADIANS_PER_DEGREE,
  vector,
  wrap,
  wrapSigned,
} from '../../math/index.ts';
import { InputError } from '../../text/index.ts';
import {
  measureLap,
  type Route,
  reachMetres,
  stationAt,
  type TrackFile,
} from '../../track/index.ts';
import { type Point, positionOf, reshape, tenths } from './shaping.ts';

export type LaidKind = 'wall ride' | 'underside' | 'flight';

/** A stretch as it is found in a file, between two of the main road's points. */
export interface LaidRoad {
  readonly kind: LaidKind;
  readonly firstPoint: number;
  /** For each point, how far it is rolled from the plain road, from 0 to 360 whichever way. */
  readonly rollsDegrees: readonly number[];
  /** 1 if its rolls are positive in the file, and -1 if negative. */
  readonly side: number;
}

export const STEP_METRES = 20;
const FLIGHT_LIFT_METRES = [0, 2, 7, 11, 11, 7, 2, 0];
export const ROLLS_DEGREES: Readonly<Record<LaidKind, readonly number[]>> = {
  'wall ride': [0, 15, 45, 75, 90, 90, 75, 45, 15, 0],
  underside: [0, 15, 55, 110, 160, 180, 180, 180, 200, 250, 305, 345, 0],
  flight: FLIGHT_LIFT_METRES.map(() => 0),
};
/** The start line, and the grid behind it. */
const CLEAR_METRES = { after: 20, before: 55 };
/** Below an upturned road, for the karts and the camera. */
const HEADROOM_METRES = 6;
/** A feature this near to a point counts as standing on it, since distances are rounded at each edit. */
const ON_POINT_METRES = 6;
/** A road that was written by hand has its points further apart, or does not roll or rise this far. */
const LAID = {
  mostStepMetres: 35,
  leastRollDegrees: 5,
  leastPeakDegrees: 45,
  leastFlightRiseMetres: 4,
};

export const laidMetres = (rollsDegrees: readonly number[]): number =>
  (rollsDegrees.length - 1) * STEP_METRES;

/** How far each point is raised: a flight into the air, and a rolled road clear of the ground. */
function liftsMetres(
  { kind, rollsDegrees }: Omit<LaidRoad, 'firstPoint'>,
  halfMetres: number,
): number[] {
  return rollsDegrees.map((degrees, index) => {
    const radians = degrees * RADIANS_PER_DEGREE;
    if (kind === 'wall ride') return halfMetres * Math.sin(radians);
    if (kind === 'underside') return (halfMetres + HEADROOM_METRES) * Math.sin(radians / 2);
    const at = (index / (rollsDegrees.length - 1)) * (FLIGHT_LIFT_METRES.length - 1);
    return lerp(FLIGHT_LIFT_METRES[Math.floor(at)], FLIGHT_LIFT_METRES[Math.ceil(at)], at % 1);
  });
}

export function checkRoom(
  file: TrackFile,
  route: Route,
  metres: number,
  lengthMetres: number,
): void {
  const lapMetres = route.lengthMetres / (file.twoFaced ? 2 : 1);
  if (route.index !== 0) throw new InputError('this goes on the main road');
  if (metres < CLEAR_METRES.after || metres + lengthMetres > lapMetres - CLEAR_METRES.before)
    throw new InputError(`this takes ${lengthMetres} m of road, clear of the start`);
}

/** Only a two-faced road is twisted. Any other's banking gives way to the stretch's own roll. */
function twistAt(file: TrackFile, route: Route, metres: number): number {
  if (!file.twoFaced) return 0;
  const next = route.pointMetres.slice(0, file.points.length).findIndex((at) => at > metres);
  const rollOf = (index: number): number => file.points.at(index)?.rollDegrees ?? 0;
  if (next < 0) return rollOf(-1);
  const [from, to] = [route.pointMetres[next - 1], route.pointMetres[next]];
  return lerp(rollOf(next - 1), rollOf(next), (metres - from) / (to - from));
}

function setRoll(point: Point, degrees: number): void {
  const rounded = Math.round(degrees) % 360;
  if (rounded === 0) delete point.rollDegrees;
  else point.rollDegrees = rounded;
}

/**
 * Lays points along `route` from `metres` on, in place of those that are there, and rolls them into
 * the bend. Gives the stretch's two ends.
 */
export function layRoad(
  file: TrackFile,
  route: Route,
  metres: number,
  { kind, rollsDegrees }: Pick<LaidRoad, 'kind' | 'rollsDegrees'>,
): [fromMetres: number, toMetres: number] {
  const lengthMetres = laidMetres(rollsDegrees);
  checkRoom(file, route, metres, lengthMetres);
  const [start, end] = [stationAt(route, metres), stationAt(route, metres + lengthMetres)];
  const turnsLeft = dot(cross(vector(), start.forward, end.forward), start.up) > 0;
  const side = turnsLeft ? -1 : 1;
  const lifts = liftsMetres({ kind, rollsDegrees, side }, reachMetres(start, -side));
  const twists = [metres, metres + lengthMetres].map((at) => twistAt(file, route, at));
  const laid = rollsDegrees.map((degrees, step): Point => {
    const { position, halfWidthMetres } = stationAt(route, metres + step * STEP_METRES);
    const point: Point = { position: positionOf({ ...position, y: position.y + lifts[step] }) };
    const hasOwnWidths = file.points.some(({ widthMetres }) => widthMetres !== undefined);
    if (hasOwnWidths) point.widthMetres = tenths(2 * halfWidthMetres);
    setRoll(point, lerp(twists[0], twists[1], step / (rollsDegrees.length - 1)) + degrees * side);
    return point;
  });
  const count = (before: number): number =>
    route.pointMetres.slice(0, file.points.length).filter((at) => at < before).length;
  const first = Math.max(1, count(metres - STEP_METRES));
  reshape(file, (points) =>
    points.splice(first, count(metres + lengthMetres + STEP_METRES) - first, ...laid),
  );
  const { pointMetres } = measureLap(file.points);
  // The road before it shifts a little. Where that is all, the distance that was asked for stays.
  const isAsAsked = Math.abs(pointMetres[first] - metres) < ON_POINT_METRES / 2;
  const fromMetres = isAsAsked ? metres : Math.round(pointMetres[first]);
  return [fromMetres, Math.round(pointMetres[first + laid.length - 1])];
}

/** The plain road's roll at each of these points, which runs evenly from one end's to the other's. */
function twistsOf(points: readonly Point[]): number[] {
  const [from, to] = [points[0].rollDegrees ?? 0, points.at(-1)?.rollDegrees ?? 0];
  return points.map((_, index) => lerp(from, to, index / (points.length - 1)));
}

/** The stretch that a tool laid between these distances, if one did. The file has no mark for it. */
export function findLaidRoad(
  file: TrackFile,
  pointMetres: readonly number[],
  [fromMetres, toMetres]: readonly [number, number],
  isFlight: boolean,
): LaidRoad | undefined {
  const [firstPoint, lastPoint] = [fromMetres, toMetres].map((metres) =>
    pointMetres.findIndex((at) => Math.abs(at - metres) < ON_POINT_METRES),
  );
  if (firstPoint < 0 || lastPoint - firstPoint < 3) return undefined;
  if ((toMetres - fromMetres) / (lastPoint - firstPoint) > LAID.mostStepMetres) return undefined;
  const points = file.points.slice(firstPoint, lastPoint + 1);
  const twists = twistsOf(points);
  const turns = points.map(({ rollDegrees = 0 }, index) => rollDegrees - twists[index]);
  const side = wrapSigned(turns[1], 360) < 0 ? -1 : 1;
  const rollsDegrees = turns.map((degrees) => wrap(Math.round(degrees * side), 360));
  if (isFlight) {
    const heights = points.map(({ position }) => position[1]);
    const riseMetres = Math.max(...heights) - (heights[0] + heights[heights.length - 1]) / 2;
    const isLaid = riseMetres >= LAID.leastFlightRiseMetres;
    return isLaid ? { kind: 'flight', firstPoint, rollsDegrees, side } : undefined;
  }
  if (rollsDegrees.slice(1, -1).some((degrees) => degrees < LAID.leastRollDegrees))
    return undefined;
  const peakDegrees = Math.max(...rollsDegrees);
  if (peakDegrees < LAID.leastPeakDegrees) return undefined;
  return { kind: peakDegrees > 180 ? 'underside' : 'wall ride', firstPoint, rollsDegrees, side };
}

/** Takes the lift and the roll out of a stretch again. Its points stay, and hold the road's line. */
export function flattenRoad(file: TrackFile, route: Route, laid: LaidRoad): void {
  const start = stationAt(route, route.pointMetres[laid.firstPoint]);
  const lifts = liftsMetres(laid, reachMetres(start, -laid.side));
  reshape(file, (all) => {
    const points = all.slice(laid.firstPoint, laid.firstPoint + lifts.length);
    const twists = twistsOf(points);
    for (const [index, point] of points.entries()) {
      point.position[1] = tenths(point.position[1] - lifts[index]);
      setRoll(point, twists[index]);
    }
  });
}
