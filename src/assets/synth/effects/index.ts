export { AMBIENCES } from './ambience.ts';
export { ITEM_SOUNDS } from './items.ts';
export { KART_LOOPS } from './loops.ts';
export { MENU_SOUNDS, RACE_SOUNDS } from './one-shots.ts';
