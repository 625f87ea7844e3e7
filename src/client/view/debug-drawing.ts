import {
  BufferAttribute,
  BufferGeometry,
  Color,
  LineBasicMaterial,
  LineSegments,
  type Matrix4,
  Vector3,
} from 'three';
import {
  ADHESION_METRES,
  BODY,
  capsuleOf,
  type Kart,
  probeOrigin,
  TRIGGER_BOX,
} from '../../game/race/index.ts';
import { createCapsule } from '../../game/world/index.ts';
import type { ReadonlyPose } from '../../kit/camera/index.ts';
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

const [from, to, left, up, forward] = Array.from({ length: 5 }, () => new Vector3());
const capsule = createCapsule(BODY.radiusMetres);

/** Each kart's capsule, trigger box, ground probes and gravity, as lines over the picture. */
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

  update({ race, poses, debug }: ViewFrame, figures: readonly KartFigure[]): void {
    this.visible = debug;
    if (!debug) return;
    this.#vertices = 0;
    for (const kart of race.karts) {
      const { matrixWorld } = figures[kart.index];
      matrixWorld.extractBasis(left, up, forward);
      this.#capsule(poses[kart.index]);
      this.#triggerBox(matrixWorld);
      this.#probes(kart, poses[kart.index]);
      this.#gravity(kart, matrixWorld);
    }
    this.geometry.setDrawRange(0, this.#vertices);
    this.#positions.needsUpdate = true;
    this.#colours.needsUpdate = true;
  }

  /** Joins `from` and `to`. */
  #line(colour: Color): void {
    from.toArray(this.#positions.array, this.#vertices * 3);
    colour.toArray(this.#colours.array, this.#vertices++ * 3);
    to.toArray(this.#positions.array, this.#vertices * 3);
    colour.toArray(this.#colours.array, this.#vertices++ * 3);
  }

  #capsule(pose: ReadonlyPose): void {
    capsuleOf(capsule, pose);
    for (const [centre, outward] of [
      [capsule.to, 1],
      [capsule.from, -1],
    ] as const) {
      this.#arc(centre, left, up, Math.PI * 2);
      for (const axis of [left, up]) {
        this.#arc(centre, axis, forward, Math.PI * outward);
        from.copy(capsule.from).addScaledVector(axis, BODY.radiusMetres * outward);
        to.copy(capsule.to).addScaledVector(axis, BODY.radiusMetres * outward);
        this.#line(COLOURS.capsule);
      }
    }
  }

  #arc(centre: ReadonlyPose['position'], start: Vector3, towards: Vector3, radians: number): void {
    for (let step = 0; step <= ARC_STEPS; step++) {
      const angle = (radians * step) / ARC_STEPS;
      from.copy(to);
      to.copy(centre).addScaledVector(start, Math.cos(angle) * BODY.radiusMetres);
      to.addScaledVector(towards, Math.sin(angle) * BODY.radiusMetres);
      if (step > 0) this.#line(COLOURS.capsule);
    }
  }

  #triggerBox(placement: Matrix4): void {
    const { halfWidthMetres: x, halfHeightMetres: y, halfLengthMetres: z } = TRIGGER_BOX;
    const place = (out: Vector3, corner: number): void => {
      out.set(
        corner & 1 ? x : -x,
        BODY.centreHeightMetres + (corner & 2 ? y : -y),
        corner & 4 ? z : -z,
      );
      out.applyMatrix4(placement);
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

  #probes(kart: Kart, pose: ReadonlyPose): void {
    for (let probe = 0; probe < 4; probe++) {
      probeOrigin(from, pose, probe);
      to.copy(from).addScaledVector(up, -BODY.centreHeightMetres - ADHESION_METRES);
      this.#line(kart.mode === 'ground' ? COLOURS.grounded : COLOURS.airborne);
    }
  }

  #gravity({ gravity }: Kart, placement: Matrix4): void {
    from.set(0, BODY.centreHeightMetres, 0).applyMatrix4(placement);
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
