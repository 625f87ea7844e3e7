import { lerp } from '../../../base/math/index.ts';

/** A place on the map, or a direction, in metres. */
export interface Place {
  east: number;
  north: number;
}

/** A place on the road's centre line. */
export interface Node extends Place {
  heightMetres: number;
  widthMetres: number;
  /** A map's word on which road is on top at a crossing: the one with the greater number. */
  layer: number;
}

export const NODE_SPACING_METRES = 3;

export const isSamePlace = (a: Place, b: Place): boolean =>
  a.east === b.east && a.north === b.north;

export function gapBetween(from: Place, to: Place): number {
  const [east, north] = [to.east - from.east, to.north - from.north];
  return Math.sqrt(east * east + north * north);
}

export function directionOf(from: Place, to: Place): Place {
  const metres = gapBetween(from, to) || 1;
  return { east: (to.east - from.east) / metres, north: (to.north - from.north) / metres };
}

export function alignment(first: Place, second: Place): number {
  return first.east * second.east + first.north * second.north;
}

/** How far `point` is to the left of a line through `origin`. */
export function leftOf(point: Place, origin: Place, direction: Place): number {
  return (
    direction.east * (point.north - origin.north) - direction.north * (point.east - origin.east)
  );
}

export function lineMetres(line: readonly Place[]): number {
  return line.reduce((sum, to, index) => sum + gapBetween(line[Math.max(0, index - 1)], to), 0);
}

export function loopMetres(loop: readonly Place[]): number {
  return lineMetres(loop) + gapBetween(loop[loop.length - 1], loop[0]);
}

/** Returns an item of a loop, wrapping the index at both ends. */
export function around<Item>(loop: ArrayLike<Item>, index: number): Item {
  const rest = index % loop.length;
  return loop[rest < 0 ? rest + loop.length : rest];
}

export function mixNodes(from: Node, to: Node, share: number): Node {
  return {
    east: lerp(from.east, to.east, share),
    north: lerp(from.north, to.north, share),
    heightMetres: lerp(from.heightMetres, to.heightMetres, share),
    widthMetres: lerp(from.widthMetres, to.widthMetres, share),
    layer: lerp(from.layer, to.layer, share),
  };
}

/** Evenly spaced nodes from the first of a line to its last. */
export function resampleLine(line: readonly Node[], spacingMetres: number): Node[] {
  const total = lineMetres(line);
  const count = Math.max(1, Math.round(total / spacingMetres));
  let [span, spanStart] = [0, 0];
  return Array.from({ length: count + 1 }, (_, index) => {
    const metres = (total * index) / count;
    let spanMetres = gapBetween(line[span], line[span + 1]);
    while (span < line.length - 2 && spanStart + spanMetres < metres) {
      spanStart += spanMetres;
      span++;
      spanMetres = gapBetween(line[span], line[span + 1]);
    }
    return mixNodes(line[span], line[span + 1], (metres - spanStart) / (spanMetres || 1));
  });
}

export function startingAt<Item>(loop: readonly Item[], index: number): Item[] {
  return [...loop.slice(index), ...loop.slice(0, index)];
}

/** Finds the places within one cell's size of another, and some beyond. */
export function createPlaceGrid(cellMetres: number): {
  /** Returns how many the cell now holds. */
  add(place: Place, index: number): number;
  cellsNear(place: Place): (readonly number[])[];
} {
  const cells = new Map<number, number[]>();
  const rowCells = 1 << 15;
  const keyOf = ({ east, north }: Place): number =>
    Math.floor(east / cellMetres) * rowCells + Math.floor(north / cellMetres);
  const offsets = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => row * rowCells + column));
  return {
    add(place, index): number {
      const cell = cells.get(keyOf(place)) ?? [];
      cells.set(keyOf(place), cell);
      return cell.push(index);
    },
    cellsNear(place): (readonly number[])[] {
      const key = keyOf(place);
      return offsets.map((offset) => cells.get(key + offset)).filter((cell) => cell !== undefined);
    },
  };
}
