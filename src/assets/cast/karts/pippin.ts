import type { Document } from '@gltf-transform/core';
import { above, band, below, box, loft, paint, rod, type Section, slab } from '../toolkit/index.ts';
import { Chassis, sway } from './parts/chassis.ts';
import { addFloor, addSeat } from './parts/cockpits.ts';
import { addPipes, addTwin } from './parts/engines.ts';
import { leaf, pairs, plate } from './parts/forms.ts';
import { DARK_WOOD, GREEN, IRON, RED, WHITE } from './parts/palette.ts';
import { addHeadLamps, addPlate, addRoundels, addTailLamps, addWing } from './parts/trim.ts';
import { sport } from './parts/wheels.ts';

/** The classic kart: a striped nose, side pods, a V-twin and a wing, with an apple's leaf on top. */
export function pippin(): Document {
  const kart = new Chassis({
    colour: '#e8453c',
    seat: [0, 0.44, -0.14],
    front: { ahead: 0.72, aside: 0.6, radius: 0.26, width: 0.26, style: sport(WHITE, RED) },
    rear: { ahead: -0.66, aside: 0.64, radius: 0.35, width: 0.38, style: sport(WHITE, RED) },
  });
  const { body } = kart;
  addFloor(kart, 0.86);
  addSeat(kart, IRON, WHITE);
  const nose: Section[] = [
    [0.3, 0.46, 0.36, 0.2],
    [0.6, 0.45, 0.35, 0.21],
    [1, 0.36, 0.27, 0.14],
    [1.17, 0.32, 0.12, 0.06],
  ];
  body.add(loft(nose), paint(), { coats: [[band('x', -0.1, 0.1), WHITE]] });
  const pod: Section[] = [
    [-0.3, 0.42, 0.12, 0.15],
    [0, 0.4, 0.17, 0.17],
    [0.42, 0.33, 0.1, 0.08],
  ];
  body.pair(loft(pod, { sides: 10, squareness: 3.2 }), paint(), {
    at: [0.5, 0, 0],
    coats: [[below('y', 0.3), WHITE]],
  });
  addRoundels(body, [0.668, 0.42, -0.03], 0.1, RED);
  const splitter = pairs(-0.62, -0.12, -0.6, 0.04, -0.2, 0.14, 0.2, 0.14, 0.6, 0.04, 0.62, -0.12);
  body.add(plate(splitter, 0.07), WHITE, {
    at: [0, 0.22, 1.12],
    coats: [
      [above('x', 0.44), paint()],
      [below('x', -0.44), paint()],
    ],
  });
  addHeadLamps(body, [0.25, 0.52, 0.94], 0.085);

  body.add(box([0.86, 0.22, 0.5], 0.09, true), paint(), { at: [0, 0.34, -0.84] });
  addTwin(kart, [0, 0.54, -0.76], paint());
  addPipes(kart, [
    [0.2, 0.52, -0.8],
    [0.27, 0.53, -1],
    [0.27, 0.6, -1.2],
  ]);
  addTailLamps(body, [0.3, 0.33, -1.1], 0.06);
  addPlate(body, [0, 0.34, -1.1]);
  addWing(body, [0, 1, -1.04], 1.3, paint(), WHITE);
  kart
    .ornament('leaf', { at: [0.65, 1.08, -1.06] }, sway([8, 20, 0], 2))
    .add(rod([0, 0, 0], [0, 0.16, 0], 0.02, 4), DARK_WOOD)
    .add(slab(leaf(0.3, 0.09), 0.03), GREEN, { at: [0, 0.12, 0], turn: [0, 0, -50] });
  return kart.toDocument();
}
