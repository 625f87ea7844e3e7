// Joins the ends of a road that is broken, by a jump or by a piece of other ground.
import {
  addScaled,
  distance,
  dot,
  greatest,
  mix,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import { aim, type CollisionMesh, castRay, createRay, SKY } from '../world/index.ts';
import { type CentreLine, headingAt } from './centre-line.ts';
import { directionOf, junctionsOf, reversed, type Stretch } from './stretches.ts';
import { type Ground, nodeHitBy } from './survey.ts';

/** Two ends that face each other across this much are joined, as a jump or over other ground. */
const MOST_GAP_METRES = 70;
const FACING_COSINE = 0.6;
const MOST_GAP_SLOPE = 0.4;
const KART_HEIGHT_METRES = 1.2;
/** A metre of gap costs as much as this much road is worth. */
const GAP_COST = 0.5;

/** Whether a kart could fly or drive from one place to the other, with nothing solid in the way. */
function isOpenBetween(collision: CollisionMesh, from: Vector, to: Vector): boolean {
  const metres = distance(from, to);
  if (Math.abs(from.y - to.y) > MOST_GAP_SLOPE * metres) return false;
  // The low way leads through a tunnel, and the high one over a ramp's lip.
  return [0, metres / 4].some((arcMetres) => {
    const top = addScaled(
      vector(),
      mix(vector(), from, to, 0.5),
      SKY,
      arcMetres + KART_HEIGHT_METRES,
    );
    return [from, to].every((end) => {
      const start = addScaled(vector(), end, SKY, KART_HEIGHT_METRES);
      return !castRay(
        aim(createRay(), start, directionOf(start, top), distance(start, top)),
        collision,
      );
    });
  });
}

function endsOf(stretches: readonly Stretch[]): { end: number; place: Vector; outward: Vector }[] {
  const junctions = junctionsOf(stretches);
  return stretches
    .flatMap((stretch) => [stretch, reversed(stretch)])
    .filter(({ to }) => junctions.get(to)?.length === 1)
    .map(({ to, places }) => {
      const place = places[places.length - 1];
      return {
        end: to,
        place,
        outward: directionOf(places[Math.max(0, places.length - 4)], place),
      };
    });
}

/** Joins each end to any road that is just in front of it, as where two pieces meet with a step. */
export function mendsOf(
  stretches: readonly Stretch[],
  knots: readonly { readonly place: Vector }[],
  reachMetres: number,
  collision: CollisionMesh,
): Stretch[] {
  return endsOf(stretches).flatMap(({ end, place, outward }) => {
    const ahead = [...knots.keys()].filter((knot) => {
      const other = knots[knot].place;
      return (
        knot !== end &&
        distance(place, other) < reachMetres &&
        dot(outward, directionOf(place, other)) > FACING_COSINE &&
        isOpenBetween(collision, place, other)
      );
    });
    const to = greatest(ahead, (knot) => -distance(place, knots[knot].place));
    return to === undefined
      ? []
      : { from: end, to, places: [place, knots[to].place], squareMetres: 0 };
  });
}

export function gapsBetween(
  stretches: readonly Stretch[],
  widthMetres: number,
  collision: CollisionMesh,
): Stretch[] {
  const ends = endsOf(stretches);
  return ends.flatMap((first, index) =>
    ends.slice(0, index).flatMap((second) => {
      const metres = distance(first.place, second.place);
      if (metres > MOST_GAP_METRES + widthMetres) return [];
      const across = directionOf(first.place, second.place);
      const facing = (dot(first.outward, across) - dot(second.outward, across)) / 2;
      if (facing < FACING_COSINE || !isOpenBetween(collision, first.place, second.place)) return [];
      const places = [first.place, second.place];
      return {
        from: first.end,
        to: second.end,
        places,
        squareMetres: -GAP_COST * metres * widthMetres,
      };
    }),
  );
}

/** Names what cuts a loop in two, such as a gate or a plane that marked a game's finish line. */
export function nodeBetweenEnds(line: CentreLine, ground: Ground): string | undefined {
  const last = line.samples.length - 1;
  const [from, to] = [last, 0].map((end) =>
    addScaled(vector(), line.samples[end].place, SKY, KART_HEIGHT_METRES),
  );
  const ray = aim(createRay(), from, directionOf(from, to), distance(from, to));
  const isAhead = dot(headingAt(line, last), ray.direction) > FACING_COSINE;
  return isAhead && ray.metres < MOST_GAP_METRES ? nodeHitBy(ground, ray) : undefined;
}
