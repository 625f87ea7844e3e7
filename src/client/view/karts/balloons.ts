import type { BufferGeometry } from 'three';
import { Model, type Triple } from '../render/model.ts';

const BALLOONS: readonly (readonly [string, Triple])[] = [
  ['#ff4f45', [0.62, 3.1, -0.1]],
  ['#ffd02e', [-0.62, 3.15, -0.1]],
  ['#3aa0ff', [0, 3.6, 0.35]],
];

/** Builds the balloons that a rescued kart hangs from. */
export function balloonGeometry(detailed: boolean): BufferGeometry {
  const model = new Model(detailed);
  for (const [colour, at] of BALLOONS) {
    model.ball(colour, at, [0.56, 0.66, 0.56]);
    model.rod('#fffaf0', [at[0] * 0.6, 0.6, -0.55], at, 0.015);
  }
  return model.toGeometry();
}
