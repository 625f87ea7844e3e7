import type { Document } from '@gltf-transform/core';
import { above, band, loft, paint, rod, type Section } from '../toolkit/index.ts';
import { Chassis } from './parts/chassis.ts';
import { addCoaming, addScreen } from './parts/cockpits.ts';
import { addBlower, addPipes } from './parts/engines.ts';
import { drum, LEFTWARD, pairs, plate } from './parts/forms.ts';
import { CHROME, IRON, RED, WHITE, YELLOW } from './parts/palette.ts';
import { addRoundels, addTailLamps, addWing } from './parts/trim.ts';
import { spoked, sport } from './parts/wheels.ts';

/** A dragster: all nose, with bicycle wheels in front and a blown engine between huge slicks. */
export function longTom(): Document {
  const kart = new Chassis({
    colour: '#2f6fed',
    seat: [0, 0.44, -0.16],
    front: { ahead: 1.12, aside: 0.44, radius: 0.22, width: 0.1, style: spoked(CHROME, YELLOW) },
    rear: { ahead: -0.68, aside: 0.64, radius: 0.46, width: 0.46, style: sport(YELLOW) },
  });
  const { body } = kart;
  const hull: Section[] = [
    [-0.6, 0.42, 0.32, 0.18],
    [-0.1, 0.42, 0.41, 0.2],
    [0.5, 0.42, 0.3, 0.22],
    [1.1, 0.3, 0.16, 0.11],
    [1.45, 0.22, 0.06, 0.04],
  ];
  body.add(loft(hull, { squareness: 3 }), paint(), {
    coats: [
      [band('x', -0.07, 0.07), WHITE],
      [above('z', 1.12), YELLOW],
    ],
  });
  addCoaming(kart, WHITE);
  addScreen(kart, 0.22);
  addRoundels(body, [0.335, 0.42, 0.45], 0.11, RED);
  body.pair(plate(pairs(0, 0.1, 0.42, -0.02, 0.42, -0.12, 0, -0.12), 0.04), YELLOW, {
    at: [0, 0.2, 1.44],
  });

  addBlower(kart, [0, 0.56, -0.86], RED);
  for (const z of [-0.66, -0.78, -0.9])
    body.pair(rod([0.24, 0.66, z], [0.42, 1.02, z - 0.12], [0.035, 0.05], 6), CHROME);
  addPipes(kart, [
    [0.2, 0.44, -0.9],
    [0.25, 0.42, -1.1],
    [0.25, 0.44, -1.26],
  ]);
  addWing(body, [0, 1.14, -1.22], 1.56, paint(), YELLOW);
  addTailLamps(body, [0.37, 0.82, -1.2], 0.06);
  // Wheelie bars.
  body.pair(rod([0.14, 0.4, -0.9], [0.1, 0.14, -1.42], 0.022, 4), YELLOW);
  body.pair(drum(0.07, 0.06, 8), IRON, { at: [0.1, 0.13, -1.42], turn: LEFTWARD });
  return kart.toDocument();
}
