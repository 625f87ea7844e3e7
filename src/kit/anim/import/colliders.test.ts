// @module-tag slow
import { readFileSync } from 'node:fs';
import { SphereGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import {
  body,
  box,
  bring,
  expectValid,
  guess,
  meshOf,
  modelOf,
  near,
  nodeNamed,
  sizeOf,
  tyres,
  withJson,
} from '../../../../test/support/cars.ts';
import { parseModel } from '../node/gltf.ts';

const shell = () => box([1.7, 2, 3], [0, 1.1, 0]);
/** Node and mesh 0 are the body, and 1 are the shell. */
const carWith = (marks = {}, bodyMarks = {}) =>
  modelOf([
    { name: 'Cube', shapes: body(), material: 'red', ...bodyMarks },
    ...(marks ? [{ name: 'Cube.001', shapes: shell(), material: 'grey', ...marks }] : []),
    ...tyres().map((shapes) => ({ shapes, material: 'black' })),
  ]);
const hiddenBy = ({ notes }) => notes.find(({ topic }) => topic === 'hidden')?.message;

function expectBareCar(document, hidden) {
  expect(guess(document)).toBe('kart');
  const result = bring(document);
  expect(sizeOf(document, 'body')).toEqual(near([1, 0.7, 2.7]));
  expect(result.wheels).toEqual({ found: 4, added: 0 });
  expect(hiddenBy(result)).toEqual(hidden && expect.stringContaining(`"${hidden}" (`));
}

test.each([
  { data: 'collision' },
  { type: 'Collider' },
  { node: 'collider' },
  { tags: ['static', 'collision'] },
  { isCollider: 1 },
  { category: 'Colliders' },
  { kind: 'physicsProxy' },
  { myGameRole: 'collision' },
  { collision_only: 'True' },
  { collider: true },
  { collider: 'box' },
  { collisionShape: { type: 'box' } },
  { fromFBX: { userProperties: { Collision: { value: true } } } },
])('a shell with the extras %j is hidden, and a body with them is not', (extras) => {
  expectBareCar(carWith({ extras }), 'Cube.001');
  const onMesh = carWith();
  nodeNamed(onMesh, 'Cube.001').getMesh().setExtras(extras);
  expectBareCar(onMesh, 'Cube.001');
  expectBareCar(carWith(null, { extras }), undefined);
});

test.each([
  { collider: false },
  { collider: 'none' },
  { isCollider: 0 },
  { collision: 'False' },
  { physics: { enabled: false } },
  { note: 'no collision here' },
])('the extras %j hide nothing', (extras) => {
  expect(hiddenBy(bring(carWith({ extras })))).toBeUndefined();
});

test.each(['Body-colonly', 'Body-convcolonly.001', 'UCX_Body_01', 'UBX_Body', 'BodyCollider'])(
  'a mesh called %s is hidden, unless it is to be kept',
  (name) => {
    expectBareCar(carWith({ name }), name);
    expect(hiddenBy(bring(carWith({ name }), { keep: [name] }))).toBeUndefined();
  },
);

test('a body that has a collider stays, though its windows fill most of it', () => {
  const windows = { shapes: box([1.02, 0.25, 2.4], [0, 0.7, 0]), name: 'Windows' };
  const document = carWith(windows, { name: 'Body', extras: { collider: 'box' } });
  expect(hiddenBy(bring(document))).toBeUndefined();
});

test('a ball that has a collider, round the whole car, is hidden', () => {
  const shapes = new SphereGeometry(1.6, 12, 8).translate(0, 0.6, 0);
  expectBareCar(carWith({ shapes, extras: { collider: 'sphere' } }), 'Cube.001');
});

test('Godot draws a mesh whose name ends in -col', () => {
  expectBareCar(carWith(null, { name: 'Body-col' }), undefined);
});

describe.each(
  Object.entries({
    KHR_physics_rigid_bodies: (at) => ({ node: { collider: { geometry: { node: at } } } }),
    KHR_implicit_shapes: (at) => ({ top: { shapes: [{ type: 'mesh', mesh: { mesh: at } }] } }),
    KHR_collision_shapes: (at) => ({ top: { shapes: [{ type: 'convex', convex: { mesh: at } }] } }),
    OMI_physics_shape: (at) => ({ top: { shapes: [{ type: 'trimesh', trimesh: { mesh: at } }] } }),
    OMI_collider: (at) => ({ top: { colliders: [{ type: 'hull', mesh: at }] } }),
    OMI_physics_body: (at) => ({ on: at, node: { collider: { shape: 0 } } }),
    MSFT_rigid_bodies: (at) => ({ on: at, node: { collider: { collider: 0 } } }),
    MSFT_collision_primitives: (at) => ({ top: { colliders: [{ convex: { mesh: at } }] } }),
  }),
)('%s', (name, describeShape) => {
  const marking = (at) => (json) => {
    const { top, node, on = 0 } = describeShape(at);
    json.extensionsRequired = [name];
    if (top) json.extensions = { [name]: top };
    if (node) json.nodes[on].extensions = { [name]: node };
  };

  test('hides a shell', async () => {
    const document = await withJson(carWith(), marking(1));
    expectBareCar(document, 'Cube.001');
    await expectValid(document);
  });

  test('leaves a body that is its own collider', async () => {
    expectBareCar(await withJson(carWith(null), marking(0)), undefined);
  });
});

test('a small collider is hidden if it has no material, and is a part of the car if it has', () => {
  const wing = { shapes: box([0.8, 0.05, 0.3], [0, 1, -1.1]), extras: { collider: 'box' } };
  expectBareCar(carWith({ ...wing, material: undefined }), 'Cube.001');
  expect(hiddenBy(bring(carWith(wing)))).toBeUndefined();
});

test("a driver's collider is hidden, and does not change its scale", async () => {
  const read = () => parseModel(readFileSync('dist/models/pixel.glb'), () => undefined);
  const scaleOf = ({ notes }) => notes.find(({ topic }) => topic === 'scale').message;
  const [plain, boxed] = [await read(), await read()];
  const capsule = boxed.createNode('Capsule').setExtras({ type: 'collider' });
  boxed
    .getRoot()
    .listScenes()[0]
    .addChild(capsule.setMesh(meshOf(boxed, [box([2, 6, 2])])));
  const result = bring(boxed, {}, 'driver');
  expect(hiddenBy(result)).toContain('"Capsule"');
  expect(scaleOf(result)).toBe(scaleOf(bring(plain, {}, 'driver')));
});
