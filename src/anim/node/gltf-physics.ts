import type { Extension } from '@gltf-transform/core';

export const PHYSICS_EXTENSIONS: (typeof Extension)[] = [];
