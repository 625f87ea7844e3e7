export { startServer } from './game.ts';
export { startStudio } from './studio/index.ts';
