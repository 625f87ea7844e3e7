import { InstancedMesh, Matrix4, Mesh, Vector3 } from 'three';
import { distance, type ReadonlyVector } from '../../../base/math/index.ts';
import type { Culler } from '../render/culler.ts';
import type { Scenery } from './scenery.ts';

const CELLS = 192;
const LONGEST_SIDE_CELLS = 48;
const AXES = ['x', 'y', 'z'] as const;

/** Marks the cells of a cube that scenery passes through, to tell what a camera there would see. */
export class Obstacles {
  readonly cellMetres: number;
  readonly #cells = new Uint8Array(CELLS ** 3);
  /** From metres in the world to cells. */
  readonly #toGrid: Matrix4;

  /** The cube extends `reachMetres` from `centre` along each axis. */
  constructor(scenery: Scenery, centre: ReadonlyVector, reachMetres: number) {
    this.cellMetres = (2 * reachMetres) / CELLS;
    const position = new Vector3().copy(centre);
    this.#toGrid = new Matrix4()
      .makeScale(this.cellMetres, this.cellMetres, this.cellMetres)
      .setPosition(position.clone().subScalar(reachMetres))
      .invert();
    // Meshes hold only what was last in view, so all that is within reach is brought into view.
    const classify: Culler['classify'] = (bounds) =>
      bounds.distanceToPoint(position) < reachMetres * 1.5 ? 'near' : 'hidden';
    scenery.update({ position, classify } as Culler, 0);
    scenery.updateMatrixWorld();
    scenery.traverseVisible((mesh) => {
      if (!(mesh instanceof Mesh) || mesh.name === 'sky') return;
      const toGrid = this.#toGrid.clone().multiply(mesh.matrixWorld);
      if (!(mesh instanceof InstancedMesh)) return this.#addMesh(mesh, toGrid);
      const placement = new Matrix4();
      for (let copy = 0; copy < mesh.count; copy++) {
        mesh.getMatrixAt(copy, placement);
        this.#addMesh(mesh, placement.premultiply(toGrid));
      }
    });
  }

  /** How far the straight way from one point to another is clear, in metres. */
  clearMetres(from: ReadonlyVector, to: ReadonlyVector): number {
    const metres = distance(from, to);
    const at = new Vector3().copy(from).applyMatrix4(this.#toGrid);
    const step = new Vector3().copy(to).sub(from).setLength(0.5);
    for (let gone = 0; gone < metres; gone += this.cellMetres / 2, at.add(step))
      if (this.#cells[cellAt(at)]) return gone;
    return metres;
  }

  #addMesh({ geometry }: Mesh, toGrid: Matrix4): void {
    const { index, attributes, drawRange } = geometry;
    const corners = Math.min(drawRange.count, (index ?? attributes.position).count);
    const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
    const read = (out: Vector3, corner: number): Vector3 =>
      out
        .fromBufferAttribute(attributes.position, index?.getX(corner) ?? corner)
        .applyMatrix4(toGrid);
    for (let first = 0; first < corners; first += 3)
      this.#addTriangle(read(a, first), read(b, first + 1), read(c, first + 2));
  }

  /** Halves a large triangle until it is small, so that only the part in the cube costs time. */
  #addTriangle(a: Vector3, b: Vector3, c: Vector3): void {
    for (const axis of AXES) {
      if (Math.max(a[axis], b[axis], c[axis]) < 0) return;
      if (Math.min(a[axis], b[axis], c[axis]) >= CELLS) return;
    }
    const longest = Math.max(a.distanceTo(b), b.distanceTo(c), c.distanceTo(a));
    if (longest > LONGEST_SIDE_CELLS) {
      const corners = [a, b, c, a, b];
      const first = [0, 1].find((at) => corners[at].distanceTo(corners[at + 1]) === longest) ?? 2;
      const [from, to, opposite] = corners.slice(first);
      const middle = from.clone().lerp(to, 0.5);
      this.#addTriangle(from, middle, opposite);
      this.#addTriangle(middle, to, opposite);
      return;
    }
    const steps = Math.ceil(longest * 1.2) || 1;
    for (let towardsB = 0; towardsB <= steps; towardsB++) {
      for (let towardsC = 0; towardsB + towardsC <= steps; towardsC++) {
        point.copy(a).multiplyScalar(steps - towardsB - towardsC);
        point.addScaledVector(b, towardsB).addScaledVector(c, towardsC).divideScalar(steps);
        const cell = cellAt(point);
        if (cell >= 0) this.#cells[cell] = 1;
      }
    }
  }
}

const point = new Vector3();

/** Gives -1 outside the cube. */
function cellAt({ x, y, z }: Vector3): number {
  if (Math.min(x, y, z) < 0 || Math.max(x, y, z) >= CELLS) return -1;
  return (Math.floor(x) * CELLS + Math.floor(y)) * CELLS + Math.floor(z);
}
