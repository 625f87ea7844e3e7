import { SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import {
  body,
  box,
  CORNERS,
  disc,
  guess,
  modelOf,
  nodeNamed,
} from '../../../../test/support/cars.ts';

const ball = (radius, at) => new SphereGeometry(radius, 12, 8).translate(...at);
const post = (radius, height, at) =>
  disc(radius, height)
    .rotateZ(Math.PI / 2)
    .translate(...at);
const legs = (height) =>
  CORNERS.map(([x, , z]) => box([0.1, height, 0.1], [x * 0.6, height / 2, z]));

test.each(
  Object.entries({
    statue: [
      post(0.08, 0.9, [0.1, 0.45, 0]),
      post(0.08, 0.9, [-0.1, 0.45, 0]),
      box([0.6, 0.6, 0.2], [0, 1.2, 0]),
      ball(0.14, [0, 1.65, 0]),
      ball(0.1, [0.1, 0.1, -0.05]),
      ball(0.1, [-0.1, 0.1, -0.05]),
    ],
    tree: [post(0.2, 2, [0, 1, 0]), ball(1, [0, 2.5, 0])],
    barrel: [
      post(0.4, 1, [0, 0.5, 0]),
      post(0.42, 0.05, [0, 0.2, 0]),
      post(0.42, 0.05, [0, 0.8, 0]),
    ],
    ball: [ball(1, [0, 0, 0])],
    'chair on castors': [
      box([1.4, 0.2, 1.8], [0, 1.2, 0]),
      box([1.4, 1.5, 0.1], [0, 2, -0.9]),
      ...CORNERS.map(([x, , z]) => disc(0.12, 0.05, [x, 0.12, z])),
    ],
    table: [box([1.2, 0.05, 2.2], [0, 0.8, 0]), ...legs(0.8)],
    'animal with round paws': [
      box([0.9, 0.6, 2], [0, 1, 0]),
      ...legs(0.7),
      ...CORNERS.map(([x, , z]) => ball(0.15, [x * 0.6, 0.1, z])),
    ],
    plank: [box([0.3, 0.03, 2])],
  }),
)('the kind is not guessed for this: %s', (_, shapes) => {
  expect(guess(modelOf(shapes))).toBeUndefined();
});

test('the kind is not guessed for a statue that is saved with Z up, or has parts called arms', () => {
  const figure = () => [box([0.6, 1.5, 0.3], [0, 0.75, 0]), ball(0.15, [0, 1.65, 0])];
  expect(guess(modelOf(figure().map((shape) => shape.rotateX(Math.PI / 2))))).toBeUndefined();
  const arms = [
    { name: 'Arm_L', shapes: post(0.05, 0.7, [0.35, 1.1, 0]) },
    { name: 'Arm_R', shapes: post(0.05, 0.7, [-0.35, 1.1, 0]) },
  ];
  expect(guess(modelOf([...figure(), ...arms]))).toBeUndefined();
});

test('the kind is guessed for a body without wheels, by its shape or its name', () => {
  expect(guess(modelOf([body()]))).toBe('kart');
  const fans = CORNERS.map(([x, , z]) => post(0.55, 0.05, [x, 0.1, z]));
  expect(guess(modelOf([body(), ...fans]))).toBe('kart');
  expect(guess(modelOf([{ name: 'Chassis', shapes: box([1.5, 1.2, 2]) }]))).toBe('kart');
});

test.each([
  ['an upright figure', [0, 1.4, 0], 'driver'],
  ['an animal whose front legs are called arms', [0, 0.9, 1], undefined],
])('the kind of %s', (_, [, y, z], kind) => {
  const document = modelOf([{ name: 'Hips', shapes: box([0.3, 0.3, 0.3], [0, 0.8, 0]) }]);
  const add = (parent, name, at) => {
    parent.addChild(document.createNode(name).setTranslation(at));
    return nodeNamed(document, name);
  };
  const hips = nodeNamed(document, 'Hips');
  for (const [side, x] of Object.entries({ Left: 0.2, Right: -0.2 })) {
    add(hips, `${side}Arm`, [x, y, z]);
    add(add(hips, `${side}UpLeg`, [x, 0.8, 0]), `${side}Leg`, [0, -0.4, 0]);
  }
  expect(guess(document)).toBe(kind);
});
