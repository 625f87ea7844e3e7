import type { Document } from '@gltf-transform/core';
import {
  ball,
  band,
  fade,
  glass,
  loft,
  metal,
  paint,
  rod,
  rounded,
  type Section,
  slab,
  tube,
} from '../toolkit/index.ts';
import { Chassis, sway } from './parts/chassis.ts';
import { addCoaming } from './parts/cockpits.ts';
import { addPipes } from './parts/engines.ts';
import { pairs } from './parts/forms.ts';
import { BLUE, HEADLIGHT, IRON } from './parts/palette.ts';
import { addTailLamps } from './parts/trim.ts';
import { sport } from './parts/wheels.ts';

const SHEEN = metal('#35d6d0');

/** A fly: ruby eyes, a banded abdomen with the sheen of metal, and wings that buzz. */
export function bluebottle(): Document {
  const kart = new Chassis({
    colour: '#1f4fa8',
    seat: [0, 0.5, 0.04],
    front: { ahead: 0.7, aside: 0.58, radius: 0.23, width: 0.2, style: sport(SHEEN) },
    rear: { ahead: -0.52, aside: 0.68, radius: 0.31, width: 0.32, style: sport(SHEEN) },
  });
  const { body } = kart;
  body.add(ball([0.47, 0.25, 0.66], 16), paint(), { at: [0, 0.44, 0.1] });
  addCoaming(kart, IRON);
  body.add(ball([0.3, 0.25, 0.28], 12), paint(0.7), { at: [0, 0.52, 0.86] });
  body.pair(ball([0.18, 0.21, 0.2], 12), glass('#f0342c'), { at: [0.2, 0.66, 0.94] });
  body.pair(ball(0.04, 6), HEADLIGHT, { at: [0.25, 0.76, 1.09] });
  body.add(
    tube(
      [
        [0, 0.46, 1.08],
        [0, 0.4, 1.22],
        [0, 0.26, 1.26],
      ],
      [0.04, 0.035, 0.08],
      { sides: 6 },
    ),
    IRON,
  );
  for (const z of [-0.1, 0.14, 0.38])
    body.pair(
      tube(
        [
          [0.4, 0.44, z],
          [0.62, 0.54, z],
          [0.72, 0.26, z - 0.04],
        ],
        [0.035, 0.02],
        { sides: 4, steps: 4 },
      ),
      IRON,
    );

  const abdomen: Section[] = [
    [-1.2, 0.56, 0.08, 0.07],
    [-1.08, 0.58, 0.3, 0.25],
    [-0.76, 0.6, 0.45, 0.35],
    [-0.42, 0.56, 0.34, 0.27],
  ];
  body.add(loft(abdomen, { squareness: 2, steps: 3 }), paint(), {
    coats: [-1.14, -0.96, -0.74].map((z) => [band('z', z, z + 0.07), SHEEN]),
  });
  for (const side of [1, -1]) {
    const wing = kart.ornament(
      side > 0 ? 'wing_left' : 'wing_right',
      { at: [0.24 * side, 0.88, -0.5], turn: [-12, -10 * side, -52 * side], spins: true },
      sway([9, 0, 0], 6),
    );
    wing.add(
      slab(rounded(pairs(0, 0, 0.2, 0.42, 0.16, 0.8, -0.06, 0.88, -0.2, 0.55), 16), 0.025),
      glass(fade('y', [0, '#6fd0ff'], [0.7, '#e4faff'])),
      { scale: [side, 1, 1] },
    );
    for (const x of [-0.12, 0, 0.13])
      wing.add(rod([0, 0, 0], [x * side, 0.76 - Math.abs(x), 0], [0.026, 0.016], 4), BLUE);
  }
  addPipes(
    kart,
    [
      [0.24, 0.36, -0.7],
      [0.3, 0.32, -0.95],
      [0.3, 0.34, -1.16],
    ],
    0.055,
  );
  addTailLamps(body, [0.3, 0.68, -1.08], 0.055);
  return kart.toDocument();
}
