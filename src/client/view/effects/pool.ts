import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  type ShaderMaterial,
} from 'three';

/** A ring of quads in one draw call. When it is full, the oldest make way. */
export class Pool extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  /** For each quad, four numbers of each attribute in turn. */
  readonly data: Float32Array;
  readonly capacity: number;
  readonly #buffer: InstancedInterleavedBuffer;
  readonly #changed = { start: 0, count: 0 };
  #next = 0;

  constructor(
    attributes: readonly string[],
    material: ShaderMaterial,
    capacity: number,
    renderOrder: number,
  ) {
    const quad = new PlaneGeometry(2, 2);
    const geometry = new InstancedBufferGeometry();
    geometry.setIndex(quad.index).setAttribute('position', quad.attributes.position);
    super(geometry, material);
    this.capacity = capacity;
    this.data = new Float32Array(capacity * attributes.length * 4);
    this.#buffer = new InstancedInterleavedBuffer(this.data, attributes.length * 4);
    this.#buffer.setUsage(DynamicDrawUsage);
    attributes.forEach((name, index) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, 4, index * 4));
    });
    this.frustumCulled = false;
    this.renderOrder = renderOrder;
    this.empty();
  }

  empty(): void {
    this.#next = 0;
    this.geometry.instanceCount = 0;
  }

  /** Where in `data` to write a new quad. */
  take(): number {
    const at = this.#next * this.#buffer.stride;
    this.geometry.instanceCount = Math.max(this.geometry.instanceCount, this.#next + 1);
    this.#next = (this.#next + 1) % this.capacity;
    this.touch(at);
    return at;
  }

  /** Has a quad uploaded. `addUpdateRange` would make an object each time, so one is stretched. */
  touch(at: number): void {
    const changed = this.#changed;
    const { updateRanges, stride } = this.#buffer;
    if (updateRanges.length === 0) {
      changed.start = at;
      changed.count = 0;
      updateRanges.push(changed);
    }
    const end = Math.max(changed.start + changed.count, at + stride);
    changed.start = Math.min(changed.start, at);
    changed.count = end - changed.start;
    this.#buffer.needsUpdate = true;
  }
}
