import {
  type BufferGeometry,
  CircleGeometry,
  CylinderGeometry,
  LatheGeometry,
  PlaneGeometry,
  Vector2,
} from 'three';
import type { BodyName } from '../frame.ts';
import { Model, shade, type Triple } from '../render/model.ts';

export interface Axle {
  readonly aheadMetres: number;
  readonly radiusMetres: number;
}

export interface Body {
  readonly front: Axle;
  readonly rear: Axle;
  readonly seat: Triple;
  /** The mouth of the left exhaust. The right one mirrors it. */
  readonly exhaust: Triple;
  build(model: Model, paint: string): void;
}

export const WHEEL_ASIDE_METRES = 0.64;
const [DARK, STEEL, WHITE, LAMP, TAIL] = ['#30333f', '#cdd4e0', '#fffaf0', '#fff3b0', '#ff3b30'];
const FLAT: Triple = [Math.PI / 2, 0, 0];

function racer(model: Model, paint: string): void {
  model.pillow(paint, [0, 0.4, -0.1], [0.92, 0.4, 1.6]);
  model.ball(paint, [0, 0.42, 0.6], [0.36, 0.22, 0.62]);
  model.ball(WHITE, [0, 0.5, 0.62], [0.13, 0.165, 0.5]);
  model.pillow(WHITE, [0, 0.24, 1.08], [1.3, 0.08, 0.28]);
  model.pillow(DARK, [0, 0.58, -0.76], [0.56, 0.32, 0.42]);
  model.pillow(paint, [0, 1, -1.02], [1.3, 0.08, 0.38], [0.2, 0, 0]);
  model.box(WHITE, [0, 1.005, -1.02], [0.24, 0.085, 0.385], [0.2, 0, 0]);
  model.mirrored(() => {
    model.pillow(shade(paint, 0.7), [0.54, 0.36, 0.05], [0.3, 0.28, 0.66]);
    model.box(DARK, [0.3, 0.78, -0.98], [0.05, 0.44, 0.12]);
    model.pillow(WHITE, [0.66, 1.01, -1.02], [0.06, 0.26, 0.44]);
  });
}

function buggy(model: Model, paint: string): void {
  model.pillow(paint, [0, 0.56, 0], [0.92, 0.42, 1.75]);
  model.pillow(WHITE, [0, 0.74, 0.62], [0.36, 0.14, 0.52], [0.2, 0, 0]);
  model.rod(STEEL, [-0.5, 0.42, 1.05], [0.5, 0.42, 1.05], 0.07);
  model.rod(STEEL, [-0.42, 1.16, -0.62], [0.42, 1.16, -0.62], 0.05);
  model.ring(DARK, [0, 0.8, -0.95], 0.2, 0.1, [0.3, 0, 0]);
  model.ball(WHITE, [0, 0.8, -0.96], [0.15, 0.15, 0.08], [0.3, 0, 0]);
  model.rod(DARK, [-0.42, 1.1, -0.64], [-0.5, 1.95, -0.85], 0.014);
  model.ball(paint, [-0.5, 1.95, -0.85], 0.08);
  model.mirrored(() => {
    model.rod(STEEL, [0.42, 0.6, -0.5], [0.42, 1.19, -0.62], 0.05);
    model.pillow(paint, [0.64, 0.9, -0.68], [0.4, 0.09, 0.66], [-0.15, 0, 0]);
    model.ball(LAMP, [0.3, 0.8, 0.86], 0.12);
  });
}

function rocket(model: Model, paint: string): void {
  model.ball(paint, [0, 0.52, 0], [0.5, 0.36, 1.12]);
  model.rod(WHITE, [0, 0.52, 0.86], [0, 0.5, 1.3], 0.25, 0.02);
  model.rod(WHITE, [0, 0.56, -0.6], [0, 0.58, -0.98], 0.36, 0.33);
  model.rod(DARK, [0, 0.58, -0.98], [0, 0.58, -1.04], 0.3);
  model.ball('#9fe0ff', [0, 0.84, 0.48], [0.26, 0.17, 0.2]);
  model.pillow(paint, [0, 0.98, -0.92], [0.07, 0.4, 0.36], [-0.5, 0, 0]);
  model.mirrored(() => {
    model.pillow(paint, [0.5, 0.86, -0.9], [0.62, 0.07, 0.42], [0, 0.35, 0.55]);
    model.ball('#ffc52e', [0.75, 1.02, -0.98], [0.07, 0.07, 0.26]);
  });
}

function truck(model: Model, paint: string): void {
  model.pillow(paint, [0, 0.58, -0.02], [1.04, 0.46, 2.05]);
  model.pillow(paint, [0, 0.86, 0.68], [0.94, 0.4, 0.72]);
  model.pillow(STEEL, [0, 0.72, 1.04], [0.6, 0.44, 0.1]);
  model.box(WHITE, [0, 0.68, -1.045], [0.4, 0.15, 0.03]);
  model.pillow('#c98f52', [0.12, 0.92, -0.78], [0.46, 0.3, 0.36], [0, 0.2, 0]);
  for (const z of [-1.08, 1.1]) model.pillow(STEEL, [0, 0.36, z], [1.3, 0.14, 0.16]);
  model.mirrored(() => {
    model.pillow(shade(paint, 0.7), [0.6, 0.84, -0.64], [0.42, 0.16, 0.88]);
    model.rod(STEEL, [0.5, 0.7, -0.3], [0.5, 1.45, -0.36], 0.065);
    model.box(TAIL, [0.36, 0.68, -1.04], [0.14, 0.12, 0.05]);
    model.ball(LAMP, [0.38, 0.88, 1.02], 0.1);
  });
}

