// Finds the way over a level's ground from one place to the next.
import { addScaled, distance, greatest, mix, type Vector, vector } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import { flood, spotNear } from '../world/index.ts';
import type { Survey } from './survey.ts';

/** A way keeps to the middle of a road, but is content with this much room on open ground. */
const AMPLE_METRES = 14;
const OFF_ROAD_PRICE = 12;
const SNAP_METRES = 6;
const BRINK_METRES = 6;
/** A way between two knots that costs over this many times their distance leads round, and not across. */
const MOST_DETOUR = 150;
/** A later leg keeps this far from the earlier ones, so that a circuit does not come back the way it went. */
const KEEP_APART_METRES = 18;
const USED_PRICE = 25;

/** A place on a way. Over a jump it is in the air, and is on no spot. */
export interface Step {
  readonly place: Vector;
  readonly spot: number;
}

const forRoom = (metres: number): number =>
  Math.min(60, (AMPLE_METRES / Math.min(AMPLE_METRES, metres)) ** 1.5);

function priceOn({ isRoad, roadMetres, roomMetres }: Survey): (spot: number) => number {
  return (spot) =>
    isRoad(spot) ? forRoom(roadMetres[spot]) : OFF_ROAD_PRICE * forRoom(roomMetres[spot]);
}

/** Lists the steps from the first spot up to the last, which it leaves out. */
function wayBetween(
  { grid }: Survey,
  from: number,
  to: number,
  price: (spot: number) => number,
  mostCost: number,
): Step[] | undefined {
  const { costs, previous } = flood(grid, [to], { price, mostCost, until: from });
  if (costs[from] === Infinity) return undefined;
  const steps: Step[] = [];
  for (let spot = from; spot !== to; spot = previous[spot])
    steps.push({ place: grid.spots[spot], spot });
  return steps;
}

/** The middle of the brink that is nearest to `beyond`, of the road that can be driven to from a spot. */
function brinkOf({ grid, isRoad }: Survey, spot: number, beyond: Vector): number {
  const { spots } = grid;
  const price = (each: number): number => (isRoad(each) ? 1 : Infinity);
  const { costs } = flood(grid, [spot], { price, mostCost: distance(spots[spot], beyond) });
  const reached = [...costs.keys()].filter((each) => costs[each] < Infinity);
  const metresOff = (each: number): number => distance(spots[each], beyond);
  const leastMetres = metresOff(greatest(reached, (each) => -metresOff(each)) as number);
  const brink = reached.filter((each) => metresOff(each) < leastMetres + BRINK_METRES);
  const middle = brink.reduce(
    (sum, each) => addScaled(sum, sum, spots[each], 1 / brink.length),
    vector(),
  );
  return greatest(brink, (each) => -distance(spots[each], middle)) as number;
}

function straight(from: Vector, to: Vector): Step[] {
  const count = Math.ceil(distance(from, to));
  return Array.from({ length: count }, (_, step) => ({
    place: mix(vector(), from, to, step / count),
    spot: -1,
  }));
}

/** Keeps to the ground as far as it goes, so that the way runs up a ramp and not through it. */
function jump(ground: Survey, from: number, to: number): Step[] {
  const { spots } = ground.grid;
  const [lip, landing] = [brinkOf(ground, from, spots[to]), brinkOf(ground, to, spots[from])];
  const drive = (start: number, end: number): Step[] =>
    wayBetween(ground, start, end, priceOn(ground), Infinity) ?? [];
  const isOverlap = distance(spots[from], spots[lip]) > distance(spots[from], spots[landing]);
  if (isOverlap) return straight(spots[from], spots[to]);
  return [...drive(from, lip), ...straight(spots[lip], spots[landing]), ...drive(landing, to)];
}

/** Joins places that are close together. Where no ground joins two of them, the way jumps. */
export function wayThrough(ground: Survey, places: readonly Vector[], isLoop: boolean): Step[] {
  const { grid } = ground;
  const price = priceOn(ground);
  const spots = places.map((place) => spotNear(grid, place, SNAP_METRES));
  const steps = places.slice(0, isLoop ? undefined : -1).flatMap((place, index) => {
    const next = (index + 1) % places.length;
    const metres = distance(place, places[next]);
    const [from, to] = [spots[index], spots[next]];
    if (from < 0 || to < 0) return straight(place, places[next]);
    const way = wayBetween(ground, from, to, price, MOST_DETOUR * (metres + SNAP_METRES));
    const isDirect = way && way.length * grid.cellMetres < 2.5 * metres + 80;
    return isDirect ? way : jump(ground, from, to);
  });
  return isLoop
    ? steps
    : [...steps, { place: places[places.length - 1], spot: spots[spots.length - 1] }];
}

/** Joins places that the maker has picked, however far apart. */
export function wayVia(ground: Survey, via: readonly Vector[], isLoop: boolean): Step[] {
  const { grid, roomMetres } = ground;
  const spots = via.map((place, index) => {
    const spot = spotNear(
      grid,
      place,
      SNAP_METRES + grid.cellMetres,
      (each) => roomMetres[each] > grid.cellMetres,
    );
    if (spot >= 0) return spot;
    throw new InputError(
      `point ${index + 1} of the course is not on ground that a kart can drive on; move it`,
    );
  });
  const plainPrice = priceOn(ground);
  let steps: Step[] = [];
  for (const [index, from] of spots.slice(0, isLoop ? undefined : -1).entries()) {
    const next = (index + 1) % spots.length;
    // The way must leave each point that it came to, so the ends of the earlier legs stay free.
    const isFree = ({ place }: Step): boolean =>
      [from, spots[next]].some((end) => distance(place, grid.spots[end]) < 1.5 * KEEP_APART_METRES);
    const used = steps.filter((step) => !isFree(step)).map(({ spot }) => spot);
    const { costs } = flood(grid, used, { mostCost: KEEP_APART_METRES });
    const price = (spot: number): number =>
      plainPrice(spot) * (costs[spot] < Infinity ? USED_PRICE : 1);
    const way = wayBetween(ground, from, spots[next], price, Infinity);
    if (!way) {
      throw new InputError(
        `no ground that a kart can drive on leads from point ${index + 1} of the course to point ${next + 1}; ` +
          'move one of them, or make what is in the way scenery',
      );
    }
    steps = [...steps, ...way];
  }
  const last = spots[spots.length - 1];
  return isLoop ? steps : [...steps, { place: grid.spots[last], spot: last }];
}
