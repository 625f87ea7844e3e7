import {
  BufferAttribute,
  BufferGeometry,
  Color,
  LineBasicMaterial,
  LineSegments,
  type Matrix4,
  Vector3,
} from 'three';
import type { DrawnBody, DrawnKart } from '../../game/play/index.ts';
import type { ViewFrame } from './frame.ts';
import type { KartFigure } from './karts/kart-figure.ts';

const LINES_PER_KART = 128;
const ARC_STEPS = 16;
const GRAVITY_ARROW_METRES = 1.6;
const COLOURS = {
  capsule: new Color('#19f5ff'),
  trigger: new Color('#ffe619'),
  grounded: new Color('#2bff59'),
  airborne: new Color('#ff3030'),
  gravity: new Color('#ff3df2'),
};

const [from, to, left, up, forward, tip, tail] = Array.from({ length: 7 }, () => new Vector3());

/** Draws each kart's capsule, trigger box, ground probes and gravity as lines over the picture. */
export class DebugDrawing extends LineSegments {
  readonly #positions: BufferAttribute;
  readonly #colours: BufferAttribute;
  #vertices = 0;

  constructor(karts: number) {
    const material = { vertexColors: true, depthTest: false, transparent: true };
    super(new BufferGeometry(), new LineBasicMaterial(material));
    this.#positions = new BufferAttribute(new Float32Array(karts * LINES_PER_KART * 6), 3);
    this.#colours = this.#positions.clone();
    this.geometry.setAttribute('position', this.#positions).setAttribute('color', this.#colours);
    this.frustumCulled = false;
    this.renderOrder = 10;
  }

  update({ drawn, debug }: ViewFrame, figures: readonly KartFigure[]): void {
    this.visible = debug;
    if (!debug) return;
    this.#vertices = 0;
    for (const [index, kart] of drawn.karts.entries()) {
      const { matrixWorld } = figures[index];
      matrixWorld.extractBasis(left, up, forward);
      this.#capsule(kart.body, matrixWorld);
      this.#triggerBox(kart.body, matrixWorld);
      this.#probes(kart, matrixWorld);
      this.#gravity(kart, matrixWorld);
    }
    this.geometry.setDrawRange(0, this.#vertices);
    this.#positions.needsUpdate = true;
    this.#colours.needsUpdate = true;
  }

  /** Draws a line between the scratch vectors `from` and `to`. */
  #line(colour: Color): void {
    from.toArray(this.#positions.array, this.#vertices * 3);
    colour.toArray(this.#colours.array, this.#vertices++ * 3);
    to.toArray(this.#positions.array, this.#vertices * 3);
    colour.toArray(this.#colours.array, this.#vertices++ * 3);
  }

  #capsule({ capsule }: DrawnBody, placement: Matrix4): void {
    const { radiusMetres } = capsule;
    tip.copy(capsule.to).applyMatrix4(placement);
    tail.copy(capsule.from).applyMatrix4(placement);
    for (const [centre, outward] of [
      [tip, 1],
      [tail, -1],
    ] as const) {
      this.#arc(centre, radiusMetres, left, up, Math.PI * 2);
      for (const axis of [left, up]) {
        this.#arc(centre, radiusMetres, axis, forward, Math.PI * outward);
        from.copy(tail).addScaledVector(axis, radiusMetres * outward);
        to.copy(tip).addScaledVector(axis, radiusMetres * outward);
        this.#line(COLOURS.capsule);
      }
    }
  }

  #arc(
    centre: Vector3,
    radiusMetres: number,
    start: Vector3,
    towards: Vector3,
    radians: number,
  ): void {
    for (let step = 0; step <= ARC_STEPS; step++) {
      const angle = (radians * step) / ARC_STEPS;
      from.copy(to);
      to.copy(centre).addScaledVector(start, Math.cos(angle) * radiusMetres);
      to.addScaledVector(towards, Math.sin(angle) * radiusMetres);
      if (step > 0) this.#line(COLOURS.capsule);
    }
  }

  #triggerBox({ centre, triggerHalfSize }: DrawnBody, placement: Matrix4): void {
    const { x, y, z } = triggerHalfSize;
    const place = (out: Vector3, corner: number): void => {
      out.set(corner & 1 ? x : -x, corner & 2 ? y : -y, corner & 4 ? z : -z);
      out.add(centre).applyMatrix4(placement);
    };
    for (let corner = 0; corner < 8; corner++) {
      for (let axis = 1; axis < 8; axis *= 2) {
        if (corner & axis) continue;
        place(from, corner);
        place(to, corner | axis);
        this.#line(COLOURS.trigger);
      }
    }
  }

  #probes({ body, surface }: DrawnKart, placement: Matrix4): void {
    for (const probe of body.probes) {
      from.copy(probe.from).applyMatrix4(placement);
      to.copy(probe.to).applyMatrix4(placement);
      this.#line(surface ? COLOURS.grounded : COLOURS.airborne);
    }
  }

  #gravity({ body, gravity }: DrawnKart, placement: Matrix4): void {
    from.copy(body.centre).applyMatrix4(placement);
    const step = forward.copy(gravity);
    to.copy(from).addScaledVector(step, GRAVITY_ARROW_METRES);
    this.#line(COLOURS.gravity);
    for (let side = -1; side <= 1; side += 2) {
      from
        .copy(to)
        .addScaledVector(step, -0.3)
        .addScaledVector(left, side * 0.15);
      this.#line(COLOURS.gravity);
    }
  }
}
