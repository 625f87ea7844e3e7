// An arena has no road for a camera to follow, so it gets a tour: a way across it that a kart could drive.
import { addScaled, distance, greatest, type Vector, vector } from '../../base/math/index.ts';
import type { Navigation, Route, Track } from '../track/index.ts';
import { flood, spotNear } from '../world/index.ts';
import { guideRoute } from './guide-route.ts';

const SEARCH_METRES = 8;
const HALF_WIDTH_METRES = 5;
/** A tour keeps this far from walls and drops where it can. */
const WANTED_ROOM_METRES = 9;
/** Each place is averaged with those within this distance, which takes the grid's steps out. */
const SMOOTHING_METRES = 9;
const LEAST_METRES = 60;

const tours = new WeakMap<Track, Route>();

function smoothed(places: readonly Vector[], most: number): Vector[] {
  return places.map((_, at) => {
    const reach = Math.min(most, at, places.length - 1 - at);
    const mean = vector();
    for (const place of places.slice(at - reach, at + reach + 1))
      addScaled(mean, mean, place, 1 / (2 * reach + 1));
    return mean;
  });
}

/** From the start to the furthest spawn, box or find or, if all are near, to the furthest open ground. */
function wayAcross({ grid, roomMetres, sights }: Navigation, start: Vector): Vector[] {
  const first = spotNear(grid, start, SEARCH_METRES);
  if (first < 0) return [];
  const price = (spot: number): number => 1 + Math.max(0, WANTED_ROOM_METRES - roomMetres[spot]);
  const { costs, previous } = flood(grid, [first], { price });
  const metresTo = (spot: number): number =>
    Number.isFinite(costs[spot]) ? distance(grid.spots[spot], start) : -Infinity;
  const sightSpots = sights.map((sight) => spotNear(grid, sight, SEARCH_METRES));
  const sight = greatest(sightSpots, metresTo) ?? first;
  const goal =
    metresTo(sight) >= LEAST_METRES
      ? sight
      : greatest(grid.spots.keys(), (spot) => metresTo(spot) - 2 * price(spot));
  const places: Vector[] = [];
  for (let spot = goal ?? -1; spot >= 0; spot = previous[spot]) places.push(grid.spots[spot]);
  return smoothed(places.reverse(), Math.round(SMOOTHING_METRES / grid.cellMetres));
}

/** Where an arena has no room for a tour, it leads straight ahead from the start. */
export function tourOf(track: Track, navigation: Navigation): Route {
  const known = tours.get(track);
  if (known) return known;
  const { position, forward } = track.world.start;
  const way = wayAcross(navigation, position);
  const corners =
    way.length > 1 ? way : [position, addScaled(vector(), position, forward, LEAST_METRES)];
  const tour = guideRoute(corners, { index: 0, closed: false, halfWidthMetres: HALF_WIDTH_METRES });
  tours.set(track, tour);
  return tour;
}
