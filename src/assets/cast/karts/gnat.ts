import type { Document } from '@gltf-transform/core';
import {
  around,
  ball,
  band,
  below,
  lathe,
  loft,
  paint,
  rod,
  type Section,
  slab,
  type Triple,
  tube,
} from '../toolkit/index.ts';
import { Chassis, spin } from './parts/chassis.ts';
import { addCoaming } from './parts/cockpits.ts';
import { addPipes } from './parts/engines.ts';
import { BACKWARD, dome, drum, leaf, pairs } from './parts/forms.ts';
import { CHROME, CREAM, IRON, RED, STEEL, WHITE, YELLOW } from './parts/palette.ts';
import { addHeadLamps, addTailLamps } from './parts/trim.ts';
import { sport } from './parts/wheels.ts';

/** A featherweight on spindly legs, pushed by a caged propeller. */
export function gnat(): Document {
  const kart = new Chassis({
    colour: '#8fd14f',
    seat: [0, 0.52, -0.05],
    front: { ahead: 0.66, aside: 0.64, radius: 0.22, width: 0.18, style: sport(YELLOW) },
    rear: { ahead: -0.52, aside: 0.68, radius: 0.29, width: 0.28, style: sport(YELLOW) },
  });
  const { body } = kart;
  const pod: Section[] = [
    [-0.62, 0.52, 0.14, 0.12],
    [-0.3, 0.48, 0.4, 0.22],
    [0.25, 0.48, 0.41, 0.22],
    [0.68, 0.52, 0.26, 0.2],
    [0.86, 0.52, 0.08, 0.08],
  ];
  body.add(loft(pod, { squareness: 2.2 }), paint(), {
    coats: [
      [below('y', 0.42), CREAM],
      [band('z', 0.5, 0.6), IRON],
    ],
  });
  addCoaming(kart, IRON);
  body.add(rod([0, 0.52, 0.8], [0, 0.44, 1.3], [0.06, 0.01]), CHROME);
  addHeadLamps(body, [0.17, 0.7, 0.76], 0.12, IRON);
  body.pair(
    tube(
      [
        [0.06, 0.7, 0.62],
        [0.16, 1, 0.72],
        [0.32, 1.1, 0.92],
      ],
      0.016,
      { sides: 4 },
    ),
    IRON,
  );
  body.pair(ball(0.05), YELLOW, { at: [0.32, 1.1, 0.92] });
  for (const { ahead, aside, radius } of [kart.layout.front, kart.layout.rear]) {
    const knee: Triple = [aside - 0.2, 0.72, ahead * 0.7];
    body.pair(
      tube([[0.25, 0.5, ahead * 0.5], knee, [aside - 0.14, radius, ahead]], 0.03, { sides: 4 }),
      IRON,
    );
  }

  const hub: Triple = [0, 0.7, -0.92];
  const duct = pairs(0.38, -0.1, 0.45, -0.1, 0.47, 0, 0.43, 0.11, 0.38, 0.09, 0.38, -0.1);
  body.add(lathe(duct, 20), paint(), {
    at: hub,
    turn: BACKWARD,
    coats: [[band('x', -0.1, 0.1), WHITE]],
  });
  body.add(drum(0.13, 0.36), STEEL, { at: [0, 0.7, -0.72], turn: BACKWARD });
  body.add(rod([-0.4, 0.7, -0.84], [0.4, 0.7, -0.84], 0.022, 4), IRON);
  const propeller = kart.ornament(
    'propeller',
    { at: [0, 0.7, -0.95], spins: true },
    spin([0, 0, 4]),
  );
  propeller.add(dome(0.1, 0.16), RED, { turn: BACKWARD });
  for (const angle of around(3))
    propeller.add(slab(leaf(0.37, 0.085), 0.03), YELLOW, { turn: [0, 0, angle] });
  addPipes(
    kart,
    [
      [0.2, 0.36, -0.45],
      [0.36, 0.28, -0.75],
      [0.38, 0.28, -1.04],
    ],
    0.045,
  );
  addTailLamps(body, [0.37, 0.94, -1.04], 0.05);
  return kart.toDocument();
}
