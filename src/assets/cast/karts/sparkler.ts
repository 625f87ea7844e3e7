import type { Document } from '@gltf-transform/core';
import {
  ball,
  band,
  glow,
  loft,
  paint,
  rod,
  type Section,
  slab,
  spread,
} from '../toolkit/index.ts';
import { Chassis, spin } from './parts/chassis.ts';
import { addCoaming, addScreen } from './parts/cockpits.ts';
import { addNozzles } from './parts/engines.ts';
import { pairs, plate, star } from './parts/forms.ts';
import { BRASS, HEADLIGHT, PINK, WHITE } from './parts/palette.ts';
import { addTailLamps } from './parts/trim.ts';
import { turbine } from './parts/wheels.ts';

const SPARK = glow('#ffe45c');

/** A shooting star, trailing two wands whose sparks whirl. */
export function sparkler(): Document {
  const kart = new Chassis({
    colour: '#b04cf0',
    seat: [0, 0.46, -0.08],
    front: { ahead: 0.74, aside: 0.5, radius: 0.21, width: 0.2, style: turbine(BRASS, SPARK) },
    rear: { ahead: -0.7, aside: 0.64, radius: 0.29, width: 0.34, style: turbine(BRASS, SPARK) },
  });
  const { body } = kart;
  const points = pairs(
    0,
    1.4,
    0.3,
    0.48,
    0.9,
    0.22,
    0.44,
    -0.24,
    0.44,
    -1.12,
    0,
    -0.72,
    -0.44,
    -1.12,
    -0.44,
    -0.24,
    -0.9,
    0.22,
    -0.3,
    0.48,
  );
  body.add(plate(points, 0.16), paint(), { at: [0, 0.5, 0] });
  body.add(plate(points, 0.07), BRASS, { at: [0, 0.45, 0], scale: [1.08, 1, 1.06] });
  const hull: Section[] = [
    [-0.9, 0.48, 0.1, 0.1],
    [-0.45, 0.46, 0.37, 0.22],
    [0.1, 0.43, 0.41, 0.21],
    [0.6, 0.5, 0.22, 0.18],
    [1.15, 0.52, 0.03, 0.04],
  ];
  body.add(loft(hull, { squareness: 2.2 }), paint(), { coats: [[band('x', -0.06, 0.06), PINK]] });
  addCoaming(kart, WHITE);
  addScreen(kart, 0.22, BRASS);
  body.pair(plate(star(0.11), 0.03), SPARK, { at: [0.58, 0.585, 0.16] });
  body.add(slab(star(0.27), 0.12, 0.05), BRASS, { at: [0, 0.8, -0.74], turn: [20, 0, 0] });
  body.add(slab(star(0.14), 0.04), SPARK, { at: [0, 0.82, -0.8], turn: [20, 0, 0] });

  body.pair(rod([0.34, 0.55, -0.8], [0.66, 1.2, -1.04], [0.035, 0.02], 6), WHITE, {
    coats: spread(0.66, 1.06, 3).map((y) => [band('y', y, y + 0.1), PINK]),
  });
  for (const side of [1, -1]) {
    kart
      .ornament(
        side > 0 ? 'spark_left' : 'spark_right',
        { at: [0.66 * side, 1.22, -1.06], spins: true },
        spin([0, 0, 1.5 * side]),
      )
      .add(slab(star(0.21, 6, 0.36), 0.04), SPARK)
      .add(ball(0.06), HEADLIGHT);
  }
  addNozzles(kart, [0.19, 0.38, -1.12], 0.16, glow('#ff7be0'));
  addTailLamps(body, [0.42, 0.54, -1.1], 0.05, BRASS);
  return kart.toDocument();
}
