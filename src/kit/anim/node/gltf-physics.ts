// Reads from glTF's physics extensions the one thing that an import needs: which meshes collide.
import { Extension, type Mesh, type Node, type ReaderContext } from '@gltf-transform/core';

/** The drafts were renamed several times, and files with each name are about. */
const NAMES = [
  'KHR_collision_shapes',
  'KHR_implicit_shapes',
  'KHR_physics_rigid_bodies',
  'KHR_rigid_bodies',
  'MSFT_CollisionPrimitives',
  'MSFT_RigidBodies',
  'MSFT_collision_primitives',
  'MSFT_physics',
  'MSFT_rigid_bodies',
  'OMI_collider',
  'OMI_physics_body',
  'OMI_physics_gravity',
  'OMI_physics_joint',
  'OMI_physics_shape',
  'OMI_seat',
  'OMI_vehicle_body',
  'OMI_vehicle_hover_thruster',
  'OMI_vehicle_thruster',
  'OMI_vehicle_wheel',
];
/** These give a node a shape by being there. The others do so under one of `SHAPE_KEYS`. */
const SHAPE_EXTENSIONS = /^OMI_(?:collider|physics_shape)$|collision_?(?:shapes|primitives)$/i;
const SHAPE_KEYS = ['collider', 'trigger'];

/** The indices that are given under this key, at any depth. */
function indicesUnder(json: unknown, key: string): number[] {
  if (typeof json !== 'object' || json === null) return [];
  return Object.entries(json).flatMap(([name, value]) =>
    name === key && Number.isInteger(value) ? [value] : indicesUnder(value, key),
  );
}

/** It is only read. An import drops it before the model is written. */
export abstract class PhysicsExtension extends Extension {
  /** Nodes that have a collision shape, and the nodes and meshes that shapes are made from. */
  readonly colliding = new Set<Node | Mesh>();

  read({ jsonDoc: { json }, nodes, meshes }: ReaderContext): this {
    const add = (all: readonly (Node | Mesh)[], indices: readonly number[]): void => {
      for (const index of indices) if (all[index]) this.colliding.add(all[index]);
    };
    const addSources = (shapes: unknown): void => {
      add(meshes, indicesUnder(shapes, 'mesh'));
      add(nodes, indicesUnder(shapes, 'node'));
    };
    const { shapes, colliders } = Object(json.extensions?.[this.extensionName]);
    addSources([shapes, colliders]);
    for (const [index, { extensions }] of (json.nodes ?? []).entries()) {
      const own = extensions?.[this.extensionName];
      const ownShapes = SHAPE_EXTENSIONS.test(this.extensionName)
        ? [own]
        : SHAPE_KEYS.map((key) => Object(own)[key]);
      if (ownShapes.some((shape) => shape !== undefined)) add(nodes, [index]);
      addSources(ownShapes);
      // A shape that is made from another node takes in that node's children.
      for (const other of indicesUnder(ownShapes, 'node'))
        if (other !== index) nodes[other]?.traverse((each) => this.colliding.add(each));
    }
    return this;
  }

  write(): this {
    return this;
  }
}

export const PHYSICS_EXTENSIONS: (typeof Extension)[] = NAMES.map(
  (name) =>
    class extends PhysicsExtension {
      static override readonly EXTENSION_NAME = name;
      override readonly extensionName = name;
    },
);
