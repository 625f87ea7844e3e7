import { ShaderMaterial, Vector3 } from 'three';
import type { EffectPart } from '../../../game/content/index.ts';
import type { Track } from '../../../game/track/index.ts';
import { aim, castRay, createRay } from '../../../game/world/index.ts';
import type { Anchor } from './anchor.ts';
import { COLOUR_OVER_LIFE, PREMULTIPLIED, writeColours } from './paint.ts';
import { Pool } from './pool.ts';

const CAPACITY = 2048;
const LIFT_METRES = 0.03;
const REACH_METRES = { above: 0.5, below: 0.6 };
const STEP_METRES = { least: 0.02, usual: 1.2, most: 16 };

const ATTRIBUTES = [
  'start', // position, time
  'startAside', // unit vector, life
  'end', // position, time
  'endAside', // unit vector, glow
  'paint', // three colours, opacity
  'widths', // first and last
];
const [START, START_ASIDE, END, END_ASIDE, PAINT, WIDTHS] = ATTRIBUTES.map((_, at) => at * 4);

const VERTEX = /* glsl */ `
uniform float seconds;
attribute vec4 ${ATTRIBUTES.join(', ')};
varying vec4 vPaint;
varying vec2 vLook;
${COLOUR_OVER_LIFE}
void main() {
  if (seconds - end.w > startAside.w) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  bool isEnd = position.y > 0.0;
  vec4 laid = isEnd ? end : start;
  float share = clamp((seconds - laid.w) / startAside.w, 0.0, 1.0);
  vec3 aside = (isEnd ? endAside : startAside).xyz * mix(widths.x, widths.y, sqrt(share)) * 0.5;
  vPaint = vec4(colourOverLife(paint.rgb, share), paint.a * (1.0 - smoothstep(0.2, 1.0, share)));
  vLook = vec2(position.x, endAside.w);
  gl_Position = projectionMatrix * viewMatrix * vec4(laid.xyz + aside * position.x, 1.0);
}`;

const FRAGMENT = /* glsl */ `
varying vec4 vPaint;
varying vec2 vLook;
void main() {
  float sharpness = 1.0 - smoothstep(0.1, 0.3, fwidth(vLook.x));
  float tread = 0.85 + 0.15 * cos(vLook.x * 11.0) * sharpness * (1.0 - vLook.y);
  float edge = 1.0 - smoothstep(0.75 - vLook.y * 0.75, 1.0, abs(vLook.x));
  gl_FragColor = vec4(vPaint.rgb, 1.0 - vLook.y) * vPaint.a * tread * edge;
}`;

/** The growing end of one mark. Its last strip stretches after the socket until it is a step long. */
export class Trail {
  readonly start = new Vector3();
  readonly aside = new Vector3();
  startSeconds = 0;
  /** The frame in which it last touched the ground. */
  frame = -Infinity;
  /** Where its last strip is in the pool, or -1. */
  at = -1;
}

const [point, down, aside] = [new Vector3(), new Vector3(), new Vector3()];
const ray = createRay();

/** Tyre marks and other strips that lie on the ground, whichever way up it is. */
export class Marks extends Pool {
  readonly #track: Track;
  readonly #anchor: Anchor;
  readonly #clock: { value: number };
  #frame = 0;

  constructor(track: Track, anchor: Anchor, clock: { value: number }, share: number) {
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { seconds: clock },
      ...PREMULTIPLIED,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -8,
    });
    super(ATTRIBUTES, material, Math.round(CAPACITY * share * share), 1);
    this.#track = track;
    this.#anchor = anchor;
    this.#clock = clock;
  }

  /** A trail that misses a frame starts anew, so no mark joins up across a cut. */
  beginFrame(isCut: boolean): void {
    this.#frame += isCut ? 2 : 1;
  }

  extend(part: EffectPart<'mark'>, trail: Trail, tint: number): void {
    const { position, up } = this.#anchor;
    const { above, below } = REACH_METRES;
    this.#anchor.shift(point.copy(position), part.offsetMetres).addScaledVector(up, above);
    aim(ray, point, down.copy(up).negate(), above + below);
    if (!castRay(ray, this.#track.world.collision)) return;
    point.addScaledVector(down, ray.metres).addScaledVector(aside.copy(ray.normal), LIFT_METRES);
    const metres = point.distanceTo(trail.start);
    const joins = trail.frame === this.#frame - 1 && metres < STEP_METRES.most;
    trail.frame = this.#frame;
    if (joins && metres < STEP_METRES.least) return;
    // A mark starts from a point.
    if (joins) this.#stretch(part, trail, tint);
    else aside.set(0, 0, 0);
    if (joins && metres < STEP_METRES.usual) return;
    trail.start.copy(point);
    trail.aside.copy(aside);
    trail.startSeconds = this.#clock.value;
    trail.at = -1;
  }

  #stretch(part: EffectPart<'mark'>, trail: Trail, tint: number): void {
    const { data } = this;
    if (trail.at < 0) trail.at = this.take();
    const { at } = trail;
    this.touch(at);
    aside.subVectors(point, trail.start).cross(ray.normal).normalize();
    trail.start.toArray(data, at + START);
    trail.aside.toArray(data, at + START_ASIDE);
    point.toArray(data, at + END);
    aside.toArray(data, at + END_ASIDE);
    writeColours(data, at + PAINT, part.colours, tint);
    data[at + START + 3] = trail.startSeconds;
    data[at + START_ASIDE + 3] = part.lifeSeconds;
    data[at + END + 3] = this.#clock.value;
    data[at + END_ASIDE + 3] = part.glow;
    data[at + PAINT + 3] = part.opacity;
    data[at + WIDTHS] = part.widthMetres[0];
    data[at + WIDTHS + 1] = part.widthMetres[part.widthMetres.length - 1];
  }
}
