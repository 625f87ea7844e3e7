// Reduces a road's surface to lines and junctions. The road is cut into bands by distance from one
// spot, and each piece of a band becomes a knot: this is known as a Reeb graph. Since it follows
// the ground grid's links, a bridge and the road under it never meet.
import {
  addScaled,
  addTo,
  distance,
  dot,
  greatest,
  median,
  mix,
  normalize,
  subtract,
  sumOf,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import {
  aim,
  type CollisionMesh,
  castRay,
  createRay,
  flood,
  NEIGHBOURS,
  SKY,
} from '../world/index.ts';
import type { Survey } from './survey.ts';

/** The road is taken to be only where a kart has this much room on each side. */
const LEAST_ROOM_METRES = 1.4;
const LEAST_BAND_METRES = 8;
const LEAST_PIECE_SQUARE_METRES = 40;
/** Two ends that face each other across this much are joined, as a jump or over other ground. */
const MOST_GAP_METRES = 70;
const FACING_COSINE = 0.6;
const MOST_GAP_SLOPE = 0.4;
const KART_HEIGHT_METRES = 1.2;
/** A metre of gap costs as much as this much road is worth. */
const GAP_COST = 0.5;
/** A wider road is worth no more, or a plaza or a backdrop would outweigh the whole course. */
const WIDEST_METRES = 20;
/** Road that is narrower than this share of the usual width counts against a way, so that alleys are left out. */
const SQUEEZE = { share: 0.7, cost: 12 } as const;
/** A loop that is shorter than this goes round a pillar or an island, and is no lap. */
const LEAST_LOOP_METRES = 140;

/** A piece of road between two junctions or ends, which are numbered. */
export interface Stretch {
  from: number;
  to: number;
  readonly places: Vector[];
  readonly squareMetres: number;
}

export interface Skeleton {
  readonly stretches: readonly Stretch[];
  /** The road's usual width. */
  readonly widthMetres: number;
}

interface Knot {
  place: Vector;
  readonly spots: readonly number[];
  readonly roomMetres: number;
  readonly neighbours: Set<number>;
}

export const lengthOf = (places: readonly Vector[]): number =>
  sumOf(places.slice(1), (place, index) => distance(place, places[index]));

export const directionOf = (from: Vector, to: Vector): Vector =>
  normalize(vector(), subtract(vector(), to, from));

export const reversed = (stretch: Stretch): Stretch => ({
  ...stretch,
  from: stretch.to,
  to: stretch.from,
  places: stretch.places.toReversed(),
});

/** Lists the groups of spots that are joined and have the same key. A key of -1 is in no group. */
export function piecesOf({ grid }: Survey, keyOf: (spot: number) => number): number[][] {
  const isTaken = new Uint8Array(grid.spots.length);
  const pieces: number[][] = [];
  for (let first = 0; first < isTaken.length; first++) {
    const key = keyOf(first);
    if (isTaken[first] || key < 0) continue;
    const piece = [first];
    isTaken[first] = 1;
    for (const spot of piece) {
      for (const next of grid.links.subarray(spot * NEIGHBOURS, (spot + 1) * NEIGHBOURS)) {
        if (next < 0 || isTaken[next] || keyOf(next) !== key) continue;
        isTaken[next] = 1;
        piece.push(next);
      }
    }
    pieces.push(piece);
  }
  return pieces;
}

function knotsOf(road: Survey, isWide: (spot: number) => boolean, bandMetres: number): Knot[] {
  const { grid, roadMetres } = road;
  const roomiest = (spots: readonly number[]): number =>
    greatest(spots, (spot) => roadMetres[spot]) as number;
  const price = (spot: number): number => (isWide(spot) ? 1 : Infinity);
  const seeds = piecesOf(road, (spot) => (isWide(spot) ? 0 : -1))
    .filter(({ length }) => length * grid.cellMetres ** 2 >= LEAST_PIECE_SQUARE_METRES)
    .map(roomiest);
  const { costs } = flood(grid, seeds, { price });
  const pieces = piecesOf(road, (spot) =>
    costs[spot] < Infinity ? Math.floor(costs[spot] / bandMetres) : -1,
  );
  const knotOf = new Int32Array(grid.spots.length).fill(-1);
  for (const [knot, spots] of pieces.entries()) for (const spot of spots) knotOf[spot] = knot;
  return pieces.map((spots, knot) => {
    const beside = spots.flatMap((spot) => [
      ...grid.links.subarray(spot * NEIGHBOURS, (spot + 1) * NEIGHBOURS),
    ]);
    const neighbours = new Set(
      beside.map((spot) => knotOf[spot] ?? -1).filter((other) => other >= 0 && other !== knot),
    );
    // Of the spots with the most room, the one nearest to the middle of the band keeps knots evenly apart.
    const offMiddle = (spot: number): number =>
      Math.abs((costs[spot] % bandMetres) - bandMetres / 2);
    const middle = greatest(spots, (spot) => roadMetres[spot] - offMiddle(spot) / 10) as number;
    return { place: grid.spots[middle], spots, roomMetres: roadMetres[middle], neighbours };
  });
}

const junctionsOf = (stretches: readonly Stretch[]): Map<number, Stretch[]> => {
  const junctions = new Map<number, Stretch[]>();
  for (const stretch of stretches)
    for (const end of [stretch.from, stretch.to]) addTo(junctions, end, stretch);
  return junctions;
};

/** Joins stretches wherever just two of them meet. */
function joinRuns(stretches: readonly Stretch[]): Stretch[] {
  const junctions = junctionsOf(stretches);
  const left = new Set(stretches);
  const extend = (start: Stretch): Stretch => {
    const run = { ...start, places: [...start.places] };
    for (;;) {
      const meeting = junctions.get(run.to) ?? [];
      const next = meeting.length === 2 && meeting.find((other) => left.has(other));
      if (!next) return run;
      left.delete(next);
      const onward = next.from === run.to ? next : reversed(next);
      run.places.push(...onward.places.slice(1));
      run.squareMetres += onward.squareMetres;
      run.to = onward.to;
    }
  };
  const runs: Stretch[] = [];
  for (const stretch of left) {
    left.delete(stretch);
    runs.push(extend(reversed(extend(stretch))));
  }
  return runs;
}

/** Removes stubs and small loops, and makes one junction of several that lie close together. */
function tidy(given: readonly Stretch[], shortMetres: number): Stretch[] {
  const stretches = joinRuns(given);
  const junctions = junctionsOf(stretches);
  const meetings = (end: number): number => junctions.get(end)?.length ?? 0;
  const [touched, dropped] = [new Set<number>(), new Set<Stretch>()];
  const merged = new Map<number, number>();
  for (const stretch of stretches.toSorted((a, b) => a.squareMetres - b.squareMetres)) {
    const { from, to, places } = stretch;
    const metres = lengthOf(places);
    if (touched.has(from) || touched.has(to) || Math.max(meetings(from), meetings(to)) === 1)
      continue;
    const hasTwin = junctions
      .get(from)
      ?.some(
        (other) =>
          other !== stretch &&
          other.from + other.to === from + to &&
          metres + lengthOf(other.places) < LEAST_LOOP_METRES,
      );
    const isSmallLoop = from === to ? metres < LEAST_LOOP_METRES : hasTwin;
    if (!isSmallLoop && metres >= shortMetres) continue;
    if (!isSmallLoop && Math.min(meetings(from), meetings(to)) > 1) merged.set(from, to);
    dropped.add(stretch);
    touched.add(from).add(to);
  }
  if (dropped.size === 0) return stretches;
  const kept = stretches
    .filter((stretch) => !dropped.has(stretch))
    .map((stretch) => ({
      ...stretch,
      from: merged.get(stretch.from) ?? stretch.from,
      to: merged.get(stretch.to) ?? stretch.to,
    }));
  return tidy(kept, shortMetres);
}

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
function mendsOf(
  stretches: readonly Stretch[],
  knots: readonly Knot[],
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

function gapsBetween(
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

/** `mended` also joins ends to the middle of other roads, which is a bolder guess. */
export function skeletonsOf(
  road: Survey,
  collision: CollisionMesh,
): { plain: Skeleton; mended: Skeleton } {
  const { grid, isRoad, roadMetres } = road;
  const isWide = (spot: number): boolean => isRoad(spot) && roadMetres[spot] >= LEAST_ROOM_METRES;
  // The spots along the middle are counted, so that a plaza counts for no more than its length.
  const isMiddle = (spot: number): boolean =>
    isWide(spot) &&
    grid.links
      .subarray(spot * NEIGHBOURS, spot * NEIGHBOURS + 4)
      .every((next) => !(roadMetres[next] > roadMetres[spot]));
  const widthMetres = Math.min(
    WIDEST_METRES,
    2 * median([...roadMetres.filter((_, spot) => isMiddle(spot))]),
  );
  const bandMetres = Math.max(LEAST_BAND_METRES, 4 * grid.cellMetres, widthMetres);
  const knots = knotsOf(road, isWide, bandMetres);
  const share = ({ spots, neighbours, roomMetres }: Knot): number => {
    const squareMetres = Math.min(WIDEST_METRES * bandMetres, spots.length * grid.cellMetres ** 2);
    const squeezeMetres = Math.max(0, SQUEEZE.share * widthMetres - 2 * roomMetres);
    const cost = neighbours.size > 1 ? SQUEEZE.cost * squeezeMetres * bandMetres : 0;
    return (squareMetres - cost) / Math.max(2, neighbours.size);
  };
  const links = knots.flatMap((knot, from) =>
    [...knot.neighbours]
      .filter((to) => to > from)
      .map((to) => ({
        from,
        to,
        places: [knot.place, knots[to].place],
        squareMetres: share(knot) + share(knots[to]),
      })),
  );
  const skeletonFrom = (all: readonly Stretch[]): Skeleton => {
    const stretches = tidy(all, 2.2 * bandMetres);
    return {
      stretches: joinRuns([...stretches, ...gapsBetween(stretches, widthMetres, collision)]),
      widthMetres,
    };
  };
  const plain = skeletonFrom(links);
  return {
    plain,
    mended: skeletonFrom([...links, ...mendsOf(plain.stretches, knots, 3 * bandMetres, collision)]),
  };
}
