import { MathUtils } from 'three';
import { box, type Look, lathe, type Triple, tube, wave } from '../../toolkit/index.ts';
import type { Chassis } from './chassis.ts';
import { BACKWARD, dome, drum, pairs } from './forms.ts';
import { CHROME, FIRE, IRON, SOOT, STEEL } from './palette.ts';

/** A pair of exhausts with flared mouths, along the left one's path. It must end heading back. */
export function addPipes(kart: Chassis, path: Triple[], radius = 0.06, look = CHROME): void {
  const [before, mouth] = path.slice(-2);
  const raised = MathUtils.radToDeg(Math.atan2(mouth[1] - before[1], before[2] - mouth[2]));
  const fitting = { at: mouth, turn: [raised - 90, 0, 0] as const, scale: radius };
  kart.body
    .pair(tube(path, radius, { sides: 6, steps: path.length + 1 }), look)
    .pair(lathe(pairs(0.9, -2.6, 1.65, -0.2, 1.7, 0.7, 1.3, 0.9), 10), look, fitting)
    .pair(lathe(pairs(1.3, 0.9, 0.6, 0.25), 10), SOOT, fitting)
    .pair(lathe(pairs(0.66, 0.26, 0, 0.26), 6), FIRE, fitting);
  kart.markExhausts(mouth, raised);
}

/** A pair of rocket bells with glowing throats, by the left one's mouth. */
export function addNozzles(kart: Chassis, at: Triple, radius: number, core = FIRE): void {
  const fitting = { at, turn: BACKWARD, scale: radius };
  kart.body
    .pair(lathe(pairs(0.55, -1.7, 0.9, -0.9, 1, -0.1, 0.84, 0), 12), CHROME, fitting)
    .pair(lathe(pairs(0.84, 0, 0.56, -0.35), 12), SOOT, fitting)
    .pair(lathe(pairs(0.56, -0.35, 0, -0.1), 12), core, fitting);
  kart.markExhausts(at);
}

/** Two finned cylinders in a V, which throb. */
export function addTwin(kart: Chassis, at: Triple, heads: Look): void {
  const throb = (phase: number): Triple => [1, 1 + 0.04 * wave(phase, 6), 1];
  const fins = [0.1, 0.16, 0.22].flatMap((y) => pairs(0.085, y, 0.135, y + 0.03));
  const lean = [0, 0, -32] as const;
  kart
    .ornament('engine', { at }, { scale: throb })
    .add(box([0.44, 0.26, 0.36], 0.06), IRON)
    .add(dome(0.11, 0.06, 10), CHROME, { at: [0, 0, -0.18], turn: BACKWARD })
    .pair(lathe([...fins, [0.085, 0.28]], 8), STEEL, { at: [0.04, 0, 0], turn: lean })
    .pair(box([0.22, 0.09, 0.24], 0.035).translate(0, 0.31, 0), heads, {
      at: [0.04, 0, 0],
      turn: lean,
    });
}

/** A big block under a supercharger, which rocks on its mounts. */
export function addBlower(kart: Chassis, at: Triple, covers: Look): void {
  const rock = (phase: number): Triple => [0, 0, 2 * wave(phase, 6)];
  kart
    .ornament('engine', { at }, { turn: rock })
    .add(box([0.44, 0.3, 0.5], 0.05), IRON)
    .pair(box([0.16, 0.12, 0.5], 0.04), covers, { at: [0.22, 0.14, 0], turn: [0, 0, -35] })
    .add(box([0.24, 0.16, 0.38], 0.05), STEEL, { at: [0, 0.22, 0] })
    .add(box([0.34, 0.11, 0.3], 0.05), CHROME, { at: [0, 0.35, 0.02] })
    .add(drum(0.1, 0.06, 8), CHROME, { at: [0, 0, -0.27], turn: BACKWARD })
    .add(dome(0.065, 0.05, 8), covers, { at: [0, 0.22, -0.19], turn: BACKWARD });
}
