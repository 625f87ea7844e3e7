import type { Document } from '@gltf-transform/core';
import {
  above,
  band,
  below,
  glow,
  type Look,
  lathe,
  paint,
  type Region,
  rod,
  slab,
  spread,
  tube,
} from '../toolkit/index.ts';
import { Chassis, spin } from './parts/chassis.ts';
import { addCoaming } from './parts/cockpits.ts';
import { addNozzles } from './parts/engines.ts';
import { BACKWARD, dome, drum, FORWARD, pairs, star } from './parts/forms.ts';
import { BLUE, CREAM, DARK_WOOD, IRON, RED, WHITE, YELLOW } from './parts/palette.ts';
import { addRoundels, addTailLamps } from './parts/trim.ts';
import { sport } from './parts/wheels.ts';

/** A barber-striped firework, with a bundle of bangers and a lit fuse on its tail. */
export function firecracker(): Document {
  const kart = new Chassis({
    colour: '#ff6a2b',
    seat: [0, 0.62, -0.08],
    front: { ahead: 0.62, aside: 0.6, radius: 0.26, width: 0.24, style: sport(YELLOW, BLUE) },
    rear: { ahead: -0.6, aside: 0.68, radius: 0.37, width: 0.36, style: sport(YELLOW, BLUE) },
  });
  const { body } = kart;
  const slant = (from: number): Region => [
    ([x, , z]) => from - z - x * 0.5,
    ([x, , z]) => z + x * 0.5 - from - 0.13,
  ];
  body.add(rod([0, 0.5, -0.7], [0, 0.5, 0.72], 0.33, 16), paint(), {
    coats: spread(-0.5, 0.55, 4).map((from) => [slant(from), CREAM]),
  });
  body.add(lathe(pairs(0, 0, 0.43, 0, 0.44, 0.05, 0.2, 0.42, 0, 0.68), 16), BLUE, {
    at: [0, 0.52, 0.68],
    turn: FORWARD,
    coats: [
      [above('z', 1.14), YELLOW],
      [below('z', 0.76), YELLOW],
    ],
  });
  addCoaming(kart, RED);
  addRoundels(body, [0.335, 0.5, 0.2], 0.1, BLUE);

  const banger = (x: number, y: number, z: number, look: Look): void => {
    body.add(drum(0.135, 0.56, 10), look, {
      at: [x, y, z],
      turn: BACKWARD,
      coats: [[band('z', -0.9, -0.8), WHITE]],
    });
    body.add(dome(0.07, 0.015, 8), CREAM, { at: [x, y, z - 0.28], turn: BACKWARD });
  };
  for (const x of [-0.27, 0, 0.27]) banger(x, 0.68, -0.82, x === 0 ? YELLOW : paint());
  for (const x of [-0.135, 0.135]) banger(x, 0.91, -0.8, BLUE);
  addNozzles(kart, [0.17, 0.38, -1.14], 0.17);
  const rocket = { at: [0.56, 1.02, -0.66], turn: [52, 8, 0] } as const;
  body.pair(rod([0, -0.24, 0], [0, 0.16, 0], 0.085), WHITE, rocket);
  body.pair(lathe(pairs(0, 0.16, 0.125, 0.16, 0, 0.4), 8), BLUE, rocket);
  body.pair(rod([0.36, 0.7, -0.7], [0.56, 1.02, -0.66], 0.025, 4), IRON);
  body.add(
    tube(
      [
        [0, 0.68, -1.08],
        [0.03, 0.72, -1.24],
        [0.14, 0.9, -1.28],
      ],
      0.02,
      { sides: 4 },
    ),
    DARK_WOOD,
  );
  kart
    .ornament('spark', { at: [0.15, 0.92, -1.28], spins: true }, spin([0, 0, 2]))
    .add(slab(star(0.13, 7, 0.4), 0.03), glow('#ffe45c'));
  addTailLamps(body, [0.42, 0.5, -0.92], 0.055);
  return kart.toDocument();
}
