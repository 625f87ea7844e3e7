import type { Document } from '@gltf-transform/core';
import {
  above,
  ball,
  band,
  below,
  loft,
  paint,
  rod,
  rounded,
  type Section,
  slab,
} from '../toolkit/index.ts';
import { Chassis, sway } from './parts/chassis.ts';
import { addCoaming } from './parts/cockpits.ts';
import { addNozzles } from './parts/engines.ts';
import { fin, pairs, plate } from './parts/forms.ts';
import { BLUE, NAVY, PINK, PLASMA, SOOT, WHITE } from './parts/palette.ts';
import { addTailLamps } from './parts/trim.ts';
import { turbine } from './parts/wheels.ts';

/** A game fish, with its bill for a nose, a ribbed sail and a tail that beats. */
export function marlin(): Document {
  const kart = new Chassis({
    colour: '#0fb59b',
    seat: [0, 0.54, 0.02],
    front: { ahead: 0.66, aside: 0.56, radius: 0.23, width: 0.2, style: turbine(WHITE, PLASMA) },
    rear: { ahead: -0.54, aside: 0.64, radius: 0.32, width: 0.34, style: turbine(WHITE, PLASMA) },
  });
  const { body } = kart;
  const fish: Section[] = [
    [-1.02, 0.64, 0.07, 0.09],
    [-0.6, 0.56, 0.31, 0.27],
    [0, 0.48, 0.44, 0.25],
    [0.66, 0.54, 0.34, 0.28],
    [1.02, 0.52, 0.17, 0.15],
    [1.16, 0.54, 0.05, 0.05],
  ];
  const bars = [-0.8, -0.62, 0.56].map(
    (z) => [[...band('z', z, z + 0.06), ...above('y', 0.48)], NAVY] as const,
  );
  body.add(loft(fish, { squareness: 2.1 }), paint(), {
    coats: [[below('y', 0.46), WHITE], ...bars],
  });
  addCoaming(kart, WHITE);
  body.add(rod([0, 0.54, 1.1], [0, 0.58, 1.6], [0.06, 0.008]), NAVY);
  body.pair(ball([0.06, 0.1, 0.1], 8), WHITE, { at: [0.23, 0.62, 0.86] });
  body.pair(ball([0.04, 0.058, 0.058], 8), SOOT, { at: [0.268, 0.625, 0.885] });
  const flipper = rounded(pairs(0, 0.16, 0.3, 0.02, 0.54, -0.36, 0.2, -0.2, 0, -0.14), 12);
  body.pair(plate(flipper, 0.05), BLUE, { at: [0.36, 0.54, 0.2], turn: [14, 0, 22] });

  // Seen edge on from behind, the sail hides next to nothing.
  const sail = pairs(
    -0.42,
    0.7,
    -0.48,
    1.14,
    -0.58,
    1.04,
    -0.68,
    1.14,
    -0.75,
    0.98,
    -0.86,
    1.04,
    -0.88,
    0.86,
    -0.96,
    0.66,
  );
  body.add(fin(sail, 0.05), BLUE, { coats: [[above('y', 0.96), PINK]] });
  const fluke = rounded(pairs(-0.04, -0.08, 0.34, 0.04, 0.62, 0.56, 0.3, 0.28, -0.04, 0.18), 14);
  kart
    .ornament('tail', { at: [0, 0.62, -1.04], turn: [-14, 0, 0] }, sway([12, 0, 0], 2))
    .pair(slab(fluke, 0.07), BLUE, {
      coats: [
        [above('y', 0.22), WHITE],
        [above('y', 0.28), PINK],
      ],
    });
  addNozzles(kart, [0.25, 0.38, -1.02], 0.15, PLASMA);
  body.pair(ball([0.14, 0.14, 0.3], 10), WHITE, { at: [0.25, 0.38, -0.62] });
  addTailLamps(body, [0.25, 0.66, -0.84], 0.05);
  return kart.toDocument();
}
