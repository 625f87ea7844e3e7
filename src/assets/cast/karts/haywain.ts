import type { Document } from '@gltf-transform/core';
import { BoxGeometry } from 'three';
import {
  above,
  band,
  box,
  loft,
  matte,
  paint,
  rod,
  type Section,
  spread,
  tube,
} from '../toolkit/index.ts';
import { Chassis, sway } from './parts/chassis.ts';
import { addFloor, addSeat } from './parts/cockpits.ts';
import { addPipes } from './parts/engines.ts';
import { dome } from './parts/forms.ts';
import { CHROME, CREAM, DARK_WOOD, RED, SOOT, WOOD, YELLOW } from './parts/palette.ts';
import { addHeadLamps, addMudguards, addTailLamps } from './parts/trim.ts';
import { knobbly, whitewall } from './parts/wheels.ts';

const HAY = matte('#f6cb4f');

/** A tractor with a rack of hay behind, a pitchfork, and a lid that chatters on its stack. */
export function haywain(): Document {
  const kart = new Chassis({
    colour: '#2e9e5b',
    seat: [0, 0.7, -0.12],
    front: { ahead: 0.78, aside: 0.54, radius: 0.27, width: 0.22, style: whitewall(YELLOW, RED) },
    rear: { ahead: -0.52, aside: 0.68, radius: 0.5, width: 0.36, style: knobbly(YELLOW, RED) },
  });
  const { body } = kart;
  addFloor(kart, 0.7);
  addSeat(kart, RED, CREAM);
  const bonnet: Section[] = [
    [0.36, 0.72, 0.3, 0.25],
    [0.8, 0.71, 0.29, 0.25],
    [1.1, 0.68, 0.26, 0.23],
  ];
  body.add(loft(bonnet, { squareness: 3.6 }), paint(), {
    coats: [[band('y', 0.74, 0.82), YELLOW]],
  });
  body.add(box([0.36, 0.32, 0.05]), CREAM, { at: [0, 0.66, 1.11] });
  for (const y of spread(0.57, 0.75, 4))
    body.add(new BoxGeometry(0.28, 0.028, 0.02), SOOT, { at: [0, y, 1.135] });
  addHeadLamps(body, [0.35, 0.82, 1.04], 0.09);
  body.add(rod([0.27, 0.8, 0.72], [0.27, 1.4, 0.72], [0.06, 0.045]), CHROME);
  kart
    .ornament('lid', { at: [0.27, 1.41, 0.77], turn: [25, 0, 0] }, sway([22, 0, 0], 4))
    .add(dome(0.065, 0.03), RED, { at: [0, 0, -0.05] });
  addMudguards(body, kart.layout.rear, paint(), 25, 150);

  body.add(box([0.96, 0.08, 0.62]), WOOD, { at: [0, 0.54, -0.88] });
  const twine = [-0.24, 0.2].map((x) => [band('x', x, x + 0.04), RED] as const);
  body.add(box([0.84, 0.42, 0.5], 0.1, true), HAY, { at: [0, 0.8, -0.86], coats: twine });
  for (const x of spread(-0.36, 0.36, 5)) {
    body.add(rod([x, 0.96, -0.9], [x * 1.3 + 0.04, 1.1, -1 - x * x], [0.03, 0], 3), HAY);
  }
  body.add(box([0.96, 0.09, 0.04], 0.015), WOOD, { at: [0, 0.72, -1.16] });
  body.pair(new BoxGeometry(0.07, 0.36, 0.07), DARK_WOOD, { at: [0.43, 0.68, -1.15] });
  const fork = { at: [-0.36, 0.9, -0.92], turn: [-8, 0, 22] } as const;
  body.add(rod([0, 0, 0], [0, 0.74, 0], [0.026, 0.014], 5), WOOD, {
    ...fork,
    coats: [[above('y', 1.36), CHROME]],
  });
  body.add(
    tube(
      [
        [-0.1, 0.74, 0],
        [-0.08, 0.52, 0],
        [0.08, 0.52, 0],
        [0.1, 0.74, 0],
      ],
      0.016,
      { sides: 4 },
    ),
    CHROME,
    fork,
  );
  addPipes(
    kart,
    [
      [0.24, 0.42, -0.7],
      [0.26, 0.38, -1.14],
    ],
    0.055,
  );
  addTailLamps(body, [0.68, 0.86, -1.04], 0.06);
  return kart.toDocument();
}
