export { isInside, onFile, readFile, readRange, writeFile, writeParts } from './files.ts';
