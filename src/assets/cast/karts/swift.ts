import type { Document } from '@gltf-transform/core';
import {
  above,
  ball,
  band,
  below,
  box,
  loft,
  paint,
  type Region,
  rounded,
  type Section,
} from '../toolkit/index.ts';
import { Chassis, sway } from './parts/chassis.ts';
import { addCoaming, addScreen } from './parts/cockpits.ts';
import { addNozzles } from './parts/engines.ts';
import { pairs, plate } from './parts/forms.ts';
import { BLUE, NAVY, ORANGE, PLASMA, RED, SOOT } from './parts/palette.ts';
import { addTailLamps } from './parts/trim.ts';
import { sport } from './parts/wheels.ts';

/** A low, white bird of a racer, with scythe wings and a forked tail. */
export function swift(): Document {
  const kart = new Chassis({
    colour: '#f4f1ea',
    seat: [0, 0.42, -0.08],
    front: { ahead: 0.74, aside: 0.56, radius: 0.23, width: 0.22, style: sport(BLUE, RED) },
    rear: { ahead: -0.66, aside: 0.62, radius: 0.3, width: 0.36, style: sport(BLUE, RED) },
  });
  const { body } = kart;
  const hull: Section[] = [
    [-1, 0.52, 0.14, 0.08],
    [-0.55, 0.47, 0.35, 0.24],
    [0, 0.39, 0.42, 0.21],
    [0.6, 0.42, 0.3, 0.21],
    [1.05, 0.36, 0.16, 0.12],
    [1.36, 0.28, 0.015, 0.015],
  ];
  body.add(loft(hull, { squareness: 2.2 }), paint(), {
    coats: [
      [band('x', -0.11, 0.11), BLUE],
      [band('x', -0.035, 0.035), RED],
      [above('z', 1.08), ORANGE],
    ],
  });
  addCoaming(kart, RED);
  addScreen(kart, 0.22, NAVY);
  body.pair(ball([0.04, 0.05, 0.09], 8), SOOT, { at: [0.17, 0.46, 0.9] });
  const scythe = rounded(pairs(0, 0.45, 0.36, 0.22, 0.6, -0.3, 0.66, -1, 0.38, -0.42, 0, -0.2), 20);
  const tips: Region = [([x, , z]) => 0.5 + z - 0.2 * Math.abs(x)];
  for (const side of [1, -1]) {
    kart
      .ornament(
        side > 0 ? 'wing_left' : 'wing_right',
        { at: [0.32 * side, 0.56, 0.02], turn: [14, 0, 20 * side] },
        sway([0, 0, 3 * side], 1),
      )
      .add(plate(scythe, 0.07), paint(), {
        scale: [side, 1, 1],
        coats: [
          [tips, BLUE],
          [below('z', -0.72), RED],
        ],
      });
  }
  const streamer = rounded(pairs(0, 0.12, 0.26, -0.04, 0.54, -0.6, 0.2, -0.3, -0.02, -0.16), 14);
  body.pair(plate(streamer, 0.055), paint(), {
    at: [0, 0.64, -0.86],
    turn: [52, 0, 0],
    coats: [
      [above('y', 0.84), BLUE],
      [above('y', 0.98), RED],
    ],
  });
  addNozzles(kart, [0.18, 0.4, -1.1], 0.14, PLASMA);
  body.add(box([0.74, 0.08, 0.4]), BLUE, { at: [0, 0.22, -0.84] });
  addTailLamps(body, [0.3, 0.57, -0.86], 0.05, NAVY);
  return kart.toDocument();
}
