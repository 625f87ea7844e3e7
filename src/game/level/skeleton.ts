// Reduces a road's surface to lines and junctions. The road is cut into bands by distance from one
// spot, and each piece of a band becomes a knot: this is known as a Reeb graph. Since it follows
// the ground grid's links, a bridge and the road under it never meet.
import { greatest, median, type Vector } from '../../base/math/index.ts';
import { type CollisionMesh, flood, NEIGHBOURS } from '../world/index.ts';
import { gapsBetween, mendsOf } from './gaps.ts';
import { joinRuns, type Stretch, tidy } from './stretches.ts';
import type { Survey } from './survey.ts';

/** The road is taken to be only where a kart has this much room on each side. */
const LEAST_ROOM_METRES = 1.4;
const LEAST_BAND_METRES = 8;
const LEAST_PIECE_SQUARE_METRES = 40;
/** A wider road is worth no more, or a plaza or a backdrop would outweigh the whole course. */
const WIDEST_METRES = 20;
/** Road that is narrower than this share of the usual width counts against a way, so that alleys are left out. */
const SQUEEZE = { share: 0.7, cost: 12 } as const;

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