function tub(model: Model, paint: string): void {
  model.ball(paint, [0, 0.54, -0.05], [0.6, 0.36, 0.98]);
  model.rod(paint, [0, 0.45, -0.18], [0, 0.88, -0.18], 0.5, 0.62);
  model.ring(WHITE, [0, 0.88, -0.18], 0.6, 0.08, FLAT);
  model.rod(DARK, [0, 0.87, -0.18], [0, 0.89, -0.18], 0.55);
  model.ball(LAMP, [0, 0.64, 0.88], 0.14);
  // A clockwork key.
  model.rod('#ffc52e', [0, 0.72, -0.8], [0, 0.86, -1.1], 0.045);
  model.mirrored(() => model.ring('#ffc52e', [0.17, 0.88, -1.12], 0.13, 0.045, [0.3, 0, 0]));
}

const axle = (aheadMetres: number, radiusMetres: number): Axle => ({ aheadMetres, radiusMetres });

export const BODIES: Readonly<Record<BodyName, Body>> = {
  racer: {
    front: axle(0.68, 0.26),
    rear: axle(-0.66, 0.34),
    seat: [0, 0.56, -0.18],
    exhaust: [0.2, 0.54, -1.16],
    build: racer,
  },
  buggy: {
    front: axle(0.7, 0.35),
    rear: axle(-0.66, 0.41),
    seat: [0, 0.72, -0.16],
    exhaust: [0.3, 0.44, -1.1],
    build: buggy,
  },
  rocket: {
    front: axle(0.62, 0.24),
    rear: axle(-0.6, 0.32),
    seat: [0, 0.7, -0.14],
    exhaust: [0.13, 0.58, -1.18],
    build: rocket,
  },
  truck: {
    front: axle(0.68, 0.36),
    rear: axle(-0.64, 0.37),
    seat: [0, 0.78, -0.16],
    exhaust: [0.3, 0.48, -1.22],
    build: truck,
  },
  tub: {
    front: axle(0.6, 0.27),
    rear: axle(-0.62, 0.29),
    seat: [0, 0.74, -0.18],
    exhaust: [0.24, 0.42, -1.1],
    build: tub,
  },
};

export function bodyGeometry(model: Model, body: Body, paint: string): BufferGeometry {
  body.build(model, paint);
  for (const { aheadMetres, radiusMetres } of [body.front, body.rear]) {
    model.box(DARK, [0, radiusMetres, aheadMetres], [WHEEL_ASIDE_METRES * 2, 0.09, 0.09]);
  }
  const [x, y, z] = body.exhaust;
  model.mirrored(() => {
    model.rod(STEEL, [x, y - 0.04, z + 0.36], body.exhaust, 0.07, 0.105);
    model.rod(DARK, body.exhaust, [x, y, z - 0.012], 0.075);
  });
  const [, seatY, seatZ] = body.seat;
  model.pillow(DARK, [0, seatY + 0.1, seatZ - 0.3], [0.52, 0.42, 0.13], [-0.15, 0, 0]);
  model.ring(DARK, [0, seatY + 0.32, seatZ + 0.46], 0.16, 0.03, [0.5, 0, 0]);
  return model.toGeometry();
}

/** Of radius 1 and width 1, with its axle along X. */
export function wheelGeometry(detailed: boolean): BufferGeometry {
  const model = new Model(detailed);
  const rubber = '#2c2e38';
  const profile = [
    [0, -0.5],
    [0.8, -0.5],
    [1, -0.3],
    [1, 0.3],
    [0.8, 0.5],
    [0, 0.5],
  ];
  const points = profile.map(([radius, aside]) => new Vector2(radius, aside));
  const tyre = detailed ? new LatheGeometry(points, 18) : new CylinderGeometry(1, 1, 1, 12);
  model.add(tyre, rubber, [0, 0, 0], [0, 0, Math.PI / 2]);
  model.mirrored(() => {
    model.add(
      new CircleGeometry(0.56, detailed ? 14 : 8),
      '#f4f1e8',
      [0.52, 0, 0],
      [0, Math.PI / 2, 0],
    );
    for (const spoke of [0, 1, 2]) {
      const bar = new PlaneGeometry(0.15, 0.92).rotateZ((spoke * Math.PI) / 3);
      model.add(bar, '#7d8494', [0.55, 0, 0], [0, Math.PI / 2, 0]);
    }
  });
  return model.toGeometry();
}

/** What a rescued kart hangs from. */
export function balloonGeometry(detailed: boolean): BufferGeometry {
  const model = new Model(detailed);
  const balloons: [string, Triple][] = [
    ['#ff4f45', [0.62, 3.1, -0.1]],
    ['#ffd02e', [-0.62, 3.15, -0.1]],
    ['#3aa0ff', [0, 3.6, 0.35]],
  ];
  for (const [colour, at] of balloons) {
    model.ball(colour, at, [0.56, 0.66, 0.56]);
    model.rod(WHITE, [at[0] * 0.6, 0.6, -0.55], at, 0.015);
  }
  return model.toGeometry();
}
