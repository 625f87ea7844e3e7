import type { Document } from '@gltf-transform/core';
import { above, ball, band, box, fur, glass, plastic, ring, rod, tube } from '../toolkit/index.ts';
import { Body, FUR, WHITE } from './parts/body.ts';
import { addBlush, addEyes } from './parts/face.ts';

/** A duckling in a swimming ring, with a diving mask on top and a snorkel. */
export function dabble(): Document {
  const [bill, coral, aqua] = [plastic('#ff8420'), plastic('#ff4f6a'), plastic('#18b7e8')];
  const body = new Body({
    colour: '#ffd84a',
    trunk: [0.23, 0.26, 0.21],
    faceUpMetres: 0.78,
    crownMetres: 0.34,
    suit: FUR,
    trim: FUR,
    gloves: FUR,
    boots: bill,
    limbMetres: 0.06,
    cheer: 'flap',
    coats: [],
  });
  const { face, spine } = body;
  spine.add(ring(0.235, 0.09, 16), coral, {
    at: [0, 0.14, -0.01],
    coats: [
      [band('x', -0.09, 0.09), WHITE],
      [band('z', -0.09, 0.09), WHITE],
    ],
  });
  face.add(ball([0.32, 0.32, 0.31], 20), FUR);
  face.add(ball([0.18, 0.045, 0.17], 10, 2.5), bill, { at: [0, -0.08, 0.33], turn: [-6, 0, 0] });
  face
    .child('mouth', { at: [0, -0.1, 0.22] })
    .add(ball([0.13, 0.025, 0.14], 8), bill, { at: [0, -0.03, 0.09] });
  addEyes(body, {
    at: [0.125, 0.07, 0.255],
    radius: 0.085,
    iris: '#3a2a1e',
    brow: fur(0.4),
    browDegrees: -10,
  });
  addBlush(body, [0.225, -0.06, 0.215]);
  face.add(ring(0.315, 0.028, 16), aqua, {
    at: [0, 0.08, -0.02],
    turn: [-34, 0, 0],
    scale: [1, 1.5, 1],
  });
  face.add(box([0.32, 0.08, 0.16], 0.04), aqua, { at: [0, 0.27, 0.16], turn: [32, 0, 0] });
  face.add(box([0.26, 0.03, 0.11], 0.015), glass('#c8f6ff'), {
    at: [0, 0.3, 0.18],
    turn: [32, 0, 0],
  });
  face.add(
    tube(
      [
        [0.28, -0.18, 0.14],
        [0.36, -0.08, 0.02],
        [0.36, 0.25, -0.04],
        [0.37, 0.5, -0.1],
      ],
      0.035,
      { sides: 6 },
    ),
    aqua,
    { coats: [[above('y', 0.4), coral]] },
  );
  const quiff = body.dangle(face, 'quiff', [0, 0.28, -0.08], [-16, 0, 8], [-50, 0, 0]);
  const tail = body.dangle(body.hips, 'tail', [0, 0.2, -0.26], [0, 22, 0], [-30, 0, 0]);
  for (const x of [-0.09, 0, 0.09]) {
    quiff.add(rod([0, 0, 0], [x, 0.2 - Math.abs(x) * 0.5, -0.1], [0.05, 0.008], 5), FUR);
    tail.add(rod([0, 0, 0], [x, 0.16, -0.2], [0.07, 0.008], 5), FUR);
  }
  return body.toDocument();
}
