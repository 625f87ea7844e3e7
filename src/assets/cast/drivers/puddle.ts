import type { Document } from '@gltf-transform/core';
import { above, ball, band, below, fur, matte, plastic, rod } from '../toolkit/index.ts';
import { Body, FUR, INK } from './parts/body.ts';
import { addBlush, addEyes, addMouth } from './parts/face.ts';

/** A wide, low frog in a yellow mackintosh, with a lily on his head. */
export function puddle(): Document {
  const [oilskin, pale] = [plastic('#ffd11f'), matte('#e6f7b0')];
  const body = new Body({
    colour: '#62c14e',
    trunk: [0.27, 0.25, 0.24],
    faceUpMetres: 0.7,
    crownMetres: 0.3,
    suit: oilskin,
    trim: oilskin,
    gloves: FUR,
    boots: plastic('#e8453c'),
    limbMetres: 0.055,
    cheer: 'wave',
    coats: [[band('y', 0.04, 0.09), plastic('#2f62c9')]],
  });
  const { face, spine } = body;
  spine.add(ball([0.22, 0.11, 0.13], 10), oilskin, { at: [0, 0.3, -0.22], turn: [-25, 0, 0] });
  face.add(ball([0.43, 0.23, 0.33], 20), FUR, {
    coats: [[[...below('y', -0.06), ...above('z', 0)], pale]],
  });
  face.pair(ball(0.15, 12), FUR, { at: [0.22, 0.2, 0.08] });
  for (const [x, y, z, size] of [
    [0, 0.1, -0.285, 0.07],
    [0.19, 0.04, -0.275, 0.055],
    [-0.2, 0.07, -0.262, 0.06],
    [-0.06, -0.04, -0.31, 0.04],
  ])
    face.add(ball([size, size * 0.8, 0.025], 8), fur(0.42), {
      at: [x, y, z],
      turn: [y * 300, -x * 110, 0],
    });
  addEyes(body, {
    at: [0.225, 0.225, 0.18],
    radius: 0.112,
    iris: '#f2a51f',
    brow: fur(0.4),
    browDegrees: -8,
  });
  face.pair(ball(0.014, 4), INK, { at: [0.045, 0.06, 0.316] });
  addMouth(body, [0, -0.05, 0.335], 0.2);
  addBlush(body, [0.31, -0.01, 0.225]);
  const lily = body.dangle(face, 'lily', [0, 0.22, -0.1], [-7, 0, 7], [-20, 0, 20]);
  lily.add(ball([0.2, 0.02, 0.2], 10), matte('#1f8a4c'), { turn: [-18, 0, 0] });
  for (let petal = 0; petal < 6; petal++) {
    const [x, z] = [Math.sin, Math.cos].map((part) => part(petal * 1.047) * 0.15);
    lily.add(rod([x * 0.2, 0.02, z * 0.2], [x, 0.17, z - 0.04], [0.06, 0], 5), matte('#ff8ac2'));
  }
  lily.add(ball(0.045, 6), matte('#ffe14a'), { at: [0, 0.09, -0.02] });
  return body.toDocument();
}
