export { type BakedMesh, bakeMesh } from './bake.ts';
export { adviceOnWeight } from './weight.ts';
