export { onFile, readFile, writeFile } from './files.ts';
