import type { SceneNode } from './scene.ts';

const PROPERTIES = ['position', 'quaternion', 'scale', 'morphTargetInfluences'] as const;
export type Property = (typeof PROPERTIES)[number];

export function isProperty(name: string): name is Property {
  return (PROPERTIES as readonly string[]).includes(name);
}

/** One property of one node, and where its numbers lie in a pose. */
export interface Channel {
  readonly node: SceneNode;
  readonly nodeIndex: number;
  readonly property: Property;
  readonly offset: number;
  readonly size: number;
}

export function readProperty(node: SceneNode, property: Property): number[] {
  if (property === 'morphTargetInfluences') return [...(node.morphTargetInfluences ?? [])];
  const { x, y, z } = node[property];
  return property === 'quaternion' ? [x, y, z, node.quaternion.w] : [x, y, z];
}

export function writePose(channels: readonly Channel[], pose: Float64Array): void {
  for (let index = 0; index < channels.length; index++) {
    const { node, property, offset, size } = channels[index];
    if (property === 'morphTargetInfluences') {
      const influences = node.morphTargetInfluences as number[];
      for (let part = 0; part < size; part++) influences[part] = pose[offset + part];
      continue;
    }
    const x = pose[offset];
    const y = pose[offset + 1];
    const z = pose[offset + 2];
    if (property === 'quaternion') {
      const w = pose[offset + 3];
      const turn = node.quaternion;
      // Setting it makes three work out Euler angles, which costs more than all the blending.
      if (turn.x !== x || turn.y !== y || turn.z !== z || turn.w !== w) turn.set(x, y, z, w);
    } else {
      const vector = property === 'position' ? node.position : node.scale;
      vector.x = x;
      vector.y = y;
      vector.z = z;
    }
  }
}
