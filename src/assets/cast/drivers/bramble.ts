import type { Document } from '@gltf-transform/core';
import { above, ball, band, below, fur, matte, metal, ring } from '../toolkit/index.ts';
import { Body, CREAM, FUR, INK, WHITE } from './parts/body.ts';
import { addEyes, addMouth } from './parts/face.ts';

/** A big bear in dungarees and a bobble hat. */
export function bramble(): Document {
  const [shirt, denim, muzzle] = [matte('#f4ead2'), matte('#2c8a57'), matte('#ecc99c')];
  const body = new Body({
    colour: '#8a5a3b',
    trunk: [0.32, 0.29, 0.27],
    faceUpMetres: 0.8,
    crownMetres: 0.5,
    suit: denim,
    trim: shirt,
    sleeves: shirt,
    gloves: fur(0.8),
    limbMetres: 0.085,
    cheer: 'wave',
    coats: [
      [above('y', 0.2), shirt],
      [band('x', 0.1, 0.17), denim],
      [band('x', -0.17, -0.1), denim],
    ],
  });
  const { face, spine } = body;
  spine.pair(ball(0.03, 6), metal('#c9d2e0'), { at: [0.135, 0.21, -0.255] });
  face.add(ball([0.38, 0.31, 0.33], 20, 2.25), FUR);
  face.add(ball([0.17, 0.125, 0.14], 12), muzzle, { at: [0, -0.1, 0.27] });
  face.add(ball([0.07, 0.045, 0.045], 8), INK, { at: [0, -0.04, 0.39] });
  addEyes(body, { at: [0.15, 0.05, 0.305], radius: 0.068, iris: '#6b3a1e', browDegrees: -4 });
  addMouth(body, [0, -0.14, 0.402], 0.08);
  const wool = matte('#ffc52e');
  face.add(ball([0.27, 0.22, 0.27], 14), wool, {
    at: [0, 0.22, -0.02],
    cut: below('y', 0.2),
    coats: [[band('y', 0.33, 0.38), WHITE]],
  });
  face.add(ring(0.255, 0.055, 14), matte('#f08a1c'), { at: [0, 0.245, -0.02] });
  body
    .dangle(face, 'bobble', [0, 0.42, -0.02], [-16, 0, 12], [30, 0, 30])
    .add(ball(0.085, 8), CREAM, { at: [0, 0.07, 0] });
  body.ears([0.31, 0.19, -0.02], 0.5, (ear) => {
    ear.add(ball([0.125, 0.125, 0.075], 10), FUR, { at: [0.04, 0.04, 0] });
    ear.add(ball([0.07, 0.07, 0.04], 8), muzzle, { at: [0.05, 0.05, 0.05] });
  });
  return body.toDocument();
}
