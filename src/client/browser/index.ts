export { startGame } from './browser-game.ts';
export { type ConsoleHandle, consoleHandle } from './console-handle.ts';
