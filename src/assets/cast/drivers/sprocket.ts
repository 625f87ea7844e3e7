import type { Document } from '@gltf-transform/core';
import { ball, band, box, glass, glow, metal, plastic, rod, tube } from '../toolkit/index.ts';
import { Body, FUR, INK } from './parts/body.ts';
import { addMouth } from './parts/face.ts';

/** A tin robot with a screen for a face, an aerial, and a battery on its back. */
export function sprocket(): Document {
  const [steel, orange, lit] = [metal('#d5dcea'), plastic('#ff7a1f'), glow('#5ff3ff')];
  const body = new Body({
    colour: '#9fb4c7',
    trunk: [0.25, 0.26, 0.21],
    faceUpMetres: 0.8,
    crownMetres: 0.28,
    suit: FUR,
    trim: orange,
    sleeves: INK,
    gloves: steel,
    boots: orange,
    limbMetres: 0.052,
    cheer: 'twirl',
  });
  const { face, spine } = body;
  spine.add(rod([0, 0.3, 0], [0, 0.45, 0], 0.09, 8), INK);
  spine.add(box([0.3, 0.26, 0.14], 0.04), orange, { at: [0, 0.22, -0.22] });
  for (const x of [-0.08, 0, 0.08])
    spine.add(box([0.05, 0.13, 0.02], 0.005), glow('#8dff5a'), { at: [x, 0.25, -0.295] });
  face.add(box([0.68, 0.52, 0.54], 0.13, true), FUR, { coats: [[band('x', -0.07, 0.07), orange]] });
  face.add(box([0.54, 0.37, 0.08], 0.04, true), glass('#141a33'), { at: [0, 0, 0.25] });
  for (const y of [-0.1, -0.02, 0.06])
    face.pair(box([0.13, 0.035, 0.03], 0.01), INK, { at: [0.17, y, -0.265] });
  face.pair(rod([0.32, 0, 0], [0.42, 0, 0], [0.14, 0.11], 12), steel);
  face.pair(ball([0.03, 0.065, 0.065], 8), lit, { at: [0.42, 0, 0] });
  face
    .child('eyes', { at: [0, 0.045, 0] })
    .pair(ball([0.055, 0.085, 0.015], 10, 2.8), lit, { at: [0.125, 0, 0.292] });
  addMouth(body, [0, -0.1, 0.325], 0.07, lit);
  body
    .dangle(face, 'aerial', [0.2, 0.25, -0.08], [-14, 0, 12], [20, 0, -70])
    .add(
      tube(
        [
          [0, 0, 0],
          [0.03, 0.12, 0],
          [-0.02, 0.2, 0],
          [0.04, 0.32, 0],
        ],
        0.016,
        { sides: 4 },
      ),
      steel,
    )
    .add(ball(0.06, 8), glow('#ff4f45'), { at: [0.04, 0.35, 0] });
  return body.toDocument();
}
