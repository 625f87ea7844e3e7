export { type LoadOptions, MeshLoader, type MeshProgress } from './mesh-loader.ts';
