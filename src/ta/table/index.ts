export { type Line, linesOf, withLines } from './lines.ts';
