// Moves a maker's work from one import of a level to the next, when its scale or its course has changed.
import { scale, vector } from '../../base/math/index.ts';
import {
  buildRoutes,
  nearestOf,
  type Route,
  type TrackDefinition,
  type Triple,
} from '../track/index.ts';
import { stationAt } from '../world/index.ts';
import { roundedTriple } from './centre-line.ts';

const PLACE_KEYS = ['position', 'min', 'max'];
const LIST_KEYS = ['points', 'via', 'outline'];
const DISTANCE_KEYS = ['atMetres', 'fromMetres', 'toMetres'];

const isTriple = (value: unknown): value is Triple =>
  Array.isArray(value) && typeof value[0] === 'number';

/** Scales every place in a track. Props, pads and the like keep their own sizes, since karts do. */
export function rescaled(track: TrackDefinition, factor: number): TrackDefinition {
  const scaled = (place: Triple): Triple =>
    roundedTriple(scale(vector(), vector(...place), factor));
  return JSON.parse(JSON.stringify(track), (key, value) => {
    // The digests of the last import have these keys too.
    if (!Array.isArray(value)) return value;
    if (PLACE_KEYS.includes(key)) return scaled(value as Triple);
    return LIST_KEYS.includes(key)
      ? value.map((each: unknown) => (isTriple(each) ? scaled(each) : each))
      : value;
  });
}

const mainOf = (track: TrackDefinition): Route | undefined =>
  track.points.length > 0 ? buildRoutes({ ...track, features: [], branches: [] })[0] : undefined;

type AlongRoad = Pick<TrackDefinition, 'features' | 'propRows' | 'branches' | 'areas'>;

/** Gives what lay along the earlier course the distances of the same places on the later one. */
export function movedAlong(
  work: TrackDefinition,
  later: TrackDefinition,
  factor: number,
): Partial<AlongRoad> {
  const [from, to] = [mainOf(work), mainOf(later)];
  if (!from || !to) return {};
  const moved = (metres: number): number => {
    const place = scale(vector(), stationAt(from, metres).position, factor);
    return Math.floor(nearestOf(to.stations, place)?.metres ?? 0);
  };
  const isTurnedRound = (item: object): boolean => {
    const { fromMetres, toMetres } = item as Record<string, number>;
    const span = (a: number, b: number, route: Route): number =>
      (b - a + route.lengthMetres) % route.lengthMetres;
    const middle = moved(fromMetres + span(fromMetres, toMetres, from) / 2);
    return span(moved(fromMetres), middle, to) > span(moved(fromMetres), moved(toMetres), to);
  };
  const move = <Item extends object>(item: Item): Item => {
    const entries = Object.entries(item).map(([key, value]) => [
      key,
      DISTANCE_KEYS.includes(key) ? moved(value) : value,
    ]);
    const result = Object.fromEntries(entries);
    if ('fromMetres' in item && isTurnedRound(item))
      [result.fromMetres, result.toMetres] = [result.toMetres, result.fromMetres];
    return result;
  };
  const scaled = rescaled(work, factor);
  return {
    features: work.features.map(move),
    propRows: work.propRows.map(move),
    branches: scaled.branches.map(move),
    areas: scaled.areas.map((area) => ({
      ...move(area),
      outline: area.outline.map((part) => (isTriple(part) ? part : move(part))),
    })),
  };
}
