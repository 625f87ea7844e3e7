export { CHARACTERS } from './characters.ts';
export { LINES } from './lines.ts';
export { speak } from './speech.ts';
