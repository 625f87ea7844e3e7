import {
  type Color,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
} from 'three';
import type { ReadonlyVector } from '../../math/index.ts';

const CAPACITY = 1024;
const ATTRIBUTES = ['birth', 'motion', 'streak', 'paint', 'size'];
const STRIDE = ATTRIBUTES.length * 4;

const OUTLINES = { soft: 0, cloud: 1, glint: 2, scrap: 3 } as const;

export interface ParticleStyle {
  readonly outline: keyof typeof OUTLINES;
  readonly lifeSeconds: number;
  readonly fromMetres: number;
  readonly toMetres: number;
  readonly opacity: number;
  /** 1 for a spark with a white core, 0 for a matt puff. */
  readonly heat: number;
  /** It is drawn as long as it flies in this time. */
  readonly streakSeconds: number;
}

// A particle is written once, at birth, and its whole flight is worked out here.
const VERTEX = /* glsl */ `
uniform float seconds;
attribute vec4 birth, motion, streak, paint, size;
varying vec4 vPaint;
varying vec4 vSpot;
void main() {
  float age = seconds - birth.w, share = age / motion.w;
  if (share < 0.0 || share >= 1.0) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  vec4 centre = viewMatrix * vec4(birth.xyz + motion.xyz * age, 1.0);
  vec3 flight = mat3(viewMatrix) * streak.xyz;
  vec2 trail = flight.xy - centre.xy * flight.z / min(centre.z, -0.1) + vec2(1e-4, 0.0);
  vec2 along = normalize(trail);
  float radius = mix(size.x, size.y, share);
  // Clouds and scraps are solid, so they go by shrinking.
  bool isSolid = size.w == ${OUTLINES.cloud}.0 || size.w == ${OUTLINES.scrap}.0;
  if (isSolid) radius *= 1.0 - smoothstep(0.55, 1.0, share);
  if (size.w == ${OUTLINES.scrap}.0) along = sin(age * 12.0 + motion.x * 9.0 + vec2(0.0, 1.571));
  // Anything that drifts up to the lens shrinks away, and so never fills the screen.
  radius *= smoothstep(1.0, 3.2, -centre.z);
  centre.xy += along * position.x * (radius + min(length(trail), radius * 7.0));
  centre.xy += vec2(-along.y, along.x) * position.y * radius;
  centre.z += radius;
  vPaint = vec4(pow(paint.rgb, vec3(1.0 / 2.2)), paint.a * (1.0 - share * mix(1.0, share, size.z)));
  if (isSolid) vPaint.a = paint.a;
  vSpot = vec4(position.xy, size.zw);
  gl_Position = projectionMatrix * centre;
}`;

const FRAGMENT = /* glsl */ `
varying vec4 vPaint;
varying vec4 vSpot;
void main() {
  float fromCentre = length(vSpot.xy);
  float core = vSpot.z * (1.0 - smoothstep(0.1, 0.5, fromCentre));
  float cover = 1.0 - smoothstep(0.55, 1.0, fromCentre);
  vec3 colour = mix(vPaint.rgb, vec3(1.0), core * 0.85);
  vec2 spot = abs(vSpot.xy);
  if (vSpot.w > ${OUTLINES.scrap}.0 - 0.5) {
    cover = step(spot.y, 0.55);
  } else if (vSpot.w > ${OUTLINES.glint}.0 - 0.5) {
    cover = 1.0 - smoothstep(0.9, 1.05, sqrt(spot.x) + sqrt(spot.y));
  } else if (vSpot.w > ${OUTLINES.cloud}.0 - 0.5) {
    cover = 1.0 - smoothstep(0.92, 1.0, fromCentre);
    float underside = smoothstep(0.9, 1.0, length(vSpot.xy - vec2(-0.2, 0.3)));
    colour *= mix(vec3(1.0), vec3(0.8, 0.84, 0.94), underside);
  }
  gl_FragColor = vec4(colour, vPaint.a * cover);
}`;

/** A ring of sparks and puffs in one draw call. When it is full, the oldest make way. */
export class Particles extends Mesh {
  readonly #buffer: InstancedInterleavedBuffer;
  readonly #clock: { value: number };
  #next = 0;

  constructor(clock: { value: number }) {
    const quad = new PlaneGeometry(2, 2);
    const geometry = new InstancedBufferGeometry();
    geometry.setIndex(quad.index).setAttribute('position', quad.attributes.position);
    geometry.instanceCount = CAPACITY;
    super(
      geometry,
      new ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { seconds: clock },
        transparent: true,
        depthWrite: false,
      }),
    );
    this.#clock = clock;
    const longDead = new Float32Array(CAPACITY * STRIDE).fill(-1);
    this.#buffer = new InstancedInterleavedBuffer(longDead, STRIDE);
    this.#buffer.setUsage(DynamicDrawUsage);
    ATTRIBUTES.forEach((name, index) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, 4, index * 4));
    });
    this.frustumCulled = false;
    this.renderOrder = 3;
  }

  /**
   * Throws a particle from a source that is now at `position` and moves at `carried`. It may
   * have left `ageSeconds` ago, which spreads a long frame's particles along the source's path.
   */
  emit(
    style: ParticleStyle,
    colour: Color,
    position: ReadonlyVector,
    carried: ReadonlyVector,
    thrown: ReadonlyVector,
    ageSeconds: number,
  ): void {
    const data = this.#buffer.array;
    let at = this.#next * STRIDE;
    this.#next = (this.#next + 1) % CAPACITY;
    data[at++] = position.x - carried.x * ageSeconds;
    data[at++] = position.y - carried.y * ageSeconds;
    data[at++] = position.z - carried.z * ageSeconds;
    // A touch earlier, so that rounding never puts the birth after the frame that shows it.
    data[at++] = this.#clock.value - ageSeconds - 0.001;
    data[at++] = carried.x + thrown.x;
    data[at++] = carried.y + thrown.y;
    data[at++] = carried.z + thrown.z;
    data[at++] = style.lifeSeconds;
    data[at++] = thrown.x * style.streakSeconds;
    data[at++] = thrown.y * style.streakSeconds;
    data[at++] = thrown.z * style.streakSeconds;
    at++;
    data[at++] = colour.r;
    data[at++] = colour.g;
    data[at++] = colour.b;
    data[at++] = style.opacity;
    data[at++] = style.fromMetres;
    data[at++] = style.toMetres;
    data[at++] = style.heat;
    data[at] = OUTLINES[style.outline];
    this.#buffer.needsUpdate = true;
  }
}
