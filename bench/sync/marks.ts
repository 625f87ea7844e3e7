// A sound that says where it is: a click every few frames, with its number in its stereo angle.
import { SAMPLE_RATE } from './scenario.ts';

const FRAMES_PER_SECOND = 60;
/** Frames 1071 and 1079 are marks, so the speed never changes between two. */
const FIRST_FRAME = 3;
const EVERY_FRAMES = 4;
const MARK_COUNT = 310;
const LEAST_RADIANS = 0.15;
const RADIANS_A_MARK = 0.004;
const LEAST_LEVEL = 0.2;
/** A mark's energy is gathered from this far on each side of its first loud sample. */
const REACH_SAMPLES = 240;

export interface Mark {
  readonly index: number;
  readonly audioSeconds: number;
}

export const sourceSecondsOf = (index: number): number =>
  (FIRST_FRAME + EVERY_FRAMES * index) / FRAMES_PER_SECOND;

/** One sample each, since slow motion would multiply any doubt about where a wider one is. */
export function makeMarks(): Float32Array<ArrayBuffer>[] {
  const length = Math.round(sourceSecondsOf(MARK_COUNT) * SAMPLE_RATE);
  const [left, right] = [new Float32Array(length), new Float32Array(length)];
  for (let index = 0; index < MARK_COUNT; index++) {
    const sample = Math.round(sourceSecondsOf(index) * SAMPLE_RATE);
    left[sample] = 0.9 * Math.cos(LEAST_RADIANS + index * RADIANS_A_MARK);
    right[sample] = 0.9 * Math.sin(LEAST_RADIANS + index * RADIANS_A_MARK);
  }
  return [left, right];
}

/** Each at the centre of its energy. */
export function findMarks([left, right]: readonly Float32Array[]): Mark[] {
  const marks: Mark[] = [];
  for (let loud = REACH_SAMPLES; loud < left.length - REACH_SAMPLES; loud++) {
    if (left[loud] ** 2 + right[loud] ** 2 < LEAST_LEVEL ** 2) continue;
    let [leftEnergy, rightEnergy, moment] = [0, 0, 0];
    for (let sample = loud - REACH_SAMPLES; sample < loud + REACH_SAMPLES; sample++) {
      leftEnergy += left[sample] ** 2;
      rightEnergy += right[sample] ** 2;
      moment += sample * (left[sample] ** 2 + right[sample] ** 2);
    }
    const radians = Math.atan(Math.sqrt(rightEnergy / leftEnergy));
    marks.push({
      index: Math.round((radians - LEAST_RADIANS) / RADIANS_A_MARK),
      audioSeconds: moment / (leftEnergy + rightEnergy) / SAMPLE_RATE,
    });
    loud += REACH_SAMPLES;
  }
  return marks;
}
