import type { Document } from '@gltf-transform/core';
import {
  around,
  ball,
  band,
  loft,
  paint,
  polar,
  rod,
  rounded,
  type Section,
  slab,
  spread,
  type Triple,
  tube,
} from '../toolkit/index.ts';
import { Chassis, sway } from './parts/chassis.ts';
import { addCoaming } from './parts/cockpits.ts';
import { addPipes } from './parts/engines.ts';
import { dome, fin, pairs, star } from './parts/forms.ts';
import { CHROME, HEADLIGHT, PINK, PLASMA, RED, STEEL, TYRE, WHITE } from './parts/palette.ts';
import { addHeadLamps, addTailLamps } from './parts/trim.ts';
import { button } from './parts/wheels.ts';

/** A fairground bumper car: a fat rubber skirt, a row of bulbs, and a pole that sparks. */
export function dodgem(): Document {
  const kart = new Chassis({
    colour: '#ffe03d',
    seat: [0, 0.5, -0.08],
    front: { ahead: 0.6, aside: 0.5, radius: 0.17, width: 0.18, style: button(RED) },
    rear: { ahead: -0.6, aside: 0.54, radius: 0.18, width: 0.24, style: button(RED) },
  });
  const { body } = kart;
  const outline = (angle: number, y: number, scale: number): Triple => {
    const [z, x] = polar(angle).map((value) => Math.sign(value) * Math.abs(value) ** 0.72);
    return [x * 0.72 * scale, y, z * 1.06 * scale];
  };
  const loop = (y: number, scale: number): Triple[] =>
    around(16).map((angle) => outline(angle, y, scale));
  body.add(tube(loop(0.3, 1), 0.125, { sides: 6, steps: 24, closed: true }), TYRE);
  body.add(tube(loop(0.44, 0.92), 0.045, { sides: 4, steps: 24, closed: true }), RED);
  const shell: Section[] = [
    [-0.98, 0.5, 0.36, 0.16],
    [-0.72, 0.56, 0.6, 0.35],
    [-0.36, 0.46, 0.66, 0.23],
    [0.2, 0.45, 0.66, 0.23],
    [0.66, 0.52, 0.58, 0.3],
    [0.98, 0.44, 0.32, 0.12],
  ];
  body.add(loft(shell, { squareness: 3, sides: 16 }), paint(), {
    coats: [
      [band('x', -0.2, 0.2), WHITE],
      [band('x', -0.13, 0.13), PINK],
    ],
  });
  addCoaming(kart, RED);
  addHeadLamps(body, [0.34, 0.64, 0.9], 0.1);
  body.pair(
    fin(rounded(pairs(-0.3, 0, -0.9, 0.36, -1.02, 0.3, -0.9, -0.1), 10), 0.12, 0.05),
    PINK,
    { at: [0.46, 0.66, 0], turn: [0, 0, -14] },
  );
  addTailLamps(body, [0.53, 0.93, -1], 0.075);
  for (const angle of around(12))
    body.add(ball(0.04, 5), HEADLIGHT, { at: outline(angle + 15, 0.49, 0.92) });
  addPipes(
    kart,
    [
      [0.22, 0.56, -0.8],
      [0.22, 0.6, -1.08],
    ],
    0.06,
  );

  // The pole leans out, clear of the driver's head.
  const pole = kart.ornament(
    'pole',
    { at: [-0.36, 0.8, -0.68], turn: [-6, 0, 9] },
    sway([2, 0, 1.5], 2),
  );
  pole.add(rod([0, 0, 0], [0, 1.1, 0], 0.028, 6), CHROME, {
    coats: spread(0.2, 0.8, 3).map((y) => [band('y', y, y + 0.14), RED]),
  });
  pole.add(dome(0.09, 0.14), CHROME);
  pole.add(
    tube(
      [
        [0, 1.08, 0],
        [0, 1.24, -0.06],
        [0, 1.28, -0.26],
      ],
      0.018,
      { sides: 4 },
    ),
    STEEL,
  );
  pole.add(slab(star(0.13, 6, 0.35), 0.03), PLASMA, { at: [0, 1.28, -0.28] });
  return kart.toDocument();
}
