import { PlaneGeometry } from 'three';
import {
  band,
  box,
  type Joint,
  type Look,
  lathe,
  type Placement,
  polar,
  rod,
  rounded,
  slab,
  spread,
  type Triple,
  tube,
} from '../../toolkit/index.ts';
import { type Axle, type Chassis, sway } from './chassis.ts';
import { BACKWARD, dome, FORWARD, fin, pairs, star } from './forms.ts';
import { CHROME, HEADLIGHT, IRON, SOOT, STEEL, TAIL_LIGHT, WHITE } from './palette.ts';

function addLamps(body: Joint, lens: Look, shell: Look, placement: Placement): void {
  body.pair(lathe(pairs(0, -1.3, 0.95, -0.6, 1.1, 0.1, 0.82, 0.15), 8), shell, placement);
  body.pair(lathe(pairs(0.82, 0.15, 0, 0.45), 8), lens, placement);
}

export function addHeadLamps(body: Joint, at: Triple, radius = 0.1, shell = CHROME): void {
  addLamps(body, HEADLIGHT, shell, { at, turn: FORWARD, scale: radius });
}

export function addTailLamps(body: Joint, at: Triple, radius = 0.07, shell = CHROME): void {
  addLamps(body, TAIL_LIGHT, shell, {
    at,
    turn: BACKWARD,
    scale: [radius * 1.35, radius, radius * 1.15],
  });
}

/** A star on a white disc, on each flank. */
export function addRoundels(body: Joint, at: Triple, radius: number, emblem: Look): void {
  body.pair(dome(radius, 0.012, 12), WHITE, { at, turn: [0, 0, -90] });
  body.pair(fin(star(radius * 0.8), 0.036, 0.004), emblem, { at });
}

/** A chequered plate that faces back. */
export function addPlate(body: Joint, [x, y, z]: Triple, look = WHITE): void {
  body.add(box([0.3, 0.13, 0.03], 0.012), look, { at: [x, y, z] });
  spread(-0.1, 0.1, 5).forEach((aside, index) => {
    const at: Triple = [x + aside, y + (index % 2 ? -0.025 : 0.025), z - 0.018];
    body.add(new PlaneGeometry(0.05, 0.05), SOOT, { at, turn: [0, 180, 0] });
  });
}

/** A rear wing on two struts, with a stripe and end plates in `trim`. */
export function addWing(body: Joint, at: Triple, span: number, look: Look, trim: Look): void {
  const [, y, z] = at;
  const section = rounded(pairs(0.18, 0.01, 0.02, 0.045, -0.2, 0, -0.02, -0.04), 8);
  const endPlate = rounded(pairs(0.2, -0.08, 0.08, 0.08, -0.22, 0.16, -0.18, -0.08), 10);
  body
    .add(fin(section, span, 0.005), look, { at, coats: [[band('x', -0.11, 0.11), trim]] })
    .pair(fin(endPlate, 0.045), trim, { at: [span / 2, y, z] })
    .pair(rod([0.34, y - 0.5, z + 0.2], [0.38, y, z], 0.028, 5), IRON);
}

/** Arches over a pair of wheels. The angles run from straight ahead, over the top. */
export function addMudguards(body: Joint, axle: Axle, look: Look, from = 30, to = 165): void {
  const arc = spread(from, to, 5).map((angle): Triple => {
    const [z, y] = polar(angle, axle.radius + 0.1);
    return [0, y, z];
  });
  body.pair(tube(arc, [0.03, 0.052, 0.055, 0.052, 0.035], { sides: 6, steps: 7 }), look, {
    at: [axle.aside, axle.radius, axle.ahead],
    scale: [axle.width * 11, 1, 1],
  });
}

/** A bar across one end, which curls round the corners. */
export function addBumper(body: Joint, [x, y, z]: Triple, radius = 0.05, look = CHROME): void {
  const curled = z - Math.sign(z) * 0.14;
  const points = pairs(-x, curled, -x * 0.75, z, x * 0.75, z, x, curled);
  const path = points.map(([aside, ahead]): Triple => [aside, y, ahead]);
  body.add(tube(path, radius, { sides: 6, steps: 8 }), look);
}

/** A pair of coil springs, by the left one's foot. */
export function addSprings(body: Joint, at: Triple, look: Look): void {
  const coils = spread(0, 0.32, 9).map((y, index) => [index % 2 ? 0.075 : 0.035, y] as const);
  body.pair(lathe(coils, 6), look, { at, turn: [0, 0, 28] });
}

/** A whip aerial with a pennant. Keep it to one side of the driver. */
export function addPennant(kart: Chassis, at: Triple, heightMetres: number, look: Look): void {
  kart
    .ornament('pennant', { at, turn: [-10, 0, 0] }, sway([4, 22, 3], 2))
    .add(rod([0, 0, 0], [0, heightMetres, 0], 0.014, 4), STEEL)
    .add(slab(pairs(0, 0, 0, -0.22, 0.36, -0.1), 0.02), look, {
      at: [0, heightMetres, 0],
      turn: [0, at[0] > 0 ? 50 : 130, 0],
    });
}
