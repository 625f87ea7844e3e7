// Edits to a track's points, which keep its features where they were on the road.
import { clamp, lerp, type ReadonlyVector, wrap } from '../../../base/math/index.ts';
import { InputError, unlessRefused } from '../../../base/text/index.ts';
import {
  measureLap,
  type Route,
  STAGE_END_METRES,
  type TrackFile,
} from '../../../game/track/index.ts';
import { stationAt } from '../../../game/world/index.ts';

export type Point = TrackFile['points'][number];
export type RouteFile = Pick<TrackFile, 'road' | 'points' | 'features'>;
export type FeatureFile = NonNullable<TrackFile['features']>[number];

/** A point this near to a new start line gives way to it. */
const LEAST_POINT_METRES = 3;

export const DISTANCES = ['atMetres', 'fromMetres', 'toMetres'] as const;

export const tenths = (value: number): number => Math.round(value * 10) / 10;
export const positionOf = ({ x, y, z }: ReadonlyVector): Point['position'] => [
  tenths(x),
  tenths(y),
  tenths(z),
];
export const vectorOf = ({ position: [x, y, z] }: Point): ReadonlyVector => ({ x, y, z });

/** Route 0 is the main road. */
export const routeIn = (file: TrackFile, route: number): RouteFile | undefined =>
  route === 0 ? file : file.branches?.[route - 1];

/** Runs `work`, and returns an `InputError` instead of throwing it. */
export function attempt<Result>(work: () => Result): Result | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

export const ifMeasurable = ({
  points,
  kind,
}: TrackFile): ReturnType<typeof measureLap> | undefined =>
  points.length < 2 ? undefined : unlessRefused(() => measureLap(points, kind));

/** Changes each distance along the road that a feature, a branch, an area or a row has. */
export function mapDistances(holder: object, change: (metres: number) => number): void {
  const distances = holder as Partial<Record<(typeof DISTANCES)[number], number>>;
  for (const key of DISTANCES) {
    const metres = distances[key];
    if (metres !== undefined) distances[key] = change(metres);
  }
}

/**
 * Gives an object new contents. It keeps its identity, which `reshape` relies on, and its order of
 * keys.
 */
export function replaceContents(target: object, value: unknown): void {
  for (const key of Object.keys(target))
    if (!(key in Object(value))) Reflect.deleteProperty(target, key);
  Object.assign(target, value);
}

/** Lists all that is placed by its distance along the main road. */
function holdersIn({
  features = [],
  branches = [],
  areas = [],
  propRows = [],
}: TrackFile): object[] {
  const corners = areas.flatMap(({ outline }) => outline);
  return [...features, ...branches, ...areas, ...corners, ...propRows];
}

/**
 * Lets `change` move, add and remove the main road's points, all but removing the first. Every
 * distance then keeps its share of the way between the points on either side that are still there.
 */
export function reshape(file: TrackFile, change: (points: Point[]) => void): void {
  const oldPoints = [...file.points];
  const before = ifMeasurable(file);
  change(file.points);
  const after = ifMeasurable(file);
  if (!before || !after) return;
  const newMetres = new Map(file.points.map((point, index) => [point, after.pointMetres[index]]));
  const knots = oldPoints.flatMap((point, index) =>
    newMetres.has(point) ? [[before.pointMetres[index], newMetres.get(point) as number]] : [],
  );
  knots.push([before.lengthMetres, after.lengthMetres]);
  const moved = (metres: number): number => {
    if (file.kind === 'stage' && metres >= before.lengthMetres - 1)
      return Math.floor(after.lengthMetres);
    // On a two-faced road the distances go round twice.
    const face = Math.floor(metres / before.lengthMetres);
    const along = metres - face * before.lengthMetres;
    const next = knots.findIndex(([old]) => old > along);
    const [[from, newFrom], [to, newTo]] = [knots[next - 1], knots[next]];
    return face * after.lengthMetres + lerp(newFrom, newTo, (along - from) / (to - from));
  };
  for (const holder of holdersIn(file))
    mapDistances(holder, (metres) =>
      Math.abs(moved(metres) - metres) < 0.5 ? metres : Math.floor(moved(metres) + 0.5),
    );
}

/** Opens a circuit into a stage that ends at its last point, or closes a stage. */
export function changeKind(file: TrackFile, kind: 'circuit' | 'stage'): void {
  reshape(file, () => {
    if (kind === 'stage') file.kind = kind;
    else delete file.kind;
  });
}

/** Puts the start line at a distance along the main road. A stage loses the road before it. */
export function moveStart(file: TrackFile, main: Route, lineMetres: number): void {
  const metres = main.closed ? lineMetres : Math.max(0, lineMetres - STAGE_END_METRES);
  const fromStart = (at: number): number =>
    main.closed ? wrap(at - metres, main.lengthMetres) : at - metres;
  const placed = file.points.map((point, index) => ({
    point,
    at: fromStart(main.pointMetres[index]),
  }));
  const like = file.points[placed.findLastIndex((_, index) => main.pointMetres[index] <= metres)];
  const lastMetres = main.closed ? main.lengthMetres - LEAST_POINT_METRES : Infinity;
  const others = placed
    .filter(({ at }) => at > LEAST_POINT_METRES && at < lastMetres)
    .sort((first, second) => first.at - second.at);
  const start = { ...like, position: positionOf(stationAt(main, metres).position) };
  file.points = [start, ...others.map(({ point }) => point)];
  const lengthMetres = Math.floor(ifMeasurable(file)?.lengthMetres ?? main.lengthMetres);
  for (const holder of holdersIn(file))
    mapDistances(holder, (at) => clamp(Math.round(fromStart(at)), 0, lengthMetres));
}

/** A branch's own distances are few, and are left alone. */
export function changePoints(
  file: TrackFile,
  route: number,
  change: (points: Point[]) => void,
): void {
  if (route === 0) reshape(file, change);
  else change(routeIn(file, route)?.points ?? []);
}
