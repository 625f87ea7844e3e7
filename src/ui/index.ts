export { type Actions, type CupModel, MODES, type RaceChoice, type Settings } from './model.ts';
export type { DoorModel, Entry, RoomModel } from './online/model.ts';
export { showMenu, showNotice, showRace } from './show.tsx';
