import type { Document } from '@gltf-transform/core';
import {
  around,
  ball,
  lathe,
  matte,
  paint,
  plastic,
  polar,
  ring,
  rod,
  spread,
  type Triple,
} from '../toolkit/index.ts';
import { Chassis, spin } from './parts/chassis.ts';
import { addPipes } from './parts/engines.ts';
import { dome, drum, FORWARD, LEFTWARD, pairs } from './parts/forms.ts';
import { BLUE, BRASS, CHROME, PINK, RED, WOOD, YELLOW } from './parts/palette.ts';
import { addHeadLamps, addTailLamps } from './parts/trim.ts';
import { button } from './parts/wheels.ts';

/** A clockwork toy from a sewing box: a thimble on buttons, with a reel, a needle and its key. */
export function thimble(): Document {
  const kart = new Chassis({
    colour: '#9d8cff',
    seat: [0, 0.52, 0.04],
    front: { ahead: 0.52, aside: 0.52, radius: 0.22, width: 0.14, style: button(YELLOW) },
    rear: { ahead: -0.48, aside: 0.62, radius: 0.33, width: 0.28, style: button(PINK) },
  });
  const { body } = kart;
  const at: Triple = [0, 0, 0.1];
  body.add(lathe(pairs(0, 0.18, 0.3, 0.2, 0.42, 0.32, 0.5, 0.76), 20), paint(), { at });
  body.add(lathe(pairs(0.5, 0.76, 0.52, 0.84, 0.56, 0.87, 0.53, 0.92, 0.47, 0.88), 20), CHROME, {
    at,
  });
  body.add(lathe(pairs(0.47, 0.88, 0.42, 0.62, 0, 0.6), 20), matte('#d83a6a'), { at });
  [0.44, 0.56, 0.68].forEach((y, row) => {
    for (const angle of around(16).map((each) => each + row * 11.25)) {
      const [z, x] = polar(angle, 0.362 + y * 0.182);
      body.add(dome(0.042, 0.012, 6), paint(0.4), { at: [x, y, z + 0.1], turn: [100, angle, 0] });
    }
  });
  body.add(rod([0, 0.52, 0.6], [0, 0.56, 1.3], [0.045, 0.006]), CHROME);
  body.add(ball([0.33, 0.27, 0.28], 14), RED, { at: [0, 0.56, 0.6] });
  addHeadLamps(body, [0.17, 0.66, 0.84], 0.075);

  const thread = spread(-0.24, 0.24, 9).map((y, index) => [index % 2 ? 0.22 : 0.205, y] as const);
  body.add(lathe(thread, 10), plastic('#2fd0c0'), { at: [0, 0.52, -0.62], turn: LEFTWARD });
  body.pair(drum(0.27, 0.07, 12), WOOD, { at: [0.27, 0.52, -0.62], turn: LEFTWARD });
  kart
    .ornament('key', { at: [0, 0.66, -0.8], turn: [24, 0, 0], spins: true }, spin([0, 0, 0.5]))
    .add(rod([0, 0, 0.05], [0, 0, -0.3], 0.045), BRASS)
    .pair(ring(0.125, 0.05, 10), BRASS, { at: [0.16, 0, -0.28], turn: FORWARD });
  for (const [x, y, head] of [
    [0.62, 1.26, RED],
    [0.78, 1.06, YELLOW],
    [-0.66, 1.2, BLUE],
  ] as const) {
    body.add(rod([Math.sign(x) * 0.28, 0.7, -0.55], [x, y, -0.7], 0.014, 4), CHROME);
    body.add(ball(0.07, 8), head, { at: [x, y, -0.7] });
  }
  addPipes(
    kart,
    [
      [0.2, 0.28, -0.4],
      [0.24, 0.26, -0.92],
    ],
    0.045,
  );
  addTailLamps(body, [0.38, 0.5, -0.84], 0.05);
  return kart.toDocument();
}
