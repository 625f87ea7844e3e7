export { startServer } from './game.ts';
