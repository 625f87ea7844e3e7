import { Box3, BoxGeometry, type BufferGeometry, type Color, type Matrix4, Vector3 } from 'three';
import type { Triple } from '../render/model.ts';
import type { Shape } from '../render/shape.ts';
import { type Airspace, boundsOf } from './airspace.ts';

export interface Block {
  readonly paint: Color;
  readonly at: Triple;
  readonly size: Triple;
}

/** Adds solid things to a shape, but only where they keep out of the way of the race. */
export class Fixtures {
  readonly shape: Shape;
  readonly airspace: Airspace;

  constructor(shape: Shape, airspace: Airspace) {
    this.shape = shape;
    this.airspace = airspace;
  }

  /** Returns whether there was room. */
  add(geometry: BufferGeometry, matrix: Matrix4, colour?: Color): boolean {
    const fits = this.airspace.admits(boundsOf(geometry), matrix);
    if (fits) this.shape.append(geometry, matrix, colour);
    return fits;
  }

  /** Each is checked alone, so together they may span a road. */
  haveRoom(blocks: readonly Block[], matrix: Matrix4): boolean {
    return blocks.every(({ at, size }) =>
      this.airspace.admits(
        new Box3().setFromCenterAndSize(new Vector3(...at), new Vector3(...size)),
        matrix,
      ),
    );
  }

  /** All of them or none. */
  addBlocks(blocks: readonly Block[], matrix: Matrix4): boolean {
    const fits = this.haveRoom(blocks, matrix);
    for (const { paint, at, size } of fits ? blocks : []) {
      this.shape.append(new BoxGeometry(...size).translate(...at), matrix, paint);
    }
    return fits;
  }
}
