// @module-tag slow
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { LatheGeometry, TorusGeometry, Vector2 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  body,
  box,
  bring,
  CORNERS,
  disc,
  expectValid,
  guess,
  modelOf,
  near,
  nodeNamed,
  sizeOf,
  trianglesIn,
  tyres,
} from '../../../../test/support/cars.ts';
import { playAt } from './pose.ts';

const OWN_FOUR = { found: 4, added: 0 };
const DISC_TRIANGLES = 64;
const hubAt = (document, corner) => nodeNamed(document, `hub_${corner}`).getWorldTranslation();
const noteOn = ({ notes }, topic) => notes.find((note) => note.topic === topic).message;

/** `shapesAt` makes a left wheel round the origin. Each way of grouping the shapes is a model. */
function layouts(shapesAt) {
  const wheels = () =>
    CORNERS.map((at) =>
      shapesAt(at).map((shape) => shape.rotateY(at[0] > 0 ? 0 : Math.PI).translate(...at)),
    );
  return [
    [body(), ...wheels().flat()],
    [body(), ...wheels()],
    [body(), ...wheels().map((shapes) => ({ name: 'Wheel', shapes }))],
    [body(), { name: 'Wheels', shapes: wheels().flat() }],
    [[body(), ...wheels().flat()]],
  ].map(modelOf);
}

const nuts = () =>
  [0, 1, 2, 3, 4].map((step) =>
    box([0.02, 0.02, 0.02], [0.05, 0.1, 0]).rotateX(step * 0.4 * Math.PI),
  );

describe('what spins with a tyre', () => {
  test.each([
    ['a flush hubcap', () => [disc(0.27, 0.002, [0.1, 0, 0])], DISC_TRIANGLES],
    ['a hubcap as large as the tyre', () => [disc(0.3, 0.002, [0.101, 0, 0])], DISC_TRIANGLES],
    ['a proud hubcap', () => [disc(0.1, 0.15, [0.17, 0, 0])], DISC_TRIANGLES],
    ['a rim and a brake disc', () => [disc(0.28, 0.22), disc(0.2, 0.02, [-0.13, 0, 0])], 128],
    ['nuts', nuts, 60],
    ['a mark on its face', () => [box([0.002, 0.1, 0.1], [0.1, 0.15, 0])], 12],
    ['its twin', () => [disc(0.3, 0.2, [0.23, 0, 0])], DISC_TRIANGLES],
  ])('%s', (_, extras, triangles) => {
    for (const document of layouts(() => [disc(0.3, 0.2), ...extras()])) {
      expect(bring(document, { scale: 1 }).wheels).toEqual(OWN_FOUR);
      expect(trianglesIn(document, 'body')).toBe(12);
      for (const corner of ['front_left', 'rear_right'])
        expect(trianglesIn(document, `wheel_${corner}`)).toBe(DISC_TRIANGLES + triangles);
    }
  });

  test('both front tyres steer by 23 degrees, with their hubcaps', () => {
    const [document] = layouts(() => [disc(0.3, 0.2), disc(0.27, 0.002, [0.1, 0, 0])]);
    bring(document);
    const clips = document.getRoot().listAnimations();
    playAt(
      clips.find((clip) => clip.getName() === 'steer_left'),
      0,
    );
    const degrees = ['front_left', 'front_right', 'rear_left'].map((corner) =>
      Math.round(
        (Math.asin(nodeNamed(document, `wheel_${corner}`).getWorldRotation()[1]) * 360) / Math.PI,
      ),
    );
    expect(degrees).toEqual([23, 23, 0]);
  });

  test('a calliper steers without spinning, and a mudguard does not spin', async () => {
    const calliper = () => box([0.06, 0.12, 0.07], [0, 0.05, 0.16]);
    const mudguard = () => box([0.24, 0.02, 0.5], [0, 0.34, 0]);
    for (const document of layouts(() => [disc(0.3, 0.2), calliper(), mudguard()])) {
      expect(bring(document).wheels).toEqual(OWN_FOUR);
      expect(trianglesIn(document, 'wheel_front_left')).toBe(DISC_TRIANGLES);
      expect(trianglesIn(document, 'hub_front_left')).toBeGreaterThanOrEqual(12);
      expect(hubAt(document, 'front_left')).toEqual(near(CORNERS[0]));
      await expectValid(document);
    }
  });
});

describe('an axle with a wheel at each end is two wheels', () => {
  const profile = [
    [0, -0.8],
    [0.3, -0.8],
    [0.3, -0.6],
    [0.04, -0.6],
    [0.04, 0.6],
    [0.3, 0.6],
    [0.3, 0.8],
    [0, 0.8],
  ];
  const welded = (z) =>
    new LatheGeometry(
      profile.map((point) => new Vector2(...point)),
      12,
    )
      .rotateZ(Math.PI / 2)
      .translate(0, 0.3, z);
  const loose = (z) => [
    ...tyres([
      [0.7, 0.3, z],
      [-0.7, 0.3, z],
    ]),
    disc(0.04, 1.4, [0, 0.3, z]),
  ];

  test.each([
    ['loose', 'Front Wheels', loose],
    ['loose', '', loose],
    ['welded', 'Front Wheels', welded],
    ['welded', '', welded],
  ])('%s, called "%s"', (_, name, axleAt) => {
    const document = modelOf([body(), { name, shapes: axleAt(0.9) }, axleAt(-0.9)]);
    expect(guess(document)).toBe('kart');
    expect(bring(document).wheels).toEqual(OWN_FOUR);
    expect(hubAt(document, 'front_right')).toEqual(near(CORNERS[1]));
    expect(sizeOf(document, 'wheel_front_right')).toEqual(near([0.2, 0.6, 0.6]));
    expect(sizeOf(document, 'body')[0]).toBeGreaterThan(1.1);
  });
});

