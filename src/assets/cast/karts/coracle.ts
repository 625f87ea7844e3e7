import type { Document } from '@gltf-transform/core';
import { BoxGeometry } from 'three';
import {
  around,
  ball,
  band,
  box,
  lathe,
  matte,
  paint,
  polar,
  ring,
  rod,
  slab,
  type Triple,
  tube,
} from '../toolkit/index.ts';
import { Chassis, spin, sway } from './parts/chassis.ts';
import { addPipes } from './parts/engines.ts';
import { dome, LEFTWARD, leaf, pairs } from './parts/forms.ts';
import { BRASS, CREAM, DARK_WOOD, HEADLIGHT, RED, WHITE, WOOD } from './parts/palette.ts';
import { addTailLamps } from './parts/trim.ts';
import { whitewall } from './parts/wheels.ts';

/** A round wicker boat, driven by a paddle wheel, with oars shipped and a lantern out. */
export function coracle(): Document {
  const kart = new Chassis({
    colour: '#22b8cf',
    seat: [0, 0.56, 0.02],
    front: { ahead: 0.66, aside: 0.58, radius: 0.23, width: 0.2, style: whitewall(RED, BRASS) },
    rear: { ahead: -0.52, aside: 0.68, radius: 0.28, width: 0.28, style: whitewall(RED, BRASS) },
  });
  const { body } = kart;
  const boat = { at: [0, 0, 0.14], scale: [1, 1, 1.3] } as const;
  const planks = pairs(
    0,
    0.22,
    0.36,
    0.25,
    0.52,
    0.4,
    0.56,
    0.55,
    0.61,
    0.56,
    0.63,
    0.7,
    0.66,
    0.71,
    0.66,
    0.84,
  );
  body.add(lathe(planks, 20), paint(), { ...boat, coats: [[band('y', 0.555, 0.705), WHITE]] });
  body.add(lathe(pairs(0.62, 0.84, 0.5, 0.56, 0, 0.55), 20), WOOD, boat);
  const rope = around(16).map((angle, at): Triple => {
    const [z, x] = polar(angle, 0.65);
    return [x, 0.85 + (at % 2) * 0.015, z * 1.3 + 0.14];
  });
  body.add(tube(rope, 0.05, { sides: 5, steps: 24, closed: true }), matte('#e8c583'));
  body.add(ring(0.15, 0.055, 12), WHITE, {
    at: [0, 0.68, 1.02],
    turn: [102, 0, 0],
    coats: [
      [band('x', -0.06, 0.06), RED],
      [band('y', 0.62, 0.74), RED],
    ],
  });
  for (const side of [1, -1]) {
    kart
      .ornament(
        side > 0 ? 'oar_left' : 'oar_right',
        { at: [0.64 * side, 0.9, 0], turn: [-52, -14 * side, 0] },
        sway([9, 0, 0], 1),
      )
      .add(rod([0, -0.2, 0], [0, 0.5, 0], 0.026, 5), WOOD)
      .add(slab(leaf(0.42, 0.11), 0.035), RED, { at: [0, 0.42, 0] });
  }

  const paddles = kart.ornament(
    'paddle_wheel',
    { at: [0, 0.56, -0.98], spins: true },
    spin([1, 0, 0]),
  );
  paddles.pair(ring(0.26, 0.028, 12), RED, { at: [0.25, 0, 0], turn: LEFTWARD });
  for (const angle of around(7)) {
    paddles.add(new BoxGeometry(0.52, 0.2, 0.035).translate(0, 0.22, 0), CREAM, {
      turn: [angle, 0, 0],
    });
  }
  paddles.add(rod([-0.36, 0, 0], [0.36, 0, 0], 0.07), BRASS);
  body.pair(box([0.07, 0.12, 0.6]), DARK_WOOD, { at: [0.35, 0.56, -0.76] });
  addPipes(
    kart,
    [
      [0.36, 0.4, -0.5],
      [0.42, 0.34, -0.84],
      [0.43, 0.34, -1.08],
    ],
    0.05,
    BRASS,
  );
  addTailLamps(body, [0.4, 0.72, -0.72], 0.06, BRASS);
  body.add(
    tube(
      [
        [0, 0.85, 0.98],
        [0, 1.2, 1.04],
        [0, 1.24, 1.24],
      ],
      0.018,
      { sides: 4 },
    ),
    DARK_WOOD,
  );
  body.add(ball([0.07, 0.09, 0.07]), HEADLIGHT, { at: [0, 1.12, 1.24] });
  body.add(dome(0.09, 0.06, 6), BRASS, { at: [0, 1.18, 1.24] });
  return kart.toDocument();
}
