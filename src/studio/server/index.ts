export type { InstallPaths } from './installer.ts';
export type { Workshop } from './mod-routes.ts';
export { applyRepairs } from './repairs.ts';
export { type StudioOptions, startStudio } from './studio.ts';
