import type { Document } from '@gltf-transform/core';
import { BoxGeometry } from 'three';
import {
  around,
  ball,
  band,
  below,
  box,
  loft,
  paint,
  type Section,
  slab,
  spread,
} from '../toolkit/index.ts';
import { Chassis, spin } from './parts/chassis.ts';
import { addCoaming, addScreen } from './parts/cockpits.ts';
import { addPipes } from './parts/engines.ts';
import { BACKWARD, dome, leaf } from './parts/forms.ts';
import { BRASS, CREAM, DARK_WOOD, GREEN, LEATHER, ORANGE, SOOT, YELLOW } from './parts/palette.ts';
import { addHeadLamps, addMudguards, addTailLamps } from './parts/trim.ts';
import { spoked } from './parts/wheels.ts';

/** A vintage roadster with leaf-green wings, and a flower that turns where the spare would be. */
export function marigold(): Document {
  const kart = new Chassis({
    colour: '#ffb020',
    seat: [0, 0.52, -0.2],
    front: { ahead: 0.76, aside: 0.56, radius: 0.3, width: 0.17, style: spoked(CREAM, paint()) },
    rear: { ahead: -0.62, aside: 0.63, radius: 0.35, width: 0.3, style: spoked(CREAM, paint()) },
  });
  const { body } = kart;
  const hull: Section[] = [
    [-1, 0.56, 0.14, 0.13],
    [-0.66, 0.52, 0.39, 0.24],
    [-0.15, 0.48, 0.43, 0.22],
    [0.45, 0.55, 0.33, 0.27],
    [1, 0.55, 0.26, 0.25],
  ];
  body.add(loft(hull), paint(), {
    coats: [
      [below('y', 0.44), CREAM],
      [band('z', 0.62, 0.69), LEATHER],
    ],
  });
  addCoaming(kart, LEATHER);
  addScreen(kart, 0.32, BRASS);
  body.add(ball([0.25, 0.26, 0.07], 12, 3), BRASS, { at: [0, 0.55, 1.01] });
  for (const x of spread(-0.14, 0.14, 5))
    body.add(new BoxGeometry(0.03, 0.34, 0.02), SOOT, { at: [x, 0.55, 1.075] });
  addHeadLamps(body, [0.36, 0.72, 1.02], 0.11, BRASS);
  addMudguards(body, kart.layout.front, GREEN, 35, 185);
  addMudguards(body, kart.layout.rear, GREEN, 0, 160);
  body.pair(box([0.3, 0.05, 0.62]), GREEN, { at: [0.56, 0.3, 0.1] });

  const flower = kart.ornament(
    'flower',
    { at: [0, 0.74, -1.04], turn: [22, 0, 0], spins: true },
    spin([0, 0, 0.5]),
  );
  for (const angle of around(8)) {
    flower.add(slab(leaf(0.4, 0.12), 0.04), ORANGE, { turn: [0, 0, angle] });
    flower.add(slab(leaf(0.29, 0.08), 0.04), YELLOW, {
      at: [0, 0, -0.035],
      turn: [0, 0, angle + 22.5],
    });
  }
  flower.add(dome(0.11, 0.09, 10), DARK_WOOD, { at: [0, 0, -0.04], turn: BACKWARD });
  addPipes(
    kart,
    [
      [0.3, 0.34, -0.6],
      [0.35, 0.3, -0.9],
      [0.35, 0.32, -1.14],
    ],
    0.05,
    BRASS,
  );
  addTailLamps(body, [0.62, 0.66, -1.04], 0.06, BRASS);
  return kart.toDocument();
}
