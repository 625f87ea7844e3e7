import {
  above,
  around,
  ball,
  band,
  box,
  type Field,
  type Look,
  lathe,
  polar,
  tube,
} from '../../toolkit/index.ts';
import type { Chassis } from './chassis.ts';
import { pairs } from './forms.ts';
import { CHROME, IRON, SOOT, WINDOW } from './palette.ts';

/** An open seat, whose back stays below the driver's head. */
export function addSeat(kart: Chassis, look: Look, stripe: Look): void {
  kart.body.add(box([0.62, 0.1, 0.6], 0.04), look, { at: kart.fromSeat([0, -0.05, 0.02]) });
  kart.body.add(box([0.62, 0.44, 0.13], 0.06, true), look, {
    at: kart.fromSeat([0, 0.16, -0.36]),
    turn: [-10, 0, 0],
    coats: [[band('x', -0.09, 0.09), stripe]],
  });
}

/** Cuts an opening into the hull built so far, and pads its edge. The legs stay out of sight. */
export function addCoaming(kart: Chassis, padding: Look, heightMetres = 0.21): void {
  const at = kart.fromSeat([0, heightMetres, 0.08]);
  const length = 1.25;
  const walls = around(8).map((angle): Field => {
    const [aside, ahead] = polar(angle);
    return ([x, , z]) => x * aside + ((z - at[2]) / length) * ahead - 0.35;
  });
  const fitting = { at, scale: [1, 1, length] as const };
  kart.body
    .carve([...above('y', at[1] - 0.02), ...walls])
    .add(lathe(pairs(0.38, -0.2, 0.44, 0, 0.39, 0.06, 0.33, 0), 16), padding, fitting)
    .add(lathe(pairs(0.33, 0, 0, 0), 16), SOOT, fitting);
}

/** A low, curved screen ahead of the steering wheel. */
export function addScreen(kart: Chassis, heightMetres: number, frame = CHROME): void {
  const at = kart.fromSeat([0, heightMetres, 0.7]);
  const turn = [-28, 0, 0] as const;
  kart.body.add(ball([0.27, 0.19, 0.03], 10), WINDOW, { at, turn });
  const arch = pairs(-0.28, -0.04, -0.2, 0.14, 0, 0.195, 0.2, 0.14, 0.28, -0.04);
  const points = arch.map(([x, y]) => [x, y, 0] as const);
  kart.body.add(tube(points, 0.02, { sides: 4, steps: 8 }), frame, { at, turn });
}

/** The floor pan of an open kart. */
export function addFloor(kart: Chassis, widthMetres: number, look = IRON): void {
  const { front, rear, seat } = kart.layout;
  kart.body.add(box([widthMetres, 0.14, front.ahead - rear.ahead + 0.4], 0.05), look, {
    at: [0, seat[1] - 0.16, (front.ahead + rear.ahead) / 2],
  });
}
