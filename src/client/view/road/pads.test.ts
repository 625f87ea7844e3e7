import { Box3, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { floor, meshTrack } from '../../../../test/support/scenes.ts';
import { vector } from '../../../base/math/index.ts';
import { buildPads } from './pads.ts';

const TRACK = meshTrack(
  floor(),
  {},
  {
    zones: [
      { kind: 'pad', position: vector(5, 3, 10), up: vector(1, 0, 0), size: vector(4, 1, 6) },
      {
        kind: 'flight',
        position: vector(0, 0, 50),
        size: vector(12, 12, 8),
        path: [vector(0, 0, 150)],
      },
    ],
  },
);

test.each([
  ['pad', [5.04, 1, 7, 5.04, 5, 13], [1, 0, 0]],
  ['launch', [-6, 0.04, 46, 6, 0.04, 54], [0, 1, 0]],
])('a %s with no road covers the floor of its zone, and faces up from it', (kind, bounds, up) => {
  const { attributes, index } = buildPads(TRACK, kind).toGeometry();
  const near = (values) => values.map((value) => expect.closeTo(value));
  const { min, max } = new Box3().setFromBufferAttribute(attributes.position);
  expect([...min, ...max]).toEqual(near(bounds));
  const face = new Triangle().setFromAttributeAndIndices(attributes.position, ...index.array);
  expect([...face.getNormal(new Vector3())]).toEqual(near(up));
});
