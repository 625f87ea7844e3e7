import type { Document } from '@gltf-transform/core';
import {
  above,
  ball,
  below,
  fur,
  glow,
  matte,
  metal,
  plastic,
  ring,
  rod,
} from '../toolkit/index.ts';
import { Body, CREAM, FUR } from './parts/body.ts';
import { addEyes } from './parts/face.ts';

/** An owl in spectacles, with tall tufts and a starry cape. */
export function vesper(): Document {
  const [night, gold] = [matte('#27307a'), metal('#ffcf4a')];
  const body = new Body({
    colour: '#8d6fc4',
    trunk: [0.27, 0.28, 0.24],
    faceUpMetres: 0.78,
    crownMetres: 0.3,
    suit: FUR,
    trim: fur(0.6),
    sleeves: fur(0.6),
    gloves: fur(0.6),
    boots: matte('#ffb02e'),
    limbMetres: 0.075,
    cheer: 'flap',
    coats: [[above('z', 0.13), CREAM]],
  });
  const { face, spine } = body;
  face.add(ball([0.39, 0.3, 0.32], 18, 2.4), FUR);
  face.pair(ball([0.17, 0.18, 0.07], 12), CREAM, { at: [0.15, 0, 0.27], turn: [0, 15, 0] });
  addEyes(body, {
    at: [0.15, 0.01, 0.325],
    radius: 0.105,
    iris: '#e2661a',
    brow: fur(0.35),
    browDegrees: 16,
  });
  face.pair(ring(0.13, 0.014, 12), gold, { at: [0.145, 0.01, 0.365], turn: [90, 0, -12] });
  face.add(rod([0, -0.04, 0.32], [0, -0.17, 0.43], [0.06, 0], 6), plastic('#ff9424'));
  for (const [x, y] of [
    [0, 0.12],
    [0.14, 0.02],
    [0, -0.08],
    [0.25, -0.1],
  ])
    face.pair(ball([0.07, 0.09, 0.025], 6), fur(0.55), {
      at: [x, y, -0.315 + x * x * 1.1 + y * y * 0.9],
      turn: [10 + y * 110, -x * 120, 0],
    });
  body.ears([0.24, 0.2, 0.04], 0.8, (tuft) => {
    tuft.add(rod([0, -0.04, 0], [0.2, 0.3, -0.08], [0.11, 0], 6), fur(0.55));
    tuft.add(rod([0, -0.04, 0], [0.27, 0.13, -0.08], [0.08, 0], 6), CREAM);
  });
  spine.add(ring(0.2, 0.05, 12), night, { at: [0, 0.39, 0] });
  const cape = body.dangle(spine, 'cape', [0, 0.39, -0.18], [9, 4, 0], [-25, 0, 0]);
  cape.add(ball([0.36, 0.25, 0.05], 12, 2.8), night, {
    at: [0, -0.13, -0.15],
    turn: [42, 0, 0],
    coats: [[below('y', -0.27), matte('#ffcf4a')]],
  });
  for (const [x, drop] of [
    [0, 0.1],
    [0.19, 0.16],
    [-0.19, 0.15],
  ])
    cape.add(ball(0.035, 4), glow('#fff2a8'), { at: [x, -drop + 0.03, -0.07 - drop * 0.9] });
  return body.toDocument();
}
