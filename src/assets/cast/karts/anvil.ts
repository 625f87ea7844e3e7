import type { Document } from '@gltf-transform/core';
import { BoxGeometry } from 'three';
import {
  above,
  band,
  below,
  box,
  fade,
  loft,
  paint,
  plastic,
  rod,
  type Section,
  spread,
} from '../toolkit/index.ts';
import { Chassis, sway } from './parts/chassis.ts';
import { addSeat } from './parts/cockpits.ts';
import { addPipes } from './parts/engines.ts';
import { BACKWARD, dome, fin, pairs } from './parts/forms.ts';
import {
  BRASS,
  CHROME,
  COPPER,
  DARK_WOOD,
  FIRE,
  IRON,
  LEATHER,
  ORANGE,
  SOOT,
  STEEL,
  WOOD,
  YELLOW,
} from './parts/palette.ts';
import { addHeadLamps, addTailLamps } from './parts/trim.ts';
import { knobbly } from './parts/wheels.ts';

/** A bruiser from the forge: a horned anvil in front, and a furnace with a trip hammer behind. */
export function anvil(): Document {
  const kart = new Chassis({
    colour: '#6b7686',
    seat: [0, 0.66, -0.1],
    front: { ahead: 0.68, aside: 0.66, radius: 0.36, width: 0.34, style: knobbly(ORANGE, STEEL) },
    rear: { ahead: -0.64, aside: 0.68, radius: 0.41, width: 0.4, style: knobbly(ORANGE, STEEL) },
  });
  const { body } = kart;
  body.add(box([0.98, 0.32, 1.9], 0.08), paint(0.7), { at: [0, 0.44, 0] });
  addSeat(kart, LEATHER, DARK_WOOD);
  const profile = pairs(
    0.42,
    0.58,
    1,
    0.58,
    0.8,
    0.72,
    0.8,
    0.82,
    0.98,
    0.92,
    0.98,
    1.14,
    0.44,
    1.14,
    0.44,
    0.96,
    0.58,
    0.82,
    0.58,
    0.72,
  );
  body.add(fin(profile, 0.6, 0.03), paint(), {
    coats: [
      [above('y', 1.06), STEEL],
      [below('y', 0.68), ORANGE],
    ],
  });
  const horn: Section[] = [
    [0.94, 1, 0.24, 0.12],
    [1.18, 1.04, 0.15, 0.085],
    [1.46, 1.11, 0.015, 0.015],
  ];
  body.add(loft(horn, { sides: 10 }), plastic(fade('z', [1, '#8792a5'], [1.3, '#ff7a1a'])));
  const hazard = spread(-0.6, 0.4, 4).map((x) => [band('x', x, x + 0.17), IRON] as const);
  for (const z of [1.08, -1.14])
    body.add(box([1.3, 0.18, 0.16], 0.03), YELLOW, { at: [0, 0.34, z], coats: hazard });
  addHeadLamps(body, [0.4, 0.68, 0.98], 0.09, IRON);

  body.add(box([0.9, 0.52, 0.54], 0.12, true), paint(), {
    at: [0, 0.76, -0.84],
    coats: [[band('y', 0.86, 0.93), ORANGE]],
  });
  for (const x of spread(-0.3, 0.3, 5))
    body.add(dome(0.028, 0.025, 6), BRASS, { at: [x, 0.895, -1.11], turn: BACKWARD });
  body.pair(box([0.36, 0.07, 0.56], 0.03), ORANGE, { at: [0.66, 0.93, -0.62], turn: [-6, 0, -8] });
  body.add(box([0.54, 0.28, 0.06], 0.03), IRON, { at: [0, 0.68, -1.1] });
  body.add(new BoxGeometry(0.46, 0.2, 0.02), FIRE, { at: [0, 0.68, -1.13] });
  for (const x of spread(-0.15, 0.15, 4))
    body.add(new BoxGeometry(0.035, 0.22, 0.03), SOOT, { at: [x, 0.68, -1.145] });
  addPipes(
    kart,
    [
      [0.42, 0.8, -0.72],
      [0.54, 1.05, -0.76],
      [0.55, 1.3, -0.98],
    ],
    0.075,
    COPPER,
  );
  addTailLamps(body, [0.38, 0.52, -1.12], 0.06, IRON);
  kart
    .ornament('hammer', { at: [-0.28, 1.05, -0.86], turn: [0, 0, 14] }, sway([0, 0, 12], 2))
    .add(rod([0, 0, 0], [0.42, 0, 0], 0.028, 6), WOOD)
    .add(box([0.15, 0.2, 0.15]), CHROME, { at: [0.42, 0.04, 0] });
  return kart.toDocument();
}
