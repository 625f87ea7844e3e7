export { type BakedMesh, bakeMesh } from './bake.ts';
