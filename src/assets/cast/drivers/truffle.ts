import type { Document } from '@gltf-transform/core';
import { ball, band, fur, matte, rod, tube } from '../toolkit/index.ts';
import { Body, FUR } from './parts/body.ts';
import { addBlush, addEyes, addMouth } from './parts/face.ts';

/** A round pig in a chef's hat and whites. */
export function truffle(): Document {
  const [linen, red] = [matte('#fbfaf5'), matte('#e0342f')];
  const body = new Body({
    colour: '#f7a6b4',
    trunk: [0.3, 0.27, 0.27],
    faceUpMetres: 0.77,
    crownMetres: 0.62,
    suit: linen,
    trim: linen,
    gloves: FUR,
    limbMetres: 0.075,
    cheer: 'pump',
    coats: [[band('y', 0.08, 0.15), matte('#2f62c9')]],
  });
  const { face } = body;
  face.add(ball([0.37, 0.3, 0.32], 20), FUR);
  face.add(ball([0.125, 0.09, 0.08], 10, 3), fur(0.72), { at: [0, -0.06, 0.33] });
  face.pair(ball([0.02, 0.035, 0.012], 5), matte('#7a2f42'), { at: [0.045, -0.06, 0.408] });
  addEyes(body, {
    at: [0.15, 0.07, 0.268],
    radius: 0.074,
    iris: '#4a7fd6',
    brow: matte('#7a2f42'),
    browDegrees: -5,
  });
  addMouth(body, [0, -0.185, 0.262], 0.09);
  addBlush(body, [0.255, -0.07, 0.22], matte('#ff6f8c'));
  const hat = body.dangle(face, 'hat', [0, 0.24, -0.03], [-4, 0, 3], [14, 0, 16]);
  hat.add(rod([0, 0, 0], [0, 0.2, 0], [0.19, 0.2], 12), linen, {
    coats: [[band('y', 0.05, 0.1), red]],
  });
  for (let puff = 0; puff < 5; puff++) {
    const [x, z] = [Math.sin, Math.cos].map((part) => part(puff * 1.257) * 0.13);
    hat.add(ball(0.14, 8), linen, { at: [x, 0.26, z] });
  }
  body.ears([0.28, 0.16, 0], 1, (ear) =>
    ear.add(ball([0.15, 0.035, 0.11], 8), fur(0.8), { at: [0.1, 0.02, 0.03], turn: [30, 0, 12] }),
  );
  body.scarf(red, linen);
  const curl = Array.from(
    { length: 8 },
    (_, step) => [Math.sin(step * 1.5) * 0.05, Math.cos(step * 1.5) * 0.05, -step * 0.02] as const,
  );
  body
    .dangle(body.hips, 'tail', [0, 0.14, -0.26], [8, 14, 0])
    .add(tube(curl, 0.018, { sides: 4 }), FUR);
  return body.toDocument();
}
