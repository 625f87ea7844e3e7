export { type Actions, type CupModel, MODES, type RaceChoice } from './model.ts';
export { showMenu, showNotice, showRace } from './show.tsx';
