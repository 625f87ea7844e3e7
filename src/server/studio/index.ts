export type { Workshop } from './mod-routes.ts';
export { startStudio } from './studio.ts';
