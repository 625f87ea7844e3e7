import type { Document } from '@gltf-transform/core';
import {
  above,
  band,
  below,
  box,
  lathe,
  paint,
  spread,
  type Triple,
  tube,
  wave,
} from '../toolkit/index.ts';
import { Chassis } from './parts/chassis.ts';
import { addSeat } from './parts/cockpits.ts';
import { addPipes } from './parts/engines.ts';
import { pairs } from './parts/forms.ts';
import { BLUE, BRASS, CHROME, RED, WHITE, WINDOW, YELLOW } from './parts/palette.ts';
import { addBumper, addHeadLamps, addPlate, addTailLamps } from './parts/trim.ts';
import { whitewall } from './parts/wheels.ts';

/** A dairy's round-nosed van, loaded with rattling bottles and two churns. */
export function milkFloat(): Document {
  const kart = new Chassis({
    colour: '#cfe8ff',
    seat: [0, 0.62, 0],
    front: { ahead: 0.7, aside: 0.58, radius: 0.25, width: 0.22, style: whitewall(BLUE) },
    rear: { ahead: -0.66, aside: 0.62, radius: 0.28, width: 0.3, style: whitewall(BLUE) },
  });
  const { body } = kart;
  body.add(box([1.06, 0.26, 2.1], 0.08), BLUE, { at: [0, 0.42, -0.04] });
  addSeat(kart, RED, WHITE);
  body.add(box([1.08, 0.6, 0.58], 0.2, true), paint(), {
    at: [0, 0.72, 0.82],
    coats: [
      [below('y', 0.62), BLUE],
      [band('y', 0.62, 0.68), WHITE],
    ],
  });
  body.add(box([0.8, 0.18, 0.05], 0.025), WINDOW, { at: [0, 1.06, 0.78], turn: [-14, 0, 0] });
  body.add(
    tube(
      [
        [-0.44, 0.94, 0.82],
        [-0.38, 1.14, 0.76],
        [0.38, 1.14, 0.76],
        [0.44, 0.94, 0.82],
      ],
      0.03,
      { sides: 4, steps: 10 },
    ),
    WHITE,
  );
  addHeadLamps(body, [0.3, 0.8, 1.12], 0.1);
  addBumper(body, [0.56, 0.36, 1.18]);

  body.add(box([1.5, 0.2, 0.8], 0.05), paint(), {
    at: [0, 0.7, -0.78],
    coats: [[band('y', 0.67, 0.73), BLUE]],
  });
  const churn = pairs(0.16, 0, 0.16, 0.28, 0.09, 0.39, 0.09, 0.44, 0.125, 0.47, 0, 0.52);
  body.pair(lathe(churn, 10), CHROME, {
    at: [0.56, 0.8, -0.8],
    coats: [[band('y', 0.92, 1.02), RED]],
  });
  const rattle = (phase: number): Triple => [0, 0.008 * wave(phase, 6), 0];
  const crate = kart.ornament('crate', { at: [0, 0.8, -0.86] }, { move: rattle });
  crate.add(box([0.72, 0.12, 0.46], 0.02), RED, { at: [0, 0.05, 0] });
  const bottle = lathe(pairs(0.07, 0.1, 0.07, 0.2, 0.036, 0.28, 0.046, 0.33, 0, 0.335), 6);
  for (const x of spread(-0.255, 0.255, 4)) {
    for (const z of [-0.11, 0.11])
      crate.add(bottle, WHITE, {
        at: [x, 0, z],
        coats: [[above('y', 0.285), x * z > 0 ? BRASS : BLUE]],
      });
  }
  addPipes(
    kart,
    [
      [0.3, 0.36, -0.9],
      [0.3, 0.36, -1.2],
    ],
    0.05,
  );
  addTailLamps(body, [0.6, 0.7, -1.2], 0.065);
  addPlate(body, [0, 0.47, -1.1], YELLOW);
  return kart.toDocument();
}
