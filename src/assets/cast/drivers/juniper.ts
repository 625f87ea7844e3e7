import type { Document } from '@gltf-transform/core';
import {
  above,
  ball,
  below,
  glass,
  lathe,
  matte,
  metal,
  ring,
  rod,
  tube,
} from '../toolkit/index.ts';
import { Body, CREAM, FUR, INK } from './parts/body.ts';
import { addEyes, addMouth } from './parts/face.ts';

/** A fox in a racing suit, with goggles pushed up, a long scarf and a brush of a tail. */
export function juniper(): Document {
  const [teal, gold] = [matte('#13a89e'), matte('#ffd23f')];
  const body = new Body({
    colour: '#f2803a',
    trunk: [0.23, 0.27, 0.2],
    faceUpMetres: 0.79,
    crownMetres: 0.3,
    suit: teal,
    trim: CREAM,
    cheer: 'pump',
  });
  const { face } = body;
  face.add(ball([0.36, 0.3, 0.31], 20), FUR, {
    coats: [[[...below('y', -0.06), ...above('z', -0.04)], CREAM]],
  });
  face.add(ball([0.13, 0.09, 0.19], 10), CREAM, {
    at: [0, -0.085, 0.26],
    coats: [[above('y', -0.05), FUR]],
  });
  face.add(ball([0.05, 0.04, 0.04], 8), INK, { at: [0, -0.05, 0.44] });
  face.pair(rod([0.24, -0.08, 0.04], [0.5, -0.1, -0.04], [0.12, 0], 6), CREAM);
  face.pair(rod([0.22, -0.14, 0.04], [0.42, -0.23, -0.02], [0.09, 0], 6), CREAM);
  addEyes(body, { at: [0.135, 0.05, 0.262], radius: 0.088, iris: '#2fae6a', browDegrees: 14 });
  addMouth(body, [0, -0.15, 0.385], 0.075);
  face.add(ring(0.318, 0.034, 20), matte('#5a3826'), {
    at: [0, 0.1, -0.025],
    turn: [-22, 0, 0],
    scale: [1.1, 1.4, 0.96],
  });
  face.pair(ring(0.068, 0.024, 10), metal('#e8b84a'), {
    at: [0.095, 0.255, 0.2],
    turn: [42, 0, -10],
  });
  face.pair(ball([0.06, 0.025, 0.06], 8), glass('#7fe0ff'), {
    at: [0.095, 0.255, 0.2],
    turn: [42, 0, -10],
  });
  body.ears([0.2, 0.2, -0.04], 1, (ear) => {
    const cone = lathe(
      [
        [0.13, -0.06],
        [0.14, 0.06],
        [0.09, 0.22],
        [0, 0.38],
      ],
      10,
    );
    ear.add(cone, FUR, { turn: [0, 0, -17], scale: [1, 1, 0.6], coats: [[above('y', 0.23), INK]] });
    ear.add(cone, CREAM, { at: [0.01, 0.02, 0.05], turn: [-6, 0, -17], scale: [0.6, 0.62, 0.35] });
  });
  body.scarf(gold, matte('#e8453c'));
  body.dangle(body.hips, 'tail', [-0.1, 0.1, -0.18], [4, 10, 10], [0, 0, 45]).add(
    tube(
      [
        [0, 0, 0],
        [-0.2, 0.16, -0.14],
        [-0.36, 0.42, -0.2],
        [-0.34, 0.7, -0.26],
      ],
      [0.05, 0.13, 0.16, 0.11, 0.01],
      { sides: 10 },
    ),
    FUR,
    { coats: [[above('y', 0.48), CREAM]] },
  );
  return body.toDocument();
}
