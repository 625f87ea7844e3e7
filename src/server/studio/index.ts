export type { Workshop } from './mod-routes.ts';
export { applyRepairs } from './repairs.ts';
export { startStudio } from './studio.ts';
