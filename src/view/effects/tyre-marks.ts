import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  Mesh,
  ShaderMaterial,
  Vector3,
} from 'three';
import type { ReadonlyVector } from '../../math/index.ts';

const CAPACITY = 1536;
const HALF_WIDTH_METRES = 0.11;
const LIFT_METRES = 0.03;
const STEP_METRES = { least: 0.6, most: 16 };
const LIFE_SECONDS = 6;

const VERTEX = /* glsl */ `
uniform float seconds;
attribute float laidSeconds;
varying float vOpacity;
void main() {
  vOpacity = 0.26 * (1.0 - smoothstep(0.3, 1.0, (seconds - laidSeconds) / ${LIFE_SECONDS}.0));
  gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
}`;
const FRAGMENT = /* glsl */ `
varying float vOpacity;
void main() { gl_FragColor = vec4(0.08, 0.07, 0.1, vOpacity); }`;

interface Trail {
  readonly centre: Vector3;
  readonly aside: Vector3;
  isDown: boolean;
}

const [centre, aside, corner] = [new Vector3(), new Vector3(), new Vector3()];

/** A ring of dark strips that lie on the ground, whichever way up it is. */
export class TyreMarks extends Mesh {
  readonly #positions = new BufferAttribute(new Float32Array(CAPACITY * 12), 3);
  readonly #times = new BufferAttribute(new Float32Array(CAPACITY * 4), 1);
  readonly #trails: Trail[];
  readonly #clock: { value: number };
  #next = 0;

  constructor(tyres: number, clock: { value: number }) {
    super(
      new BufferGeometry(),
      new ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { seconds: clock },
        transparent: true,
        depthWrite: false,
        side: DoubleSide,
        forceSinglePass: true,
        polygonOffset: true,
        polygonOffsetFactor: -1,
        polygonOffsetUnits: -8,
      }),
    );
    this.#clock = clock;
    const quads = Array.from({ length: CAPACITY }, (_, quad) => quad * 4);
    this.geometry
      .setIndex(quads.flatMap((first) => [0, 1, 2, 2, 1, 3].map((step) => first + step)))
      .setAttribute('position', this.#positions.setUsage(DynamicDrawUsage))
      .setAttribute('laidSeconds', this.#times.setUsage(DynamicDrawUsage));
    this.#trails = Array.from({ length: tyres }, () => ({
      centre: new Vector3(),
      aside: new Vector3(),
      isDown: false,
    }));
    this.frustumCulled = false;
    this.renderOrder = 1;
  }

  lift(tyre: number): void {
    this.#trails[tyre].isDown = false;
  }

  /** Continues a tyre's mark to a point on the ground. */
  press(tyre: number, point: ReadonlyVector, normal: ReadonlyVector): void {
    const trail = this.#trails[tyre];
    centre.copy(point).addScaledVector(corner.copy(normal), LIFT_METRES);
    const metres = centre.distanceTo(trail.centre);
    if (trail.isDown && metres < STEP_METRES.least) return;
    aside.set(0, 0, 0);
    if (trail.isDown && metres < STEP_METRES.most) {
      aside.subVectors(centre, trail.centre).cross(corner).setLength(HALF_WIDTH_METRES);
      const first = this.#next * 4;
      this.#next = (this.#next + 1) % CAPACITY;
      this.#writeEdge(first, trail.centre, trail.aside);
      this.#writeEdge(first + 2, centre, aside);
    }
    trail.centre.copy(centre);
    trail.aside.copy(aside);
    trail.isDown = true;
  }

  #writeEdge(vertex: number, middle: Vector3, half: Vector3): void {
    corner.addVectors(middle, half).toArray(this.#positions.array, vertex * 3);
    corner.subVectors(middle, half).toArray(this.#positions.array, vertex * 3 + 3);
    this.#times.array.fill(this.#clock.value, vertex, vertex + 2);
    this.#positions.needsUpdate = true;
    this.#times.needsUpdate = true;
  }
}
