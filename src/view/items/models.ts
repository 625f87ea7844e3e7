// White and grey parts take the tint of their copy, and dark parts keep their own colour.
import {
  Color,
  type ColorRepresentation,
  CylinderGeometry,
  OctahedronGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { type Model, shade, type Triple } from '../render/model.ts';
import { glassPaint } from './glass.ts';

const TAU = Math.PI * 2;
const [INK, WHITE, GREY, CREAM] = ['#2a2433', '#ffffff', '#c4c4c4', '#fff6e6'];
const ORIGIN: Triple = [0, 0, 0];
const FLAT: Triple = [Math.PI / 2, 0, 0];
const VANES = ['#ff4f5e', '#ffd02e', '#25c9a5', '#ff8a2a', '#3aa0ff', '#c86bff'];

/** A triangle of paper, seen from both sides. */
function sheet(model: Model, paint: ColorRepresentation, ...corners: Triple[]): void {
  const points = corners.map((corner) => new Vector3(...corner));
  model.shape.triangle(points, new Color(paint));
  model.shape.triangle(points.reverse(), new Color(paint));
}

/** A point on a wheel whose axle points forward. */
function spoke(turns: number, radius: number, ahead = 0): Triple {
  return [Math.sin(turns * TAU) * radius, Math.cos(turns * TAU) * radius, ahead];
}

export function parcel(model: Model): void {
  const ribbon = '#ff3d6e';
  model.box('#ffe9b0', ORIGIN, [0.92, 0.7, 0.92]);
  model.box('#ffffff', [0, 0.3, 0], [1.02, 0.2, 1.02]);
  model.box(ribbon, [0, 0.03, 0], [0.22, 0.79, 1.05]);
  model.box(ribbon, [0, 0.03, 0], [1.05, 0.79, 0.22]);
  model.box(CREAM, [0, 0.7, 0], [0.06, 0.7, 0.06]);
}

export function pinwheel(model: Model): void {
  VANES.forEach((colour, index) => {
    const at = (share: number, radius: number, ahead = 0): Triple =>
      spoke((index + share) / VANES.length, radius, ahead);
    sheet(model, colour, ORIGIN, at(0, 0.82), at(1, 0.44));
    sheet(model, shade(colour, 0.55), [0, 0, -0.06], at(0, 0.82), at(0.25, 0.34, -0.2));
  });
  model.add(new OctahedronGeometry(0.14), WHITE, [0, 0, -0.12]);
}

/** Of radius 1, with fins that point through it. */
export function boostRing(model: Model): void {
  const arcs = 12;
  for (let arc = 0; arc < arcs; arc++) {
    const piece = new TorusGeometry(1, 0.07, model.detailed ? 8 : 4, 2, TAU / arcs);
    model.add(piece, arc % 2 ? '#ff7a1f' : '#ffe23a', ORIGIN, [0, 0, (arc * TAU) / arcs]);
    const at = arc / arcs;
    const colour = arc % 2 ? '#ff4f2e' : WHITE;
    sheet(model, colour, spoke(at - 0.02, 1.04), spoke(at + 0.02, 1.04), spoke(at, 1.3, -0.3));
  }
}

/** A cut gem. It is drawn unlit, so that it shines in a cave, and each facet has its own shade. */
export function gem(model: Model): void {
  const facets = ['#b43dff', '#f3b8ff', '#7a2bf0', '#e06bff'];
  const corner = (step: number, radius: number, up: number): Triple => {
    const [x, z] = spoke(step / 8, radius);
    return [x, up, z];
  };
  for (let step = 0; step < 8; step++) {
    const [from, to] = [corner(step, 0.75, 0.2), corner(step + 1, 0.75, 0.2)];
    const [crown, next] = [corner(step + 0.5, 0.45, 0.58), corner(step + 1.5, 0.45, 0.58)];
    sheet(model, shade(facets[step % 4], 0.8), from, to, [0, -0.75, 0]);
    sheet(model, facets[(step + 1) % 4], from, to, crown);
    sheet(model, facets[(step + 2) % 4], crown, next, to);
    sheet(model, '#fdeeff', crown, next, [0, 0.58, 0]);
  }
}

export function cork(model: Model): void {
  model.rod(WHITE, [0, 0, -0.55], [0, 0, 0.6], 0.5, 0.35);
  model.rod('#8c1d2e', [0, 0, 0.4], [0, 0, 0.62], 0.385, 0.355);
  for (let speck = 0; speck < 12; speck++) {
    const at = spoke(speck / 12, 0.44 - (speck % 3) * 0.03, (speck % 3) * 0.25 - 0.35);
    model.add(new OctahedronGeometry(0.08), '#6e4426', at);
  }
}

export function wasp(model: Model): void {
  const bands = [0.16, 0.3, 0.35, 0.3, 0.17, 0];
  for (let band = 1; band < bands.length; band++) {
    const fold = new CylinderGeometry(bands[band - 1], bands[band], 0.2, 5).toNonIndexed();
    fold.computeVertexNormals();
    model.add(fold, band % 2 ? WHITE : INK, [0, 0, 0.25 - band * 0.2], FLAT);
  }
  model.add(new OctahedronGeometry(0.36), WHITE, [0, 0.04, 0.38]);
  model.mirrored(() => {
    model.ball(INK, [0.17, 0.13, 0.5], 0.1);
    model.rod(INK, [0.06, 0.25, 0.45], [0.24, 0.58, 0.7], 0.025);
  });
}

/** Raised in a V, so that scaling them up and down beats them. */
export function waspWings(model: Model): void {
  for (const side of [-1, 1]) {
    sheet(model, WHITE, [0, 0, 0.25], [side * 1.05, 0.6, 0.05], [side * 0.7, 0.2, -0.35]);
    sheet(model, '#c9e6ff', [0, 0, 0.25], [side * 0.7, 0.2, -0.35], [side * 0.3, 0.05, -0.5]);
  }
}

export function snowflake(model: Model): void {
  for (let arm = 0; arm < 6; arm++) {
    const turns = arm / 6;
    for (const [paint, width, depth] of [
      [WHITE, 0.09, 0.16],
      ['#2f7de0', 0.19, 0.08],
    ] as const) {
      const rim = width - 0.09;
      model.box(paint, spoke(turns, 0.45), [width, 0.9 + rim, depth], [0, 0, -turns * TAU]);
      for (const side of [-1, 1]) {
        const turn: Triple = [0, 0, -turns * TAU - side * 0.9];
        model.box(paint, spoke(turns + side * 0.03, 0.64), [width, 0.3 + rim, depth], turn);
      }
    }
  }
}

/** Of radius 1, lying on the ground, with the jar that it came from. */
export function jam(model: Model): void {
  const dollop = (paint: string, at: Triple, radius: number, height: number): void => {
    const dome = new SphereGeometry(1, radius > 0.5 ? 12 : 7, 4);
    model.add(dome, paint, at, ORIGIN, [radius, height, radius]);
  };
  dollop(WHITE, ORIGIN, 0.88, 0.2);
  for (let lobe = 0; lobe < 5; lobe++) {
    const [x, z] = spoke(lobe / 5 + (lobe % 2) * 0.04, 0.72);
    dollop(lobe % 2 ? WHITE : GREY, [x, 0, z], 0.3 + (lobe % 3) * 0.06, 0.14);
  }
  model.rod(WHITE, [0, 0.05, 0], [0.16, 0.7, 0], 0.3);
}

/** Apart from the jam because they must not take its tint. */
export function jarTrimmings(model: Model): void {
  model.rod(CREAM, [0.06, 0.3, 0], [0.115, 0.52, 0], 0.315);
  model.rod(WHITE, [0.16, 0.7, 0], [0.195, 0.84, 0], 0.38, 0.3);
}

export function star(model: Model): void {
  for (let edge = 0; edge < 10; edge++) {
    const [from, to] = [edge, edge + 1].map((step) => spoke(step / 10, step % 2 ? 0.48 : 1));
    for (const ahead of [-0.3, 0.3]) {
      sheet(model, edge % 2 ? '#ffb81f' : '#fff04a', from, to, [0, 0, ahead]);
    }
  }
}

/** Its string is tied at the origin. */
export function kite(model: Model): void {
  const corners: Triple[] = [
    [0, 0.85, 0.25],
    [0.95, 0, 0.25],
    [0, -1.3, 0.25],
    [-0.95, 0, 0.25],
  ];
  corners.forEach((corner, index) => {
    const next = corners[(index + 1) % 4];
    sheet(model, index % 2 ? WHITE : '#40308c', ORIGIN, corner, next);
    model.rod(WHITE, corner, next, 0.035);
  });
}

export function bow(model: Model): void {
  for (const side of [-1, 1]) {
    sheet(model, WHITE, ORIGIN, [side * 0.26, 0.14, 0], [side * 0.26, -0.14, 0]);
  }
}

/** One metre long, forward from the origin. */
export function string(model: Model): void {
  model.box(WHITE, [0, 0, 0.5], [0.035, 0.035, 1]);
}

export function bubble(model: Model): void {
  const sides = model.detailed ? 32 : 20;
  model.add(new SphereGeometry(1, sides, sides / 2), glassPaint(0.13, 0, 1), ORIGIN);
}

/** Stands on the origin, round a kart. */
export function ice(model: Model): void {
  const [x, y, z] = [1.8, 2, 2.7];
  const frost = glassPaint(0.85, 0.9);
  model.box(glassPaint(0.5, 0, 0.2), [0, y / 2, 0], [x, y, z]);
  model.box(glassPaint(0.45, 0.8), [0, y, 0], [x, 0.1, z]);
  model.mirrored(() => {
    model.box(frost, [x / 2, y, 0], [0.09, 0.12, z]);
    for (const end of [-z / 2, z / 2]) {
      model.box(frost, [x / 2, y / 2, end], [0.08, y, 0.08]);
      model.box(frost, [x / 4, y, end], [x / 2, 0.12, 0.09]);
      model.rod(frost, [0.6, y, end], [0.6, y - 0.55, end], 0.1, 0);
      model.rod(frost, [0.25, y, end], [0.25, y - 0.3, end], 0.08, 0);
      model.rod(glassPaint(0.85, 0.3), [0.8, 0, end * 0.9], [1.3, 0.8, end * 1.1], 0.26, 0);
    }
  });
}

/** A flat ring of radius 1, bright at its edge and clear within. */
export function hoop(model: Model): void {
  band(model, [
    [0.6, 0, glassPaint(0)],
    [0.84, 0, glassPaint(0.85)],
    [0.96, 0, glassPaint(1, 0.9)],
    [1, 0, glassPaint(0, 1)],
  ]);
}

/** A wall of radius 1 and height 1, with a wake on the ground within it. */
export function shockWave(model: Model): void {
  band(model, [
    [0.7, 0, glassPaint(0)],
    [0.96, 0, glassPaint(0.7)],
    [1, 0.1, glassPaint(1, 0.9)],
    [1, 0.35, glassPaint(0.8)],
    [0.98, 1, glassPaint(0)],
  ]);
}

/** Turns a profile of radius, height and paint round the up axis, blending the paints. */
function band({ shape }: Model, profile: readonly (readonly [number, number, Color])[]): void {
  const sides = 28;
  const up = new Vector3(0, 1, 0);
  for (let side = 0; side <= sides; side++) {
    profile.forEach(([radius, height, paint], row) => {
      const [x, z] = spoke(side / sides, radius);
      const index = shape.vertex(new Vector3(x, height, z), up, paint);
      const before = index - profile.length;
      if (side > 0 && row > 0)
        shape.indices.push(index, index - 1, before, before, index - 1, before - 1);
    });
  }
}
