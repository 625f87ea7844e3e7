import type { Document } from '@gltf-transform/core';
import { BoxGeometry } from 'three';
import {
  band,
  below,
  loft,
  paint,
  plastic,
  type Region,
  ring,
  rod,
  type Section,
  slab,
  spread,
  type Triple,
  tube,
} from '../toolkit/index.ts';
import { Chassis } from './parts/chassis.ts';
import { addCoaming } from './parts/cockpits.ts';
import { addPipes } from './parts/engines.ts';
import { drum, fin, LEFTWARD, leaf, pairs, star } from './parts/forms.ts';
import {
  CREAM,
  DARK_WOOD,
  IRON,
  ORANGE,
  SOOT,
  STEEL,
  TYRE,
  WOOD,
  YELLOW,
} from './parts/palette.ts';
import { addBumper, addHeadLamps, addPennant, addSprings, addTailLamps } from './parts/trim.ts';
import { knobbly } from './parts/wheels.ts';

/** A muddy off-roader on tall springs, with a spare wheel, a spade and a flag. */
export function mudlark(): Document {
  const kart = new Chassis({
    colour: '#a8703a',
    seat: [0, 0.72, -0.1],
    front: { ahead: 0.7, aside: 0.66, radius: 0.38, width: 0.32, style: knobbly(CREAM) },
    rear: { ahead: -0.64, aside: 0.68, radius: 0.41, width: 0.38, style: knobbly(CREAM) },
  });
  const { body } = kart;
  const mud: Region = [([x, y, z]) => y - 0.6 - 0.05 * Math.sin(9 * (x + z))];
  const tub: Section[] = [
    [-0.95, 0.7, 0.45, 0.19],
    [-0.3, 0.7, 0.48, 0.2],
    [0.4, 0.72, 0.46, 0.22],
    [1, 0.7, 0.38, 0.17],
  ];
  body.add(loft(tub, { squareness: 5, sides: 12 }), paint(), {
    coats: [
      [band('x', -0.13, 0.13), CREAM],
      [mud, DARK_WOOD],
    ],
  });
  addCoaming(kart, IRON);
  for (const x of spread(-0.12, 0.12, 4))
    body.add(new BoxGeometry(0.04, 0.2, 0.02), SOOT, { at: [x, 0.72, 1.005] });
  addHeadLamps(body, [0.27, 0.76, 1.03], 0.095);
  addBumper(body, [0.5, 0.5, 1.16], 0.055, ORANGE);
  const guard = pairs(
    0.5,
    -0.2,
    0.3,
    0.04,
    -0.3,
    0.04,
    -0.46,
    -0.14,
    -0.42,
    -0.18,
    -0.27,
    -0.02,
    0.27,
    -0.02,
    0.45,
    -0.22,
  );
  body.pair(fin(guard, 0.42, 0.015), paint(), {
    at: [0.66, 0.94, -0.64],
    coats: [
      [band('x', 0.58, 0.74), CREAM],
      [below('z', -1), ORANGE],
    ],
  });
  body.add(drum(0.1, 0.66, 8), plastic('#22b8a6'), {
    at: [0, 0.98, -0.8],
    turn: LEFTWARD,
    coats: [
      [band('x', 0.17, 0.22), CREAM],
      [band('x', -0.22, -0.17), CREAM],
    ],
  });

  const hoop: Triple[] = [
    [-0.46, 0.85, -0.56],
    [-0.4, 1.14, -0.62],
    [0.4, 1.14, -0.62],
    [0.46, 0.85, -0.56],
  ];
  body.add(tube(hoop, 0.04, { sides: 6, steps: 10 }), ORANGE);
  addHeadLamps(body, [0.46, 1.24, -0.56], 0.085, IRON);
  body.add(ring(0.2, 0.095, 12), TYRE, { at: [0, 0.76, -1.04], turn: [-78, 0, 0] });
  body.add(drum(0.17, 0.2, 12), CREAM, { at: [0, 0.76, -1.05], turn: [-78, 0, 0] });
  body.add(slab(star(0.13), 0.02), ORANGE, { at: [0, 0.782, -1.152], turn: [12, 0, 0] });
  body.add(rod([-0.4, 0.85, -0.86], [-0.56, 1.3, -0.92], 0.022, 5), WOOD);
  body.add(slab(leaf(0.26, 0.1), 0.025), STEEL, { at: [-0.55, 1.26, -0.92], turn: [0, 0, 20] });
  addSprings(body, [0.46, 0.36, -0.86], YELLOW);
  addPipes(
    kart,
    [
      [0.2, 0.5, -0.7],
      [0.24, 0.44, -1.1],
    ],
    0.055,
  );
  addTailLamps(body, [0.37, 0.76, -0.98], 0.06);
  addPennant(kart, [0.62, 0.96, -0.86], 0.8, ORANGE);
  return kart.toDocument();
}
