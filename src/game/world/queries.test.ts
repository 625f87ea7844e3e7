import { BufferAttribute, BufferGeometry, DoubleSide, Line3, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { expect, test } from 'vitest';
import { meshTrack } from '../../../test/support/scenes.ts';
import {
  addScaled,
  copy,
  createRandom,
  normalize,
  randomBetween,
  vector,
} from '../../base/math/index.ts';
import {
  createCandidates,
  createCapsule,
  createContact,
  createRaycast,
  deepestContact,
  gatherNear,
  Neighbourhood,
} from './index.ts';

const random = createRandom(5);
const within = (half) =>
  vector(...[0, 1, 2].map(() => Math.fround(randomBetween(random, -half, half))));
const soup = Float32Array.from(
  Array.from({ length: 1500 }, () => {
    const centre = within(20);
    return [0, 1, 2].flatMap(() => Object.values(addScaled(vector(), centre, within(3), 1)));
  }).flat(),
);
const track = meshTrack(soup);
const reference = new MeshBVH(
  new BufferGeometry().setAttribute('position', new BufferAttribute(soup, 3)),
);
const toThree = ({ x, y, z }) => new Vector3(x, y, z);

test('rays stop where three-mesh-bvh says', () => {
  const raycast = createRaycast(track);
  let hits = 0;
  for (let count = 0; count < 2000; count++) {
    const [origin, direction] = [within(22), normalize(vector(), within(1))];
    const hit = reference.raycastFirst(
      new Ray(toThree(origin), toThree(direction)),
      DoubleSide,
      0,
      15,
    );
    expect(raycast(origin, direction, 15)).toBeCloseTo(hit?.distance ?? 15, 7);
    if (hit) hits++;
  }
  expect(hits).toBeGreaterThan(500);
});

test('capsules sink as deep as three-mesh-bvh says', () => {
  const [capsule, contact] = [createCapsule(0.7), createContact()];
  let contacts = 0;
  for (let count = 0; count < 400; count++) {
    addScaled(capsule.to, copy(capsule.from, within(20)), within(1), 1);
    const segment = new Line3(toThree(capsule.from), toThree(capsule.to));
    const ray = new Ray(segment.start, segment.delta(new Vector3()).normalize());
    const isPierced = reference.raycastFirst(ray, DoubleSide, 0, segment.distance()) !== null;
    let gap = 0.7;
    reference.shapecast({
      intersectsBounds: (box) => box.distanceToPoint(segment.start) < 3,
      intersectsTriangle(triangle) {
        gap = Math.min(gap, triangle.closestPointToSegment(segment));
      },
    });
    const nearby = gatherNear(
      createCandidates(),
      track.world.collision,
      capsule.from,
      0.7 + segment.distance(),
    );
    if (deepestContact(contact, capsule, track.world.collision, nearby)) contacts++;
    if (isPierced) expect(contact.depthMetres).toBeGreaterThanOrEqual(0.7);
    else expect(contact.depthMetres).toBeCloseTo(0.7 - gap, 7);
  }
  expect(contacts).toBeGreaterThan(60);
});

test('many triangles in one place still build a tree that finds them', () => {
  const stack = meshTrack(
    Array.from({ length: 5000 }, () => [-1, 0, -1, 0, 0, 1, 1, 0, -1]).flat(),
  );
  expect(createRaycast(stack)(vector(0, 2, 0), vector(0, -1, 0), 9)).toBe(2);
});

test('a neighbourhood lists what a fresh search does, through strides, leaps and a new track', () => {
  const meshes = [track.world.collision, meshTrack(soup.toReversed()).world.collision];
  const listOf = ({ items, count }) => items.slice(0, count);
  const neighbourhood = new Neighbourhood(2);
  const point = vector();
  let found = 0;
  for (let count = 0; count < 3000; count++) {
    const mesh = meshes[Math.floor(count / 70) % 2];
    const stride = within(0.6);
    if (count % 100 === 0) copy(point, within(18));
    addScaled(point, point, stride, 1);
    const fresh = listOf(gatherNear(createCandidates(), mesh, point, 2));
    expect(listOf(neighbourhood.gather(createCandidates(), mesh, point, stride))).toEqual(fresh);
    found += fresh.length;
  }
  expect(found).toBeGreaterThan(3000);
});
