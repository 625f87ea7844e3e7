export { readAddress } from './address.ts';
export { Game } from './game.ts';
