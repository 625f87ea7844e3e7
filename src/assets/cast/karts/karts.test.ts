import { readFileSync } from 'node:fs';
import { Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { KARTS } from './index.ts';

const roster = JSON.parse(readFileSync('content/roster.json', 'utf8'));
const CORNERS = ['front_left', 'front_right', 'rear_left', 'rear_right'];

const primitivesOf = (node) => node.getMesh()?.listPrimitives() ?? [];

function verticesOf(node) {
  const matrix = new Matrix4().fromArray(node.getWorldMatrix());
  return primitivesOf(node).flatMap((primitive) => {
    const positions = primitive.getAttribute('POSITION');
    return Array.from({ length: positions.getCount() }, (_, index) =>
      new Vector3().fromArray(positions.getArray(), index * 3).applyMatrix4(matrix),
    );
  });
}

test.each(roster.karts.map((kart) => kart.id))('%s has what a race needs of a kart', (id) => {
  const root = KARTS[id]().getRoot();
  const nodes = root.listNodes();
  const named = (name) => nodes.find((node) => node.getName() === name);
  const parentOf = (name) => named(name).getParentNode().getName();

  for (const name of ['seat', 'exhaust_left', 'exhaust_right', 'steering_wheel']) {
    expect(parentOf(name)).toBe('body');
  }
  for (const corner of CORNERS) {
    expect(parentOf(`hub_${corner}`)).toBe('root');
    expect(parentOf(`wheel_${corner}`)).toBe(`hub_${corner}`);
    const lowest = Math.min(...verticesOf(named(`wheel_${corner}`)).map(({ y }) => y));
    expect(Math.abs(lowest)).toBeLessThan(0.02);
  }

  const seat = new Vector3(...named('seat').getWorldTranslation());
  const inTheWay = nodes
    .flatMap(verticesOf)
    .map((vertex) => vertex.sub(seat))
    .filter(({ x, y, z }) => y > 0.62 && Math.hypot(x, z) < 0.42);
  expect(inTheWay).toEqual([]);

  const indices = nodes.flatMap(primitivesOf).map((each) => each.getIndices().getCount());
  expect(indices.reduce((sum, count) => sum + count) / 3).toBeLessThanOrEqual(4500);
  expect(root.listMaterials().map((material) => material.getName())).toContain('paint');

  // An ornament whose loop were shorter or longer than the engine's would stall.
  const idle = root.listAnimations().find((clip) => clip.getName() === 'idle');
  const lengths = idle.listSamplers().map((sampler) => sampler.getInput().getMax([])[0]);
  expect(new Set(lengths).size).toBe(1);
});
