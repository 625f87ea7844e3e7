// A drag shows its result at once, but changes the file only when it ends, and only to a valid
// track.
import { InputError, unlessRefused } from '../../../base/text/index.ts';
import {
  findProblems,
  NO_MESHES,
  type Problem,
  type TrackFile,
} from '../../../game/track/index.ts';
import { type Pixel, startDrag } from '../parts/gestures.ts';
import { type Builder, createBuilder } from './building.ts';
import { attempt } from './shaping.ts';

/**
 * Returns the file for a pointer that has moved this far, or throws an `InputError` if it cannot.
 */
export type FileAt = (moved: Pixel) => TrackFile;

const errorsIn = (file: TrackFile, build: Builder): Problem[] =>
  findProblems(build(file).track).filter(({ severity }) => severity === 'error');

/**
 * Throws if `file` has more errors than `start`. Old errors are allowed, so a drag can mend them.
 */
function checked(start: TrackFile, file: TrackFile, build: Builder): TrackFile {
  const errors = errorsIn(file, build);
  const old = errors.length > 0 ? attempt(() => errorsIn(start, build)) : [];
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
  build = createBuilder(NO_MESHES),
): { file: TrackFile; refusal?: string } {
  const tryStep = (step: number): TrackFile | InputError =>
    attempt(() => checked(start, fileAt(path[step]), build));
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

/** Without `build`, nothing that the drag does can spoil the track, and it is not checked. */
export function dragTrack(
  down: PointerEvent,
  { start, fileAt, build }: { start: TrackFile; fileAt: FileAt; build: Builder | undefined },
  onPreview: (file: TrackFile | undefined) => void,
  onEnd: (result: ReturnType<typeof lastValidFile>) => void,
): void {
  const path: Pixel[] = [];
  let latest = start;
  const move = (moved: Pixel): void => {
    path.push(moved);
    latest = unlessRefused(() => fileAt(moved)) ?? latest;
    onPreview(latest);
  };
  startDrag(down, move, (hasMoved) => {
    onPreview(undefined);
    if (hasMoved) onEnd(build ? lastValidFile(start, path, fileAt, build) : { file: latest });
  });
}