test.each([
  [
    'two under one side',
    [
      [-0.6, -0.5, -0.9],
      [-0.6, -0.5, 0.9],
    ],
    1.32,
  ],
  [
    'four, as a drone has',
    [-0.6, 0.6].flatMap((x) => [
      [x, -0.5, -0.9],
      [x, -0.5, 0.9],
    ]),
    1.55,
  ],
])('flat discs do not lay a kart on its side: %s', (_, places, width) => {
  const discs = places.map((at) =>
    disc(0.55, 0.04)
      .rotateZ(Math.PI / 2)
      .translate(...at),
  );
  const document = modelOf([box([1.6, 0.8, 4]), ...discs]);
  expect(guess(document)).toBe('kart');
  const result = bring(document);
  expect(noteOn(result, 'facing')).toContain('+y is up');
  expect(result.wheels).toEqual({ found: 0, added: 4 });
  expect(sizeOf(document, 'body')).toEqual(near([width, 0.62, 2.7]));
});

test('spare wheels and a steering wheel stay on the body', () => {
  const document = modelOf([
    body(),
    ...tyres().map((shapes) => ({ name: 'wheel', shapes })),
    { name: 'wheel.005', shapes: disc(0.3, 0.2, [0.6, 0.52, 0]) },
    {
      name: 'wheel.006',
      shapes: disc(0.3, 0.2)
        .rotateY(Math.PI / 2)
        .translate(0, 0.35, -1.2),
    },
    {
      name: 'wheel.007',
      shapes: disc(0.3, 0.2)
        .rotateZ(Math.PI / 2)
        .translate(0, 0.15, 0),
    },
    { name: 'Wheel', shapes: new TorusGeometry(0.3, 0.03).rotateX(0.8).translate(0, 0.35, 0.4) },
  ]);
  expect(bring(document).wheels).toEqual(OWN_FOUR);
});

test.each([0.2, -0.6])(
  'front wheels that were modelled turned by %d are put straight',
  (radians) => {
    const turned = ([, , z]) =>
      [disc(0.3, 0.2), ...nuts()].map((shape) => shape.rotateY(z < 0 ? radians : 0));
    for (const document of layouts(turned)) {
      const result = bring(document, { scale: 1 });
      expect(result.wheels).toEqual(OWN_FOUR);
      expect(noteOn(result, 'facing')).toContain('-z is forward');
      expect(sizeOf(document, 'wheel_front_left')).toEqual(near([0.2, 0.6, 0.6]));
      expect(trianglesIn(document, 'wheel_front_left')).toBe(DISC_TRIANGLES + 60);
    }
  },
);

test('a car that stands askew in its file is squared up', () => {
  const document = modelOf([body(), ...tyres()].map((shape) => shape.rotateY(0.5)));
  expect(bring(document).wheels).toEqual(OWN_FOUR);
  expect(sizeOf(document, 'body')).toEqual(near([1, 0.7, 2.7]));
});

test('a wheel with seven sides spins about its own middle', () => {
  const document = modelOf([body(), ...CORNERS.map((at) => disc(0.3, 0.2, at, 7))]);
  bring(document);
  expect(hubAt(document, 'front_left')[2]).toBeCloseTo(0.9, 3);
});

test('square wheels are found by their name', () => {
  const shapes = CORNERS.map((at) => box([0.2, 0.6, 0.6], at));
  expect(bring(modelOf([body(), { name: 'Tires', shapes }])).wheels).toEqual(OWN_FOUR);
});

test('a bike has two wheels, and its fork stays on the body', () => {
  const fork = box([0.03, 0.8, 0.03], [0.08, 0.7, 0.9]);
  const frame = box([0.3, 0.5, 2], [0, 0.9, 0]);
  for (const radians of [0, Math.PI / 2]) {
    const shapes = [
      frame.clone(),
      fork.clone(),
      ...tyres([
        [0, 0.3, 0.9],
        [0, 0.3, -0.9],
      ]),
    ];
    const document = modelOf([shapes.map((shape) => shape.rotateX(radians))]);
    expect(guess(document)).toBe('kart');
    expect(bring(document).wheels).toEqual({ found: 2, added: 0 });
    expect(trianglesIn(document, 'body')).toBe(24);
  }
});

test('wheels that share a mesh are found, whether mirrored or instanced', async () => {
  for (const isInstanced of [false, true]) {
    const document = modelOf([body(), { name: 'a', shapes: [disc(0.3, 0.2), ...nuts()] }]);
    const first = nodeNamed(document, 'a');
    if (isInstanced) {
      const places = document
        .createAccessor()
        .setType('VEC3')
        .setArray(new Float32Array(CORNERS.flat()));
      const batch = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
      first.setExtension('EXT_mesh_gpu_instancing', batch.setAttribute('TRANSLATION', places));
    } else {
      for (const at of CORNERS) {
        const copy = document.createNode().setMesh(first.getMesh()).setTranslation(at);
        first.addChild(copy.setScale([Math.sign(at[0]), 1, 1]));
      }
      first.setMesh(null);
    }
    expect(bring(document).wheels).toEqual(OWN_FOUR);
    expect(trianglesIn(document, 'wheel_rear_right')).toBe(DISC_TRIANGLES + 60);
    await expectValid(document);
  }
});

test('a kart that is left to hover has no wheels of either kind', () => {
  expect(bring(modelOf([body()]), { addWheels: false }).wheels).toEqual({ found: 0, added: 0 });
});
