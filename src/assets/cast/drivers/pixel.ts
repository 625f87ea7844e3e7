import type { Document } from '@gltf-transform/core';
import { ball, band, below, glow, lathe, matte, rod, tube } from '../toolkit/index.ts';
import { Body, CREAM, FUR, INK, PINK, WHITE } from './parts/body.ts';
import { addEyes, addMouth } from './parts/face.ts';

/** A tiny mouse in a hooded top, with headphones round a cap worn backwards. */
export function pixel(): Document {
  const [lime, violet] = [matte('#8fe02f'), matte('#6a3fe0')];
  const body = new Body({
    colour: '#b9bcc6',
    trunk: [0.19, 0.25, 0.17],
    faceUpMetres: 0.72,
    crownMetres: 0.3,
    suit: violet,
    trim: lime,
    gloves: PINK,
    boots: WHITE,
    limbMetres: 0.05,
    cheer: 'wave',
  });
  const { face, spine } = body;
  spine.add(ball([0.16, 0.09, 0.1], 8), lime, { at: [0, 0.3, -0.16], turn: [-30, 0, 0] });
  face.add(ball([0.28, 0.25, 0.27], 18), FUR);
  face.add(
    lathe(
      [
        [0.16, 0],
        [0.11, 0.13],
        [0.03, 0.25],
        [0, 0.26],
      ],
      10,
    ),
    FUR,
    { at: [0, -0.07, 0.16], turn: [92, 0, 0], coats: [[below('y', -0.09), CREAM]] },
  );
  face.add(ball(0.04, 8), PINK, { at: [0, -0.07, 0.42] });
  for (const y of [-0.02, -0.11])
    face.pair(rod([0.06, -0.07, 0.33], [0.3, y, 0.32], 0.006, 3), WHITE);
  addEyes(body, { at: [0.11, 0.06, 0.222], radius: 0.075, iris: '#7d4fd6', browDegrees: 4 });
  addMouth(body, [0, -0.17, 0.31], 0.055);
  const cap = matte('#14b8c9');
  face.add(ball([0.295, 0.28, 0.285], 16), cap, {
    turn: [-14, 0, 0],
    cut: [([, y, z]) => y - z * 0.35 - 0.1],
    coats: [[band('x', -0.05, 0.05), WHITE]],
  });
  face.add(ball([0.19, 0.022, 0.17], 10), lime, { at: [0, 0.02, -0.34], turn: [-10, 0, 0] });
  face.pair(ball([0.055, 0.095, 0.095], 8, 2.8), INK, { at: [0.28, -0.05, 0] });
  face.pair(ball([0.02, 0.05, 0.05], 6), glow('#8dff5a'), { at: [0.335, -0.05, 0] });
  body.ears([0.2, 0.15, -0.02], 0.7, (ear) => {
    ear.add(ball([0.17, 0.23, 0.04], 12), FUR, { at: [0.15, 0.15, 0], turn: [0, 12, -42] });
    ear.add(ball([0.115, 0.165, 0.025], 10), PINK, { at: [0.16, 0.16, 0.025], turn: [0, 12, -42] });
  });
  body.dangle(body.hips, 'tail', [0, 0.08, -0.15], [5, 12, 12], [0, 0, -50]).add(
    tube(
      [
        [0, 0, 0],
        [0.16, 0.12, -0.22],
        [0.38, 0.24, -0.28],
        [0.42, 0.48, -0.3],
        [0.32, 0.56, -0.3],
      ],
      [0.028, 0.012],
      { sides: 5 },
    ),
    PINK,
  );
  return body.toDocument();
}
