import type { Document } from '@gltf-transform/core';
import { IcosahedronGeometry } from 'three';
import {
  above,
  ball,
  band,
  box,
  lathe,
  paint,
  plastic,
  rod,
  spread,
  type Triple,
  wave,
} from '../toolkit/index.ts';
import { Chassis } from './parts/chassis.ts';
import { addPipes } from './parts/engines.ts';
import { dome, drum, FORWARD, pairs } from './parts/forms.ts';
import { BRASS, CHROME, COPPER, HEADLIGHT, IRON, RED } from './parts/palette.ts';
import { addMudguards, addPlate, addTailLamps } from './parts/trim.ts';
import { spoked } from './parts/wheels.ts';

/** A steam engine: brass bands, a cowcatcher, a bunker of coal, and pistons that pump. */
export function boiler(): Document {
  const kart = new Chassis({
    colour: '#8c2740',
    seat: [0, 0.7, -0.24],
    front: { ahead: 0.68, aside: 0.58, radius: 0.29, width: 0.2, style: spoked(RED, BRASS, IRON) },
    rear: { ahead: -0.56, aside: 0.69, radius: 0.48, width: 0.32, style: spoked(RED, BRASS, IRON) },
  });
  const { body } = kart;
  body.add(box([1, 0.14, 2.1], 0.04), IRON, { at: [0, 0.5, -0.04] });
  const bands = [0.4, 0.7].map((z) => [band('z', z, z + 0.06), BRASS] as const);
  body.add(drum(0.3, 0.8, 14), paint(), {
    at: [0, 0.76, 0.66],
    turn: FORWARD,
    coats: [...bands, [above('z', 0.9), IRON]],
  });
  body.add(dome(0.14, 0.08), HEADLIGHT, { at: [0, 0.78, 1.06], turn: FORWARD });
  const chimney = pairs(0.12, 0, 0.09, 0.22, 0.2, 0.42, 0.2, 0.48, 0.14, 0.5, 0, 0.4);
  body.add(lathe(chimney, 10), IRON, { at: [0, 1.02, 0.88], coats: [[above('y', 1.43), BRASS]] });
  body.add(dome(0.13, 0.18), BRASS, { at: [0, 1.03, 0.56] });
  for (const x of spread(-0.4, 0.4, 5))
    body.add(rod([x * 0.8, 0.5, 1], [x, 0.14, 1.36 - Math.abs(x) * 0.5], 0.035, 4), RED);
  body.pair(box([0.1, 0.42, 0.8], 0.04), paint(), {
    at: [0.45, 0.76, -0.2],
    coats: [[above('y', 0.92), BRASS]],
  });
  addMudguards(body, kart.layout.rear, paint(), 20, 150);

  body.add(box([0.96, 0.44, 0.5], 0.05), paint(), {
    at: [0, 0.77, -0.83],
    coats: [[above('y', 0.93), BRASS]],
  });
  spread(-0.3, 0.3, 5).forEach((x, at) => {
    const lump = new IcosahedronGeometry(0.14);
    body.add(lump, plastic('#22242e'), {
      at: [x, 0.98, -0.82 + (at % 2 ? 0.07 : -0.06)],
      turn: [at * 40, at * 70, 0],
    });
  });
  body.add(box([1.1, 0.16, 0.08]), RED, { at: [0, 0.5, -1.1] });
  addPlate(body, [0, 0.76, -1.09], BRASS);
  addTailLamps(body, [0.33, 0.76, -1.12], 0.07, BRASS);
  addPipes(
    kart,
    [
      [0.32, 0.46, -0.9],
      [0.32, 0.48, -1.24],
    ],
    0.06,
    BRASS,
  );
  body.pair(drum(0.085, 0.3, 8), COPPER, { at: [0.5, 1.1, -0.92] });
  for (const side of [1, -1]) {
    const pump = (phase: number): Triple => [0, 0.07 * side * wave(phase, 3), 0];
    kart
      .ornament(
        side > 0 ? 'piston_left' : 'piston_right',
        { at: [0.5 * side, 1.2, -0.92] },
        { move: pump },
      )
      .add(rod([0, -0.1, 0], [0, 0.2, 0], 0.03, 5), CHROME)
      .add(ball(0.065, 6), BRASS, { at: [0, 0.2, 0] });
  }
  return kart.toDocument();
}
