// A drag shows its result at once, but changes the file only when it ends, and only to a valid
// track.
import { InputError, unlessRefused } from '../../../base/text/index.ts';
import {
  buildTrack,
  findProblems,
  type Problem,
  type TrackFile,
} from '../../../game/track/index.ts';
import { type Pixel, startDrag } from '../parts/gestures.ts';
import { attempt } from './shaping.ts';

/**
 * Returns the file for a pointer that has moved this far, or throws an `InputError` if it cannot.
 */
export type FileAt = (moved: Pixel) => TrackFile;

const errorsIn = (file: TrackFile): Problem[] =>
  findProblems(buildTrack(file)).filter(({ severity }) => severity === 'error');

/**
 * Throws if `file` has more errors than `start`. Old errors are allowed, so a drag can mend them.
 */
function checked(start: TrackFile, file: TrackFile): TrackFile {
  const errors = errorsIn(file);
  const old = errors.length > 0 ? attempt(() => errorsIn(start)) : [];
  if (old instanceof InputError || errors.length <= old.length) return file;
  const isNew = ({ atMetres }: Problem): boolean => old.every((it) => it.atMetres !== atMetres);
  throw new InputError((errors.find(isNew) ?? errors[0]).message);
}

/**
 * Returns the file at the end of the pointer's path. If that is invalid, it returns one from
 * earlier on the path, with the reason.
 */
export function lastValidFile(
  start: TrackFile,
  path: readonly Pixel[],
  fileAt: FileAt,
): { file: TrackFile; refusal?: string } {
  const tryStep = (step: number): TrackFile | InputError =>
    attempt(() => checked(start, fileAt(path[step])));
  const last = tryStep(path.length - 1);
  if (!(last instanceof InputError)) return { file: last };
  // This is a binary search, since each try builds the track.
  let [file, valid, invalid] = [start, -1, path.length - 1];
  while (invalid - valid > 1) {
    const middle = (valid + invalid) >> 1;
    const tried = tryStep(middle);
    if (tried instanceof InputError) invalid = middle;
    else [file, valid] = [tried, middle];
  }
  return { file, refusal: `it stopped short, because there ${last.message}` };
}

export function dragTrack(
  down: PointerEvent,
  start: TrackFile,
  fileAt: FileAt,
  onPreview: (file: TrackFile | undefined) => void,
  onEnd: (result: ReturnType<typeof lastValidFile>) => void,
): void {
  const path: Pixel[] = [];
  const move = (moved: Pixel): void => {
    path.push(moved);
    const file = unlessRefused(() => fileAt(moved));
    if (file) onPreview(file);
  };
  startDrag(down, move, (hasMoved) => {
    onPreview(undefined);
    if (hasMoved) onEnd(lastValidFile(start, path, fileAt));
  });
}
