export { type Action, Keyboard } from './keyboard.ts';
