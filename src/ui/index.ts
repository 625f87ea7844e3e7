export { type Actions, type CupModel, MODES, type RaceChoice, type Settings } from './model.ts';
export { showMenu, showNotice, showRace } from './show.tsx';
