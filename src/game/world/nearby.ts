// Which triangles are near a point.
import {
  addScaled,
  distanceSquared,
  normalize,
  type ReadonlyVector,
  vector,
} from '../../base/math/index.ts';
import {
  boxAround,
  type Candidates,
  createBox,
  createCandidates,
  gather,
  overlaps,
} from './bvh.ts';
import { type CollisionMesh, TRIANGLE_STRIDE } from './collision-mesh.ts';

/**
 * How far a point may move from the middle of a neighbourhood before the tree is searched again.
 */
const SLACK_METRES = 1.5;
/** This margin is far larger than any rounding error. */
const MARGIN_METRES = 0.001;

const box = createBox();

/**
 * A road's triangles are long and thin, so most of those whose bounds come near are weeded out by
 * their own three edges. `out` may be the list that is read.
 */
function keepNear(
  out: Candidates,
  { items, count }: Candidates,
  { triangles: data, bvh }: CollisionMesh,
  point: ReadonlyVector,
  metres: number,
): Candidates {
  const { x: fromX, y: fromY, z: fromZ } = point;
  const kept = out.items;
  let near = 0;
  for (let index = 0; index < count; index++) {
    const item = items[index];
    const at = item * TRIANGLE_STRIDE;
    const x = fromX - data[at];
    const y = fromY - data[at + 1];
    const z = fromZ - data[at + 2];
    const first = x * data[at + 12] + y * data[at + 13] + z * data[at + 14];
    const second = x * data[at + 15] + y * data[at + 16] + z * data[at + 17];
    const height = x * data[at + 9] + y * data[at + 10] + z * data[at + 11];
    // This has no branch, since a processor would often guess it wrongly.
    kept[near] = item;
    near +=
      +(first >= -metres * data[at + 18]) &
      +(second >= -metres * data[at + 19]) &
      +(first + second <= 1 + metres * data[at + 20]) &
      +(Math.abs(height) <= metres);
  }
  // The edges alone let through what lies far beyond a sharp corner.
  boxAround(box, point, point, metres);
  out.count = 0;
  for (let index = 0; index < near; index++)
    if (overlaps(bvh.itemBounds, kept[index] * 6, box)) kept[out.count++] = kept[index];
  return out;
}

/** Lists the triangles that may come within a distance of a point, in tree order. */
export function gatherNear(
  out: Candidates,
  mesh: CollisionMesh,
  point: ReadonlyVector,
  metres: number,
): Candidates {
  gather(out, mesh.bvh, boxAround(box, point, point, metres));
  return keepNear(out, out, mesh, point, metres);
}

/**
 * `gatherNear` for a point that moves a little at a time. It searches the tree only now and then,
 * and gives exactly the same lists, so it is no part of a race's state.
 */
export class Neighbourhood {
  readonly #metres: number;
  readonly #middle = vector();
  readonly #around = createCandidates();
  #mesh: CollisionMesh | undefined;

  constructor(metres: number) {
    this.#metres = metres;
  }

  /** `heading` is only a hint of where the point goes next. */
  gather(
    out: Candidates,
    mesh: CollisionMesh,
    point: ReadonlyVector,
    heading: ReadonlyVector,
  ): Candidates {
    const middle = this.#middle;
    if (mesh !== this.#mesh || !(distanceSquared(point, middle) <= SLACK_METRES * SLACK_METRES)) {
      this.#mesh = mesh;
      addScaled(middle, point, normalize(middle, heading), SLACK_METRES - MARGIN_METRES);
      gatherNear(this.#around, mesh, middle, this.#metres + SLACK_METRES + MARGIN_METRES);
    }
    return keepNear(out, this.#around, mesh, point, this.#metres);
  }
}
