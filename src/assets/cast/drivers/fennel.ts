import type { Document } from '@gltf-transform/core';
import { above, ball, band, below, box, fur, matte, plastic } from '../toolkit/index.ts';
import { Body, FUR, PINK, WHITE } from './parts/body.ts';
import { addBlush, addEyes } from './parts/face.ts';

/** A slight rabbit in a flying helmet, with one ear that will not stand up. */
export function fennel(): Document {
  const [rose, leather] = [matte('#f0508c'), plastic('#7d4fd6')];
  const body = new Body({
    colour: '#f3e9dc',
    trunk: [0.2, 0.26, 0.18],
    faceUpMetres: 0.77,
    crownMetres: 0.33,
    suit: rose,
    trim: WHITE,
    boots: FUR,
    limbMetres: 0.055,
    cheer: 'twirl',
  });
  const { face } = body;
  face.add(ball([0.31, 0.29, 0.29], 18), FUR);
  face.add(ball([0.335, 0.315, 0.32], 18), leather, {
    at: [0, 0.01, -0.01],
    cut: [...above('z', 0.03), ...below('y', 0.18)],
    coats: [
      [band('x', -0.05, 0.05), WHITE],
      [below('y', -0.17), FUR],
    ],
  });
  face.pair(ball([0.04, 0.09, 0.09], 8), matte('#ffd23f'), { at: [0.325, -0.02, 0] });
  face.pair(ball([0.085, 0.065, 0.07], 8), WHITE, { at: [0.06, -0.11, 0.255] });
  face.add(ball([0.04, 0.028, 0.03], 6), PINK, { at: [0, -0.06, 0.315] });
  face.add(box([0.075, 0.07, 0.02], 0.01), WHITE, { at: [0, -0.19, 0.265] });
  addEyes(body, {
    at: [0.12, 0.04, 0.245],
    radius: 0.09,
    iris: '#3a8cf0',
    brow: fur(0.4),
    browDegrees: -6,
  });
  addBlush(body, [0.2, -0.09, 0.2]);
  for (const side of [1, -1]) {
    const name = side > 0 ? 'left' : 'right';
    const ear = body.dangle(
      face,
      `ear_${name}`,
      [0.14 * side, 0.26, -0.04],
      [-11, 0, 4 * side],
      [-20, 0, -75 * side],
    );
    const tip = body.dangle(
      ear,
      `ear_tip_${name}`,
      [0.06 * side, 0.3, 0],
      [-17, 0, 6 * side],
      [0, 0, -40 * side],
    );
    const lobe = ball([0.085, 0.2, 0.045], 10);
    const bent = side > 0 ? 78 : -14;
    const [x, y] = [Math.sin, Math.cos].map((part) => part((bent * Math.PI) / 180) * 0.11);
    ear.add(lobe, FUR, { at: [0.035 * side, 0.16, 0], turn: [0, 0, -12 * side] });
    ear.add(lobe, PINK, {
      at: [0.04 * side, 0.18, 0.03],
      turn: [0, 0, -12 * side],
      scale: [0.55, 0.7, 0.5],
    });
    tip.add(lobe, FUR, { at: [x, y, 0], turn: [0, 0, -bent], scale: [1, 0.85, 1] });
  }
  body
    .dangle(body.hips, 'tail', [0, 0.12, -0.2], [0, 14, 0])
    .add(ball(0.1, 8), WHITE, { at: [0, 0, -0.04] });
  return body.toDocument();
}
