// Finds which nodes move visible triangles, and where those triangles are.

import type { Node, vec3 } from '@gltf-transform/core';
import { groupBy } from '../../../base/math/index.ts';
import { boxOfParts, type Part, withAncestors } from './parts.ts';
import { type Box, lengthOf, minus } from './space.ts';

/** For each node, the bounding box of the triangles that it moves more than any other node does. */
export type NodeBounds = ReadonlyMap<Node, Box>;

/** Whether `node` is `top` or one of its descendants. */
export const isUnder = (node: Node | undefined, top: Node | undefined): boolean =>
  top !== undefined && withAncestors(node ?? null).includes(top);

export function nodeBoundsOf(parts: readonly Part[]): NodeBounds {
  const byOwner = groupBy(parts, (part) => part.owner);
  return new Map([...byOwner].map(([owner, own]) => [owner, boxOfParts(own)]));
}

/** The joints that pull on any vertex, however lightly. A rig's controls pull on none. */
export function pullingJoints(nodes: readonly Node[]): Set<Node> {
  const pulling = new Set<Node>();
  for (const node of nodes) {
    const joints = node.getSkin()?.listJoints() ?? [];
    const used = new Set<number>();
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const [slots, weights] = ['JOINTS_0', 'WEIGHTS_0'].map(
        (name) => primitive.getAttribute(name)?.getArray() ?? [],
      );
      for (let at = 0; at < slots.length; at++) if (weights[at] > 0) used.add(slots[at]);
    }
    for (const index of used) if (joints[index]) pulling.add(joints[index]);
  }
  return pulling;
}

/** Returns the distance from a point to a box, which is 0 inside the box. */
export function distanceTo({ min, max }: Box, point: vec3): number {
  return Math.hypot(
    ...point.map((value, axis) => Math.max(min[axis] - value, 0, value - max[axis])),
  );
}

/**
 * Returns the node whose box is nearest to a point. Where boxes overlap, the nearest centre wins.
 */
export function nearestNodeByBounds(
  nodeBounds: NodeBounds,
  among: readonly Node[],
  point: vec3,
): Node | undefined {
  let [nearest, least]: [Node | undefined, number] = [undefined, Infinity];
  for (const node of among) {
    const box = nodeBounds.get(node);
    const distance = box
      ? distanceTo(box, point) + lengthOf(minus(box.centre, point)) / 10
      : Infinity;
    if (distance < least) [nearest, least] = [node, distance];
  }
  return nearest;
}
