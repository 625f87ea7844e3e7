// Closes an open road into a lap, with a flight from its end back to its start. A way over the
// ground would have to leave out every dead end, and hug the road that it came by.
import {
  addScaled,
  cross,
  distance,
  dot,
  FULL_TURN,
  lerp,
  normalize,
  rotate,
  scale,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import { aim, type CollisionMesh, castRay, createRay, SKY } from '../world/index.ts';
import {
  type CentreLine,
  evenly,
  headingAt,
  SAMPLE_METRES,
  type Sample,
  smoothed,
} from './centre-line.ts';
import { directionOf, lengthOf } from './stretches.ts';

/** This much of each end may be left out, so that a kart can take off before a tunnel or a cliff. */
const TRIMS_METRES = [16, 50, 90, 140, 200];
const TRIM_COST = 2;
const MOST_TRIM_SHARE = 0.3;
const STRAIGHT_METRES = 30;
const RADIUS_METRES = 40;
const STEP_METRES = 6;
const ALIGNED_COSINE = 0.99;
const CRUISE_METRES = 14;
const RAISE_METRES = 4;
const STEEPEST = 0.45;
const WIDTH_METRES = 12;
/** The way is tested along its middle and its sides, this far under and over its line. */
const CLEAR_METRES = { under: 3, over: 4 } as const;

interface Turn {
  readonly places: Vector[];
  readonly heading: Vector;
}

const level = ({ x, z }: Vector): Vector => vector(x, 0, z);

/** Lists the ways to go straight on and then turn to one side, by each angle in turn. As seen from above. */
function turnsFrom(start: Vector, forward: Vector, side: number): Turn[] {
  let heading = normalize(vector(), level(forward));
  const places = [level(start), addScaled(vector(), level(start), heading, STRAIGHT_METRES)];
  return Array.from({ length: Math.floor((0.8 * FULL_TURN * RADIUS_METRES) / STEP_METRES) }, () => {
    const turn = { places: [...places], heading };
    heading = rotate(vector(), heading, SKY, (side * STEP_METRES) / RADIUS_METRES);
    places.push(addScaled(vector(), places[places.length - 1], heading, STEP_METRES));
    return turn;
  });
}

/** The shortest way of a turn, a straight and a turn, for each pair of sides. */
function plansBetween(from: Vector, leaving: Vector, to: Vector, arriving: Vector): Vector[][] {
  return [1, -1].flatMap((first) =>
    [1, -1].flatMap((second) => {
      const landings = turnsFrom(to, scale(vector(), arriving, -1), second);
      for (const out of turnsFrom(from, leaving, first)) {
        const back = landings.find(({ places, heading }) => {
          const across = directionOf(out.places[out.places.length - 1], places[places.length - 1]);
          return Math.min(dot(across, out.heading), -dot(across, heading)) > ALIGNED_COSINE;
        });
        if (back) return [evenly([...out.places, ...back.places.toReversed()], false, STEP_METRES)];
      }
      return [];
    }),
  );
}

function isClear(collision: CollisionMesh, from: Vector, to: Vector, underMetres: number): boolean {
  const way = directionOf(from, to);
  const left = normalize(vector(), cross(vector(), SKY, way));
  return [-0.4, 0, 0.4].every((lane) =>
    [-underMetres, CLEAR_METRES.over].every((metres) => {
      const start = addScaled(
        vector(),
        addScaled(vector(), from, left, lane * WIDTH_METRES),
        SKY,
        metres,
      );
      return !castRay(aim(createRay(), start, way, distance(from, to)), collision);
    }),
  );
}

/** Lifts a plan over all that is in its way, or returns nothing if it would have to climb too steeply. */
function lifted(
  plan: readonly Vector[],
  fromY: number,
  toY: number,
  collision: CollisionMesh,
): Vector[] | undefined {
  const last = plan.length - 1;
  const rise = STEEPEST * STEP_METRES;
  const highest = (step: number): number =>
    Math.min(fromY + rise * step, toY + rise * (last - step));
  if (Math.abs(fromY - toY) > rise * last) return undefined;
  const places = plan.map(({ x, z }, step) =>
    vector(x, Math.min(highest(step), lerp(fromY, toY, step / last) + CRUISE_METRES), z),
  );
  for (let step = 0; step < last; step++) {
    // It leaves the road and meets it again, so at each end it can only clear what is above the road.
    const underMetres = Math.min(CLEAR_METRES.under, Math.min(step, last - 1 - step) - 1);
    if (isClear(collision, places[step], places[step + 1], underMetres)) continue;
    const wanted = Math.max(places[step].y, places[step + 1].y) + RAISE_METRES;
    if (wanted > highest(step)) return undefined;
    const before = places.map(({ y }) => y);
    for (const [other, place] of places.entries())
      place.y = Math.min(
        highest(other),
        Math.max(place.y, wanted - rise * Math.max(0, Math.abs(other - step - 0.5) - 3)),
      );
    // It does not dip between two peaks.
    const peak = places.reduce((best, { y }, other) => (y > places[best].y ? other : best), 0);
    for (const side of [places.slice(0, peak), places.slice(peak).reverse()])
      side.reduce(
        (before, place) => Object.assign(place, { y: Math.max(place.y, before.y) }),
        side[0],
      );
    // What has been raised is tested again.
    step = Math.max(0, places.findIndex(({ y }, other) => y !== before[other]) - 1) - 1;
  }
  return places;
}

/** The lap begins where the flight lands. Returns nothing if no flight is clear, as indoors. */
export function closedByFlight(line: CentreLine, collision: CollisionMesh): CentreLine | undefined {
  const { samples } = line;
  const trims = TRIMS_METRES.map((metres) => metres / SAMPLE_METRES);
  const plans = trims.flatMap((first) =>
    trims.flatMap((trim) => {
      const last = samples.length - 1 - trim;
      if (
        first + trim > MOST_TRIM_SHARE * samples.length ||
        !samples[first].isOnGround ||
        !samples[last].isOnGround
      )
        return [];
      return plansBetween(
        samples[last].place,
        headingAt(line, last),
        samples[first].place,
        headingAt(line, first),
      ).map((plan) => ({
        plan,
        first,
        last,
        cost: lengthOf(plan) + TRIM_COST * SAMPLE_METRES * (first + trim),
      }));
    }),
  );
  for (const { plan, first, last } of plans.sort((a, b) => a.cost - b.cost)) {
    const places = lifted(plan, samples[last].place.y, samples[first].place.y, collision);
    if (!places) continue;
    const flight = evenly(
      smoothed(evenly(places, false, SAMPLE_METRES), false),
      false,
      SAMPLE_METRES,
    )
      .slice(1, -1)
      .map(
        (place): Sample => ({
          place,
          widthMetres: WIDTH_METRES,
          isOnGround: false,
          feature: 'flight',
        }),
      );
    return { isLoop: true, samples: [...samples.slice(first, last + 1), ...flight] };
  }
  return undefined;
}
