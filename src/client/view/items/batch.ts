import {
  type BufferGeometry,
  Color,
  InstancedBufferAttribute,
  InstancedMesh,
  type Matrix4,
  type ShaderMaterial,
} from 'three';

const WHITE = new Color('white');

/**
 * Draws copies of one model, listed afresh in each frame, in one draw call or, if empty, in none.
 */
export class Batch extends InstancedMesh {
  readonly #capacity: number;
  readonly #presence: InstancedBufferAttribute;
  readonly #attributes: readonly InstancedBufferAttribute[];

  constructor(geometry: BufferGeometry, material: ShaderMaterial, capacity: number) {
    const slots = Math.max(1, capacity);
    super(geometry, material, slots);
    this.#capacity = capacity;
    this.#presence = new InstancedBufferAttribute(new Float32Array(slots), 1);
    this.instanceColor = new InstancedBufferAttribute(new Float32Array(slots * 3), 3);
    this.#attributes = [this.instanceMatrix, this.instanceColor, this.#presence];
    geometry.setAttribute('presence', this.#presence);
    this.frustumCulled = false;
    this.count = 0;
    if (material.transparent) this.renderOrder = 4;
  }

  /** Adds a copy. A `presence` below 1 fades glass, and dissolves an outlined model. */
  put(placement: Matrix4, tint = WHITE, presence = 1): void {
    if (this.count === this.#capacity) return;
    this.setMatrixAt(this.count, placement);
    this.setColorAt(this.count, tint);
    this.#presence.setX(this.count++, presence);
    if (this.count === 1) for (const attribute of this.#attributes) attribute.needsUpdate = true;
  }
}
