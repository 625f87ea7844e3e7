import type { Document } from '@gltf-transform/core';
import { ball, below, lathe, matte, metal, plastic, rod, slab, tube } from '../toolkit/index.ts';
import { Body, FUR, INK, WHITE } from './parts/body.ts';
import { addEyes, addMouth } from './parts/face.ts';

/** A young dragon: swept horns, a crest of spines, small wings, and a gold barb on her tail. */
export function cinder(): Document {
  const [belly, bone, jet] = [matte('#ffd684'), plastic('#fff0cf'), matte('#34304a')];
  const body = new Body({
    colour: '#d9403a',
    trunk: [0.25, 0.28, 0.22],
    faceUpMetres: 0.8,
    crownMetres: 0.34,
    suit: jet,
    trim: matte('#ffb02e'),
    gloves: FUR,
    boots: FUR,
    cheer: 'pump',
  });
  const { face, spine } = body;
  face.add(ball([0.32, 0.29, 0.3], 18), FUR);
  face.add(ball([0.21, 0.135, 0.22], 12, 2.5), FUR, {
    at: [0, -0.1, 0.25],
    coats: [[below('y', -0.14), belly]],
  });
  face.pair(ball(0.022, 5), INK, { at: [0.07, 0, 0.41] });
  face.pair(rod([0.14, -0.13, 0.41], [0.14, -0.21, 0.42], [0.025, 0], 5), WHITE);
  addEyes(body, { at: [0.135, 0.1, 0.232], radius: 0.082, iris: '#ffc21f', browDegrees: 22 });
  addMouth(body, [0, -0.135, 0.468], 0.11);
  face.pair(
    tube(
      [
        [0.15, 0.2, 0],
        [0.24, 0.36, -0.1],
        [0.25, 0.5, -0.27],
      ],
      [0.075, 0.055, 0.004],
      { sides: 7 },
    ),
    bone,
  );
  for (const degrees of [0, 35, 70, 105]) {
    const [z, y] = [Math.sin, Math.cos].map((part) => part((degrees * Math.PI) / 180));
    face.add(
      rod([0, y * 0.26, -z * 0.26], [0, y * 0.42, -z * 0.42 - 0.04], [0.075, 0], 5),
      matte('#ffb02e'),
    );
  }
  body.ears([0.29, 0, -0.04], 0.7, (frill) =>
    frill.add(
      slab(
        [
          [0, -0.08],
          [0.17, -0.07],
          [0.11, 0.01],
          [0.22, 0.13],
          [0, 0.09],
        ],
        0.03,
      ),
      belly,
      { turn: [0, 30, 0] },
    ),
  );
  const [left, right] = [1, -1].map((side) =>
    body.dangle(
      spine,
      side > 0 ? 'wing_left' : 'wing_right',
      [0.1 * side, 0.3, -0.2],
      [0, 13 * side, 7 * side],
      [0, 0, -45 * side],
    ),
  );
  left.add(
    slab(
      [
        [0, 0.02],
        [0.24, 0.28],
        [0.52, 0.2],
        [0.4, 0.09],
        [0.41, -0.04],
        [0.27, 0],
        [0.2, -0.12],
        [0, -0.08],
      ],
      0.025,
    ),
    matte('#ff9a3c'),
    { turn: [0, 24, 0] },
  );
  left.add(
    tube(
      [
        [0, 0.02, 0],
        [0.24, 0.28, 0],
        [0.53, 0.2, 0],
      ],
      [0.04, 0.03, 0.012],
      { sides: 5 },
    ),
    FUR,
    { turn: [0, 24, 0] },
  );
  right.mirror(left);
  body
    .dangle(body.hips, 'tail', [0, 0.08, -0.18], [3, 14, 0], [-15, 0, 0])
    .add(
      tube(
        [
          [0, 0, 0],
          [0.08, 0.1, -0.24],
          [0.2, 0.3, -0.4],
        ],
        [0.09, 0.06, 0.025],
        { sides: 7 },
      ),
      FUR,
    )
    .add(
      lathe(
        [
          [0, -0.05],
          [0.07, 0.02],
          [0, 0.17],
        ],
        4,
      ),
      metal('#ffcf4a'),
      { at: [0.2, 0.31, -0.4], turn: [-25, 0, -20] },
    );
  return body.toDocument();
}
