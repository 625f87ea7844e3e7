import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import {
  ball,
  band,
  box,
  Joint,
  loft,
  paint,
  plastic,
  ring,
  rod,
  slab,
  toDocument,
  tube,
} from './index.ts';

/** Positive only if the faces wind outwards. */
function volumeOf({ facets }) {
  let volume = 0;
  for (const { corners } of facets) {
    const [a, ...rest] = corners.map(({ position }) => new Vector3(...position));
    for (let at = 1; at < rest.length; at++)
      volume += a.dot(rest[at - 1].clone().cross(rest[at])) / 6;
  }
  return volume;
}

test.each([
  ['ball', ball(1, 48), (4 / 3) * Math.PI],
  ['box', box([1, 2, 3], 0.01), 6],
  ['rod', rod([0, 0, 0], [0, 0, 2], 1, 48), 2 * Math.PI],
  ['ring', ring(2, 0.5, 48, 48), Math.PI ** 2],
  [
    'tube',
    tube(
      [
        [0, 0, 0],
        [2, 0, 0],
      ],
      1,
      { sides: 48 },
    ),
    2 * Math.PI,
  ],
  [
    'loft',
    loft(
      [
        [0, 0, 1, 2],
        [1, 0, 1, 2],
      ],
      { sides: 48, squareness: 2 },
    ),
    2 * Math.PI,
  ],
  [
    'slab',
    slab(
      [
        [0, 0],
        [0, 2],
        [2, 0],
      ],
      1,
      0.001,
    ),
    2,
  ],
])('a %s and its mirror image enclose their volume', (_, shape, volume) => {
  const joint = new Joint('root').pair(shape, paint(), { at: [3, 0, 0] });
  expect(volumeOf(joint) / (2 * volume)).toBeCloseTo(1, 1);
});

test('a stripe ends exactly at its edges, however coarse the shape', () => {
  const coats = [[band('x', -0.125, 0.25), plastic('#fff')]];
  const document = toDocument(new Joint('root').add(box([1, 1, 1]), paint(), { coats }));
  const primitives = document.getRoot().listMeshes()[0].listPrimitives();
  const stripe = primitives.find((each) => each.getMaterial().getName() === 'plastic');
  const positions = stripe.getAttribute('POSITION');
  expect([positions.getMin([])[0], positions.getMax([])[0]]).toEqual([-0.125, 0.25]);
});

test('a ball is shaded where it nears a floor, and not on top', () => {
  const root = new Joint('root').add(box([1, 0.1, 1]), paint());
  root.child('ball', { at: [0, 0.35, 0] }).add(ball(0.2), paint());
  const node = toDocument(root).getRoot().listNodes()[1];
  const colours = node.getMesh().listPrimitives()[0].getAttribute('COLOR_0');
  expect(colours.getElement(0, [])[0]).toBeLessThan(0.7);
  expect(colours.getElement(colours.getCount() - 1, [])[0]).toBe(1);
});
