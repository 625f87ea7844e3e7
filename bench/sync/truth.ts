// Where the sound really was as each frame was drawn. Nothing here asks the clock under test.
import { lerp } from '../../src/base/math/index.ts';
import type { DilationCurve } from '../../src/kit/stretch/index.ts';
import { findMarks, type Mark, sourceSecondsOf } from './marks.ts';
import type { Drawn, Recording } from './scenario.ts';

/** More than Chromium renders ahead of its output. */
const UNPLAYED_SECONDS = 0.06;

/** Why a frame has no sound to be compared with. */
export type Silence = 'startOrEnd' | 'suspended' | 'lostMark';

export interface Judged extends Drawn {
  /** How far the picture was ahead of the sound, in output time. */
  readonly errorMilliseconds: number | Silence;
}

/** The entries on either side of a value, and its share of the way between them. */
function around<Key extends string, Entry extends Record<Key, number>>(
  entries: readonly Entry[],
  key: Key,
  value: number,
): { before: Entry; after: Entry; share: number } | undefined {
  const index = entries.findIndex((entry) => entry[key] > value);
  if (index < 1) return undefined;
  const [before, after] = [entries[index - 1], entries[index]];
  return { before, after, share: (value - before[key]) / (after[key] - before[key]) };
}

function heardAt(
  { stamps, suspendedAtSeconds }: Recording,
  marks: readonly Mark[],
  pageSeconds: number,
): number | Silence {
  const stamp = around(stamps, 'pageSeconds', pageSeconds);
  if (!stamp) return 'startOrEnd';
  const audioSeconds = lerp(stamp.before.audioSeconds, stamp.after.audioSeconds, stamp.share);
  const mark = around(marks, 'audioSeconds', audioSeconds);
  if (!mark) return 'startOrEnd';
  const { before, after, share } = mark;
  // The device stops with what was rendered last still unplayed, so its stop comes earlier.
  const isCut = (seconds: number): boolean =>
    before.audioSeconds < seconds && seconds - UNPLAYED_SECONDS < after.audioSeconds;
  if (suspendedAtSeconds.some(isCut)) return 'suspended';
  if (after.index !== before.index + 1) return 'lostMark';
  return lerp(sourceSecondsOf(before.index), sourceSecondsOf(after.index), share);
}

export function judgeFrames(recording: Recording, curve: DilationCurve): Judged[] {
  const marks = findMarks(recording.channels);
  // The last is held at the timeline's end, wherever the sound has got to.
  return recording.frames.slice(0, -1).map((frame) => {
    const heard = heardAt(recording, marks, frame.pageSeconds);
    if (typeof heard === 'string') return { ...frame, errorMilliseconds: heard };
    const aheadSeconds = curve.outputSecondsAt(frame.seconds) - curve.outputSecondsAt(heard);
    return { ...frame, errorMilliseconds: aheadSeconds * 1000 };
  });
}
