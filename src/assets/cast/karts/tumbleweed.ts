import type { Document } from '@gltf-transform/core';
import { BoxGeometry } from 'three';
import {
  around,
  ball,
  box,
  loft,
  paint,
  plastic,
  polar,
  rod,
  type Triple,
  tube,
} from '../toolkit/index.ts';
import { Chassis, spin } from './parts/chassis.ts';
import { addSeat } from './parts/cockpits.ts';
import { addPipes } from './parts/engines.ts';
import {
  COPPER,
  CREAM,
  DARK_WOOD,
  FIRE,
  GREEN,
  IRON,
  PINK,
  STEEL,
  WHITE,
  WOOD,
} from './parts/palette.ts';
import { addTailLamps } from './parts/trim.ts';
import { spoked } from './parts/wheels.ts';

const TURQUOISE = plastic('#22c1b4');

/** A buckboard from the plains, with a steer's horns, a cactus, and the weed rolling behind. */
export function tumbleweed(): Document {
  const kart = new Chassis({
    colour: '#d9b36c',
    seat: [0, 0.62, 0],
    front: {
      ahead: 0.72,
      aside: 0.58,
      radius: 0.32,
      width: 0.18,
      style: spoked(WOOD, TURQUOISE, IRON),
    },
    rear: {
      ahead: -0.56,
      aside: 0.68,
      radius: 0.46,
      width: 0.28,
      style: spoked(WOOD, TURQUOISE, IRON),
    },
  });
  const { body } = kart;
  body.add(box([0.9, 0.1, 1.55]), DARK_WOOD, { at: [0, 0.48, 0.2] });
  addSeat(kart, plastic('#d6452f'), TURQUOISE);
  for (const y of [0.6, 0.75]) {
    body.pair(box([0.06, 0.13, 1.45], 0.02), paint(y), { at: [0.43 + (y - 0.6) * 0.2, y, 0.2] });
    body.add(box([0.88, 0.13, 0.06], 0.02), paint(), { at: [0, y, 0.94] });
  }
  for (const z of [-0.4, 0.2, 0.8])
    body.pair(new BoxGeometry(0.04, 0.4, 0.07), IRON, { at: [0.49, 0.64, z], turn: [0, 0, -10] });
  body.add(
    loft(
      [
        [0.9, 0.86, 0.16, 0.12],
        [1.06, 0.8, 0.14, 0.11],
        [1.24, 0.64, 0.06, 0.05],
      ],
      { sides: 8 },
    ),
    WHITE,
  );
  body.pair(ball(0.04, 6), FIRE, { at: [0.09, 0.86, 1.1] });
  body.pair(
    tube(
      [
        [0.1, 0.9, 0.96],
        [0.45, 0.92, 0.98],
        [0.68, 1.16, 1.06],
      ],
      [0.07, 0.05, 0.005],
      { sides: 6 },
    ),
    CREAM,
  );
  body.add(
    tube(
      [
        [0.5, 0.8, -0.5],
        [0.54, 1.1, -0.52],
        [0.56, 1.42, -0.54],
      ],
      [0.07, 0.085, 0.08, 0.05],
      { sides: 6 },
    ),
    GREEN,
  );
  body.add(
    tube(
      [
        [0.54, 1.04, -0.52],
        [0.72, 1.08, -0.52],
        [0.75, 1.3, -0.52],
      ],
      [0.05, 0.055, 0.035],
      { sides: 6 },
    ),
    GREEN,
  );
  body.add(ball(0.055, 6), PINK, { at: [0.56, 1.45, -0.54] });

  const weed = kart.ornament('weed', { at: [0, 0.64, -0.88], spins: true }, spin([1, 0, 0]));
  weed.add(ball(0.28, 10), paint(0.6));
  for (let twig = 0; twig < 12; twig++) {
    const path = around(7).map((angle, at): Triple => {
      const [x, y] = polar(angle, 0.34 + 0.035 * Math.sin(at * 2.4 + twig));
      return [x, y, 0.08 * Math.sin(at * 3.7 + twig)];
    });
    weed.add(tube(path, 0.022, { sides: 3, steps: 12, closed: true }), twig % 3 ? paint() : CREAM, {
      turn: [twig * 67, twig * 41, 0],
    });
  }
  body.pair(rod([0.42, 0.5, -0.5], [0.42, 0.64, -0.9], 0.035, 5), IRON);
  body.add(rod([-0.44, 0.64, -0.88], [0.44, 0.64, -0.88], 0.025, 5), STEEL);
  addPipes(
    kart,
    [
      [0.36, 0.42, -0.4],
      [0.42, 0.32, -0.8],
      [0.42, 0.34, -1.08],
    ],
    0.05,
    COPPER,
  );
  addTailLamps(body, [0.46, 0.68, -0.96], 0.06, COPPER);
  return kart.toDocument();
}
