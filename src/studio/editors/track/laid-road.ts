// Stretches of road that a tool lays point by point: a wall ride, an underside and a flight.
import {
  cross,
  dot,
  lerp,
  RADIANS_PER_DEGREE,
  vector,
  wrap,
  wrapSigned,
} from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { measureLap, type Route, type TrackFile } from '../../../game/track/index.ts';
import { reachMetres, stationAt } from '../../../game/world/index.ts';
import { type Point, positionOf, reshape, tenths } from './shaping.ts';

export type LaidKind = 'wall ride' | 'underside' | 'flight';

/** One point of a stretch. */
interface Step {
  /** How far along the stretch it is, from 0 to 1. */
  readonly share: number;
  /** How far it is rolled beyond the road's own banking, from 0 to 360 whichever way it turns. */
  readonly degrees: number;
}

export interface LaidShape {
  readonly kind: LaidKind;
  readonly steps: readonly Step[];
}

/** A stretch as it is found in a file, between two of the main road's points. */
export interface LaidRoad extends LaidShape {
  readonly firstPoint: number;
  /** 1 if its rolls are positive in the file, and -1 if negative. */
  readonly side: number;
}

export const STEP_METRES = 20;
const FLIGHT_LIFT_METRES = [0, 2, 7, 11, 11, 7, 2, 0];
const ROLLS_DEGREES: Readonly<Record<LaidKind, readonly number[]>> = {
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
const LAID = { mostStepMetres: 35, leastMiddleDegrees: 45, leastFlightRiseMetres: 4 };
/** A point whose roll is this near to the tool's differs from it by the road's banking. */
const MOST_BANK_DEGREES = 25;

export const laidMetres = (kind: LaidKind): number =>
  (ROLLS_DEGREES[kind].length - 1) * STEP_METRES;

/** As the tool lays it. */
export function usualShape(kind: LaidKind): LaidShape {
  const rolls = ROLLS_DEGREES[kind];
  return {
    kind,
    steps: rolls.map((degrees, index) => ({ share: index / (rolls.length - 1), degrees })),
  };
}

/** How far a point is raised: a flight into the air, and a rolled road clear of the ground. */
function liftMetres(kind: LaidKind, { share, degrees }: Step, halfMetres: number): number {
  const radians = degrees * RADIANS_PER_DEGREE;
  if (kind === 'wall ride') return halfMetres * Math.sin(radians);
  if (kind === 'underside') return (halfMetres + HEADROOM_METRES) * Math.sin(radians / 2);
  const at = share * (FLIGHT_LIFT_METRES.length - 1);
  return lerp(FLIGHT_LIFT_METRES[Math.floor(at)], FLIGHT_LIFT_METRES[Math.ceil(at)], at % 1);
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

/** The road's banking or twist. Between points it turns the short way. */
function rollAt({ points, twoFaced }: TrackFile, route: Route, metres: number): number {
  const index = route.pointMetres.slice(0, points.length).findLastIndex((at) => at <= metres);
  const from = points[index].rollDegrees ?? 0;
  const to = points[index + 1] ?? {
    rollDegrees: (points[0].rollDegrees ?? 0) + (twoFaced ? 180 : 0),
  };
  const [fromMetres, toMetres = route.lengthMetres] = route.pointMetres.slice(index);
  return (
    from +
    (wrapSigned((to.rollDegrees ?? 0) - from, 360) * (metres - fromMetres)) /
      (toMetres - fromMetres)
  );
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
  { kind, steps }: LaidShape,
): [fromMetres: number, toMetres: number] {
  const lengthMetres = laidMetres(kind);
  checkRoom(file, route, metres, lengthMetres);
  const [start, end] = [stationAt(route, metres), stationAt(route, metres + lengthMetres)];
  const turnsLeft = dot(cross(vector(), start.forward, end.forward), start.up) > 0;
  const side = turnsLeft ? -1 : 1;
  const hasOwnWidths = file.points.some(({ widthMetres }) => widthMetres !== undefined);
  const laid = steps.map((step): Point => {
    const atMetres = metres + step.share * lengthMetres;
    const { position, halfWidthMetres } = stationAt(route, atMetres);
    const y = position.y + liftMetres(kind, step, reachMetres(start, -side));
    const point: Point = { position: positionOf({ ...position, y }) };
    if (hasOwnWidths) point.widthMetres = tenths(2 * halfWidthMetres);
    setRoll(point, rollAt(file, route, atMetres) + step.degrees * side);
    return point;
  });
  const count = (before: number): number =>
    route.pointMetres.slice(0, file.points.length).filter((at) => at < before).length;
  const first = Math.max(1, count(metres - STEP_METRES));
  reshape(file, (points) =>
    points.splice(first, count(metres + lengthMetres + STEP_METRES) - first, ...laid),
  );
  const { pointMetres } = measureLap(file.points, file.kind);
  // The road before it shifts a little. Where that is all, the distance that was asked for stays.
  const isAsAsked = Math.abs(pointMetres[first] - metres) < ON_POINT_METRES / 2;
  const fromMetres = isAsAsked ? metres : Math.round(pointMetres[first]);
  return [fromMetres, Math.round(pointMetres[first + laid.length - 1])];
}

/** The nearest point that a feature at this distance stands on, or -1. */
function pointAt(pointMetres: readonly number[], metres: number): number {
  const gaps = pointMetres.map((at) => Math.abs(at - metres));
  return gaps.indexOf(gaps.reduce((least, gap) => Math.min(least, gap), ON_POINT_METRES));
}

/** The stretch that a tool laid between these distances, if one did. The file has no mark for it. */
export function findLaidRoad(
  file: TrackFile,
  pointMetres: readonly number[],
  [fromMetres, toMetres]: readonly [number, number],
  isFlight: boolean,
): LaidRoad | undefined {
  const [firstPoint, lastPoint] = [fromMetres, toMetres].map((metres) =>
    pointAt(pointMetres, metres),
  );
  if (firstPoint < 0 || lastPoint - firstPoint < 3) return undefined;
  if ((toMetres - fromMetres) / (lastPoint - firstPoint) > LAID.mostStepMetres) return undefined;
  const points = file.points.slice(firstPoint, lastPoint + 1);
  const [from, to] = [pointMetres[firstPoint], pointMetres[lastPoint]];
  const shares = points.map((_, index) => (pointMetres[firstPoint + index] - from) / (to - from));
  // Against a road that rolls evenly from one end to the other.
  const [firstRoll, lastRoll] = [points[0].rollDegrees ?? 0, points.at(-1)?.rollDegrees ?? 0];
  const turns = points.map(({ rollDegrees = 0 }, index) =>
    wrapSigned(
      rollDegrees - firstRoll - wrapSigned(lastRoll - firstRoll, 360) * shares[index],
      360,
    ),
  );
  const turnAt = (share: number): number => turns[shares.findIndex((each) => each >= share)];
  const heights = points.map(({ position }) => position[1]);
  const riseMetres = Math.max(...heights) - (heights[0] + heights[heights.length - 1]) / 2;
  const middleDegrees = Math.abs(turnAt(0.45));
  if (isFlight ? riseMetres < LAID.leastFlightRiseMetres : middleDegrees < LAID.leastMiddleDegrees)
    return undefined;
  const rolledKind = middleDegrees > 135 ? 'underside' : 'wall ride';
  const [kind, side] = [isFlight ? 'flight' : rolledKind, turnAt(0.15) < 0 ? -1 : 1] as const;
  const usual = usualShape(kind).steps;
  const steps = turns.map((turn, index): Step => {
    const degrees = wrap(Math.round(turn * side), 360);
    if (usual.length !== turns.length) return { share: shares[index], degrees };
    const isUsual = Math.abs(wrapSigned(degrees - usual[index].degrees, 360)) <= MOST_BANK_DEGREES;
    return isUsual ? usual[index] : { ...usual[index], degrees };
  });
  return { kind, steps, firstPoint, side };
}

/** Takes the lift and the roll out of a stretch again. Its points stay, and hold the road's line. */
export function flattenRoad(file: TrackFile, route: Route, laid: LaidRoad): void {
  const { kind, steps, firstPoint, side } = laid;
  const halfMetres = reachMetres(stationAt(route, route.pointMetres[firstPoint]), -side);
  reshape(file, (points) => {
    for (const [index, step] of steps.entries()) {
      const point = points[firstPoint + index];
      point.position[1] = tenths(point.position[1] - liftMetres(kind, step, halfMetres));
      const degrees = (point.rollDegrees ?? 0) - step.degrees * side;
      setRoll(point, file.twoFaced ? degrees : wrapSigned(degrees, 360));
    }
  });
}
