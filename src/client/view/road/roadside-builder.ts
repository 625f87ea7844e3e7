import { Box3, BoxGeometry, type BufferGeometry, type Color, type Matrix4, Vector3 } from 'three';
import type { Triple } from '../render/model.ts';
import type { Shape } from '../render/shape.ts';
import { boundsOf, type Clearance } from './keep-out.ts';

export interface Block {
  readonly paint: Color;
  readonly at: Triple;
  readonly size: Triple;
}

/**
 * Adds solid things to a shape, but only where they stay out of the way of karts and the camera.
 */
export class RoadsideBuilder {
  readonly shape: Shape;
  readonly keepOut: Clearance;

  constructor(shape: Shape, keepOut: Clearance) {
    this.shape = shape;
    this.keepOut = keepOut;
  }

  /** Returns whether there was room. */
  add(geometry: BufferGeometry, matrix: Matrix4, colour?: Color): boolean {
    const fits = this.keepOut.isClear(boundsOf(geometry), matrix);
    if (fits) this.shape.append(geometry, matrix, colour);
    return fits;
  }

  /** Each block is checked alone, so together they may span a road. */
  haveRoom(blocks: readonly Block[], matrix: Matrix4): boolean {
    return blocks.every(({ at, size }) =>
      this.keepOut.isClear(
        new Box3().setFromCenterAndSize(new Vector3(...at), new Vector3(...size)),
        matrix,
      ),
    );
  }

  /** Adds all of the blocks or, if one has no room, none. Returns whether it added them. */
  addBlocks(blocks: readonly Block[], matrix: Matrix4): boolean {
    const fits = this.haveRoom(blocks, matrix);
    for (const { paint, at, size } of fits ? blocks : []) {
      this.shape.append(new BoxGeometry(...size).translate(...at), matrix, paint);
    }
    return fits;
  }
}
