export { type Address, firstTrackOf, readAddress } from './address.ts';
export { Game } from './game.ts';
export type * from './platform.ts';
export type { Session } from './session.ts';
