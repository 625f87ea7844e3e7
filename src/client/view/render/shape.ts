import {
  BufferAttribute,
  BufferGeometry,
  Color,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Matrix4,
  Vector3,
} from 'three';
import {
  cross,
  dot,
  normalize,
  type ReadonlyVector,
  subtract,
  type Vector,
  vector,
} from '../../../base/math/index.ts';

/** Each vertex holds a position, a normal, a colour and texture coordinates. */
const STRIDE = 11;

export type Corners = readonly [ReadonlyVector, ReadonlyVector, ReadonlyVector, ReadonlyVector];

const [diagonal, otherDiagonal, faceNormal] = [vector(), vector(), vector()];

/** Coloured triangles, collected to become one geometry. */
export class Shape {
  readonly indices: number[] = [];
  #data = new Float32Array(STRIDE * 256);
  #vertices = 0;

  /** Returns the index of the new vertex. */
  vertex(position: ReadonlyVector, normal: ReadonlyVector, colour: Color, u = 0, v = 0): number {
    const at = this.#vertices * STRIDE;
    if (at === this.#data.length) {
      const larger = new Float32Array(at * 2);
      larger.set(this.#data);
      this.#data = larger;
    }
    const data = this.#data;
    data[at] = position.x;
    data[at + 1] = position.y;
    data[at + 2] = position.z;
    data[at + 3] = normal.x;
    data[at + 4] = normal.y;
    data[at + 5] = normal.z;
    data[at + 6] = colour.r;
    data[at + 7] = colour.g;
    data[at + 8] = colour.b;
    data[at + 9] = u;
    data[at + 10] = v;
    return this.#vertices++;
  }

  /** A flat face whose three corners run anticlockwise. */
  triangle(corners: readonly ReadonlyVector[], colour: Color): void {
    subtract(diagonal, corners[1], corners[0]);
    subtract(otherDiagonal, corners[2], corners[0]);
    normalize(faceNormal, cross(faceNormal, diagonal, otherDiagonal));
    for (const corner of corners) this.indices.push(this.vertex(corner, faceNormal, colour));
  }

  /**
   * The corners may run either way round: the quad shows on the side that `facing` points to.
   * `mapped` holds U and V for each corner.
   */
  quad(corners: Corners, facing: ReadonlyVector, colour: Color, mapped?: readonly number[]): void {
    subtract(diagonal, corners[2], corners[0]);
    subtract(otherDiagonal, corners[3], corners[1]);
    const isReversed = dot(cross(faceNormal, diagonal, otherDiagonal), facing) < 0;
    if (isReversed) cross(faceNormal, otherDiagonal, diagonal);
    normalize(faceNormal, faceNormal);
    const first = this.#vertices;
    for (let at = 0; at < 4; at++) {
      this.vertex(corners[at], faceNormal, colour, mapped?.[at * 2], mapped?.[at * 2 + 1]);
    }
    if (isReversed) this.indices.push(first, first + 2, first + 1, first, first + 3, first + 2);
    else this.indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
  }

  /** Copies a geometry in, in one colour, or else in its own colours. */
  append(geometry: BufferGeometry, matrix: Matrix4, colour?: Color): void {
    const { position, normal, color } = geometry.attributes;
    const forNormals = matrix.clone().invert().transpose();
    const [point, direction, own] = [new Vector3(), new Vector3(), new Color()];
    const first = this.#vertices;
    for (let index = 0; index < position.count; index++) {
      point.fromBufferAttribute(position, index).applyMatrix4(matrix);
      direction.fromBufferAttribute(normal, index).transformDirection(forNormals);
      this.vertex(point, direction, colour ?? own.fromBufferAttribute(color, index));
    }
    const corners = geometry.index?.count ?? position.count;
    const isMirrored = matrix.determinant() < 0;
    for (let corner = 0; corner < corners; corner++) {
      const source = isMirrored ? corners - 1 - corner : corner;
      this.indices.push(first + (geometry.index?.getX(source) ?? source));
    }
  }

  /** Lets `move` change the position of each vertex. */
  moveVertices(move: (position: Vector, normal: Vector) => void): void {
    const data = this.#data;
    const [position, normal] = [new Vector3(), new Vector3()];
    for (let at = 0; at < this.#vertices * STRIDE; at += STRIDE) {
      move(position.fromArray(data, at), normal.fromArray(data, at + 3));
      position.toArray(data, at);
    }
  }

  toGeometry(): BufferGeometry {
    const buffer = new InterleavedBuffer(this.#data.slice(0, this.#vertices * STRIDE), STRIDE);
    return new BufferGeometry()
      .setIndex(new BufferAttribute(new Uint32Array(this.indices), 1))
      .setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute('normal', new InterleavedBufferAttribute(buffer, 3, 3))
      .setAttribute('color', new InterleavedBufferAttribute(buffer, 3, 6))
      .setAttribute('uv', new InterleavedBufferAttribute(buffer, 2, 9));
  }
}
