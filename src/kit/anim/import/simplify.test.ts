// @module-tag slow
import { readFileSync } from 'node:fs';
import { SphereGeometry, TorusGeometry } from 'three';
import { expect, test } from 'vitest';
import {
  body,
  box,
  bring,
  CORNERS,
  expectValid,
  modelOf,
  partsIn,
  sizeOf,
  tyres,
} from '../../../../test/support/cars.ts';
import { parseModel } from '../node/gltf.ts';
import { bakeParts, pointsOf, sceneOf } from './parts.ts';

const noteOn = ({ notes }, kind) =>
  notes.find((note) => note.topic === 'triangles' && note.kind === kind)?.message;
const primitivesOf = (document) =>
  document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives());

/** A closed hull in two materials, flat-shaded, on round tyres. It has 14,976 triangles. */
function heavyCar() {
  const half = (from) => {
    const shape = new SphereGeometry(1, 64, 32, 0, Math.PI * 2, from, Math.PI / 2);
    const flat = shape.scale(0.55, 0.4, 1.35).translate(0, 0.6, 0).toNonIndexed();
    flat.computeVertexNormals();
    return flat;
  };
  const tyre = (at) => new TorusGeometry(0.22, 0.08, 16, 54).rotateY(Math.PI / 2).translate(...at);
  return modelOf([
    { shapes: half(0), material: 'top' },
    { shapes: half(Math.PI / 2), material: 'underside' },
    ...CORNERS.map(tyre),
  ]);
}

/** The edges that only one triangle has. */
function openEdges(parts) {
  const edges = new Set();
  for (const points of parts.map(pointsOf)) {
    const keys = points.map((point) => point.map((value) => Math.round(value * 1e4) + 0).join());
    for (const [at, key] of keys.entries()) {
      const edge = [key, keys[at % 3 === 2 ? at - 2 : at + 1]].sort().join(' ');
      if (!edges.delete(edge)) edges.add(edge);
    }
  }
  return edges.size;
}

test.each([
  [undefined, 4500],
  [900, 900],
])(
  'with the choice %s, a heavy kart comes down to %i triangles, whole',
  async (triangles, budget) => {
    const document = heavyCar();
    const result = bring(document, { triangles });
    const { from, to } = result.simplified;
    expect([from, result.cost.triangles]).toEqual([14_976, to]);
    expect(to).toBeLessThanOrEqual(budget);
    expect(to).toBeGreaterThan(budget * 0.9);
    expect(noteOn(result, 'changed')).toBe(`simplified from 14,976 to ${to.toLocaleString('en')}`);
    expect(openEdges(partsIn(document, 'body'))).toBe(0);
    expect(sizeOf(document, 'body')[2]).toBeCloseTo(2.7, 1);

    const rim = partsIn(document, 'wheel_front_left').flatMap(pointsOf);
    for (let radians = 0; radians < 6.3; radians += 0.05) {
      const reaches = rim.map(
        ([, y, z]) => (y - 0.3) * Math.cos(radians) + (z - 0.9) * Math.sin(radians),
      );
      expect(Math.max(...reaches)).toBeGreaterThan(0.28);
    }
    for (const primitive of primitivesOf(document))
      expect(new Set(primitive.getIndices().getArray()).size).toBe(
        primitive.getAttribute('POSITION').getCount(),
      );
    await expectValid(document);
  },
);

test('a model within its budget is left alone', () => {
  const result = bring(modelOf([body(), ...tyres()]));
  expect([result.simplified, result.cost.triangles]).toEqual([undefined, 268]);
});

test('a model that is made of small pieces is not eaten away to meet the budget', () => {
  const beads = Array.from({ length: 900 }, (_, at) =>
    box(
      [0.04, 0.04, 0.04],
      [(at % 6) * 0.2, (Math.floor(at / 6) % 5) * 0.1, Math.floor(at / 30) * 0.09],
    ),
  );
  const result = bring(modelOf([beads]), { addWheels: false });
  expect(result.cost.triangles).toBeGreaterThan(4500);
  expect(noteOn(result, 'warning')).toContain('cannot be brought down to 4,500');
});

test('a skinned driver keeps its skin and its weights', async () => {
  const document = await parseModel(readFileSync('dist/models/pixel.glb'), () => undefined);
  const { ok, simplified } = bring(document, { triangles: 1500 }, 'driver');
  expect(ok).toBe(true);
  expect(simplified.to).toBeLessThanOrEqual(1500);
  const joints = new Set(bakeParts(sceneOf(document)).map(({ owner }) => owner.getName()));
  expect([...joints]).toEqual(expect.arrayContaining(['face', 'eyes', 'hand_left', 'hand_right']));
  await expectValid(document);
});
