import { type ReadonlyVector, set, type Vector, vector } from '../../base/math/index.ts';

const LEAF_SIZE = 4;
/** From this depth a node is halved by count, which bounds the depth whatever the input. */
const MAX_SPATIAL_DEPTH = 32;

/**
 * A bounding volume hierarchy in flat arrays. Nodes are in depth-first order and each knows
 * where its subtree ends, so a query is one forward loop with no stack.
 */
export interface Bvh {
  /** Holds six numbers for each node: the least x, y and z, and then the greatest. */
  readonly nodeBounds: Float64Array;
  /**
   * Holds three numbers for each node: the node after its subtree, its first item, and its count of
   * items, which is 0 for a branch.
   */
  readonly nodeLinks: Int32Array;
  /** Holds six numbers for each item, as `nodeBounds` does, in tree order. */
  readonly itemBounds: Float64Array;
  /** For each item in tree order, its index in the input. */
  readonly order: Int32Array;
}

export interface Box {
  readonly min: Vector;
  readonly max: Vector;
}

/** A reusable list of items. Only the first `count` entries are current. */
export interface Candidates {
  count: number;
  readonly items: number[];
}

export const createBox = (): Box => ({ min: vector(), max: vector() });
export const createCandidates = (): Candidates => ({ count: 0, items: [] });

/** The box round a line segment, grown by a margin. */
export function boxAround(out: Box, a: ReadonlyVector, b: ReadonlyVector, margin: number): Box {
  out.min.x = Math.min(a.x, b.x) - margin;
  out.min.y = Math.min(a.y, b.y) - margin;
  out.min.z = Math.min(a.z, b.z) - margin;
  out.max.x = Math.max(a.x, b.x) + margin;
  out.max.y = Math.max(a.y, b.y) + margin;
  out.max.z = Math.max(a.z, b.z) + margin;
  return out;
}

/** The box round some points, grown by a margin. */
export function boxOfPoints(points: Iterable<ReadonlyVector>, margin = 0): Box {
  const [min, max] = [Infinity, -Infinity].map((far) => vector(far, far, far));
  for (const { x, y, z } of points) {
    set(min, Math.min(min.x, x - margin), Math.min(min.y, y - margin), Math.min(min.z, z - margin));
    set(max, Math.max(max.x, x + margin), Math.max(max.y, y + margin), Math.max(max.z, z + margin));
  }
  return { min, max };
}

function enclose(bounds: Float64Array, items: Int32Array): number[] {
  const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (const item of items) {
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis], bounds[item * 6 + axis]);
      box[axis + 3] = Math.max(box[axis + 3], bounds[item * 6 + axis + 3]);
    }
  }
  return box;
}

/** Moves the items in the lower half of the box's longest side to the front, and counts them. */
function partition(bounds: Float64Array, items: Int32Array, box: readonly number[]): number {
  const sizes = [0, 1, 2].map((axis) => box[axis + 3] - box[axis]);
  const axis = sizes.indexOf(Math.max(...sizes));
  let lower = 0;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (bounds[item * 6 + axis] + bounds[item * 6 + axis + 3] >= box[axis] + box[axis + 3])
      continue;
    items[index] = items[lower];
    items[lower++] = item;
  }
  return lower;
}

/** `bounds` holds six numbers an item, laid out as in `Bvh.nodeBounds`. */
export function buildBvh(bounds: Float64Array): Bvh {
  const order = Int32Array.from({ length: bounds.length / 6 }, (_, index) => index);
  const nodeBounds: number[] = [];
  const nodeLinks: number[] = [];
  const addNode = (first: number, count: number, depth: number): void => {
    const items = order.subarray(first, first + count);
    const box = enclose(bounds, items);
    const link = nodeLinks.length;
    nodeBounds.push(...box);
    nodeLinks.push(0, first, count <= LEAF_SIZE ? count : 0);
    if (count > LEAF_SIZE) {
      const spatial = depth < MAX_SPATIAL_DEPTH ? partition(bounds, items, box) : 0;
      const lower = spatial > 0 && spatial < count ? spatial : count >> 1;
      addNode(first, lower, depth + 1);
      addNode(first + lower, count - lower, depth + 1);
    }
    nodeLinks[link] = nodeLinks.length / 3;
  };
  addNode(0, order.length, 0);
  return {
    nodeBounds: Float64Array.from(nodeBounds),
    nodeLinks: Int32Array.from(nodeLinks),
    itemBounds: bounds.map((_, index) => bounds[order[Math.floor(index / 6)] * 6 + (index % 6)]),
    order,
  };
}

export function overlaps(bounds: Float64Array, at: number, { min, max }: Box): boolean {
  return (
    bounds[at] <= max.x &&
    bounds[at + 3] >= min.x &&
    bounds[at + 2] <= max.z &&
    bounds[at + 5] >= min.z &&
    bounds[at + 1] <= max.y &&
    bounds[at + 4] >= min.y
  );
}

/** Lists the items whose bounds touch a box, always in tree order. */
export function gather(out: Candidates, bvh: Bvh, box: Box): Candidates {
  const { nodeBounds, nodeLinks, itemBounds } = bvh;
  const end = nodeLinks[0];
  let count = 0;
  for (let node = 0; node < end; ) {
    if (!overlaps(nodeBounds, node * 6, box)) {
      node = nodeLinks[node * 3];
      continue;
    }
    const first = nodeLinks[node * 3 + 1];
    const stop = first + nodeLinks[node * 3 + 2];
    for (let item = first; item < stop; item++) {
      if (overlaps(itemBounds, item * 6, box)) out.items[count++] = item;
    }
    node++;
  }
  out.count = count;
  return out;
}
