export { isInside, onFile, readFile, readRange, writeFile, writeParts } from './files.ts';
export {
  isSameFile,
  notAsInput,
  noteInput,
  realPathOf,
  refuseIfInput,
  watchInputs,
} from './inputs.ts';
export { withCleanUp } from './interruption.ts';
export { withLock } from './lock.ts';
