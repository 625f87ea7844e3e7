export { onFile, readFile, readRange, writeFile } from './files.ts';
