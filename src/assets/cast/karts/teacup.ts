import type { Document } from '@gltf-transform/core';
import {
  above,
  around,
  ball,
  band,
  box,
  glass,
  lathe,
  paint,
  polar,
  rod,
  type Triple,
  tube,
} from '../toolkit/index.ts';
import { Chassis, sway } from './parts/chassis.ts';
import { addPipes } from './parts/engines.ts';
import { dome, pairs } from './parts/forms.ts';
import { BRASS, CHROME, WHITE, WOOD } from './parts/palette.ts';
import { addHeadLamps, addTailLamps } from './parts/trim.ts';
import { whitewall } from './parts/wheels.ts';

/** A gilt-edged cup on its saucer, with the handle behind, a spoon and two lumps. */
export function teacup(): Document {
  const kart = new Chassis({
    colour: '#ff9ec7',
    seat: [0, 0.62, -0.13],
    front: { ahead: 0.62, aside: 0.6, radius: 0.2, width: 0.2, style: whitewall(paint(), BRASS) },
    rear: { ahead: -0.6, aside: 0.66, radius: 0.22, width: 0.28, style: whitewall(paint(), BRASS) },
  });
  const { body } = kart;
  const saucer = pairs(
    0,
    0.26,
    0.45,
    0.28,
    0.8,
    0.5,
    0.86,
    0.56,
    0.8,
    0.565,
    0.7,
    0.51,
    0.45,
    0.42,
    0,
    0.42,
  );
  body.add(lathe(saucer, 24), WHITE, {
    scale: [0.96, 1, 1.22],
    coats: [[above('y', 0.545), BRASS]],
  });
  const outside = pairs(0.36, 0.42, 0.34, 0.48, 0.5, 0.57, 0.6, 0.73, 0.63, 0.9, 0.66, 0.98);
  const at: Triple = [0, 0, 0.02];
  body.add(lathe(outside, 24), paint(), { at, coats: [[above('y', 0.91), WHITE]] });
  body.add(lathe(pairs(0.66, 0.98, 0.635, 1.015, 0.6, 0.98), 24), BRASS, { at });
  body.add(lathe(pairs(0.6, 0.98, 0.55, 0.8), 24), WHITE, { at });
  body.add(lathe(pairs(0.55, 0.8, 0, 0.8), 24), glass('#b8682c'), { at });
  for (const angle of around(10)) {
    const [z, x] = polar(angle + 18, 0.606);
    body.add(dome(0.07, 0.018), WHITE, { at: [x, 0.79, z + 0.02], turn: [100, angle + 18, 0] });
  }
  const handle: Triple[] = [
    [0, 0.88, -0.58],
    [0, 1, -0.84],
    [0, 0.88, -1.04],
    [0, 0.68, -0.86],
    [0, 0.6, -0.48],
  ];
  body.add(tube(handle, 0.05, { sides: 8, steps: 12 }), WHITE, {
    scale: [1.7, 1, 1],
    coats: [[band('x', -0.025, 0.025), BRASS]],
  });
  body.add(box([0.17, 0.17, 0.17]), WHITE, { at: [0.4, 0.62, -0.7], turn: [15, 30, 0] });
  body.add(box([0.15, 0.15, 0.15]), WOOD, { at: [-0.42, 0.61, -0.68], turn: [15, -20, 0] });
  kart
    .ornament('spoon', { at: [-0.5, 0.8, -0.14], turn: [-20, 0, 18] }, sway([5, 0, 3], 2))
    .add(rod([0, 0, 0], [0, 0.55, 0], [0.02, 0.028], 6), CHROME)
    .add(ball([0.1, 0.15, 0.035], 10), CHROME, { at: [0, 0.66, 0] });
  addPipes(
    kart,
    [
      [0.24, 0.3, -0.5],
      [0.28, 0.32, -0.85],
      [0.28, 0.36, -1.1],
    ],
    0.055,
    BRASS,
  );
  addHeadLamps(body, [0.3, 0.61, 0.88], 0.09, BRASS);
  addTailLamps(body, [0.55, 0.5, -0.88], 0.055, BRASS);
  return kart.toDocument();
}
