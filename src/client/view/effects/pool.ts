import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  type ShaderMaterial,
} from 'three';

/** A ring buffer of quads in one draw call. When it is full, the oldest are overwritten. */
export class Pool extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  /** It holds, for each quad, four numbers of each attribute in turn. */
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

  /** Returns the offset in `data` at which to write a new quad. */
  take(): number {
    const at = this.#next * this.#buffer.stride;
    this.geometry.instanceCount = Math.max(this.geometry.instanceCount, this.#next + 1);
    this.#next = (this.#next + 1) % this.capacity;
    this.touch(at);
    return at;
  }

  /** Marks a quad for upload. One range is widened, since `addUpdateRange` allocates an object. */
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
