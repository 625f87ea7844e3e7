// What a timeline shows at a position. Nothing here remembers the frame before, so seeks are free.
import {
  clamp,
  lerp,
  mix,
  normalize,
  type ReadonlyVector,
  smoothstep,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import type { Ease, Shot, Timeline } from './format.ts';

export interface CutsceneCamera {
  readonly position: Vector;
  readonly target: Vector;
  readonly up: Vector;
  /** The vertical field of view. */
  fieldOfViewDegrees: number;
}

/** Turns a point that is measured from an anchor into one in the world. */
export type Place = (point: ReadonlyVector, anchor: string | undefined) => ReadonlyVector;

/** This is added because converting a frame to seconds and back may round to just short of it. */
const NUDGE_FRAMES = 1e-9;

export const frameAt = ({ framesPerSecond }: Timeline, seconds: number): number =>
  seconds * framesPerSecond + NUDGE_FRAMES;

function easedShare(ease: Ease, from: number, to: number, frame: number): number {
  if (ease === 'hold' || to <= from) return 0;
  return ease === 'smooth'
    ? smoothstep(from, to, frame)
    : clamp((frame - from) / (to - from), 0, 1);
}

/** A keyed property. It holds before its first key and after its last. */
export function propertyAt(timeline: Timeline, name: string, seconds: number): number | undefined {
  const frame = frameAt(timeline, seconds);
  const before = timeline.properties.findLast((key) => key.name === name && key.frame <= frame);
  const after = timeline.properties.find((key) => key.name === name && key.frame > frame);
  if (!before || !after) return (before ?? after)?.value;
  return lerp(before.value, after.value, easedShare(before.ease, before.frame, after.frame, frame));
}

export function subtitlesAt(timeline: Timeline, seconds: number): Timeline['subtitles'] {
  const now = frameAt(timeline, seconds);
  return timeline.subtitles.filter(({ frame, frames }) => frame <= now && now < frame + frames);
}

function viewOf(shot: Shot, endFrame: number, frame: number, place: Place): CutsceneCamera {
  const { from, to = from, anchor } = shot;
  const share = easedShare(shot.ease, shot.frame, endFrame, frame);
  const inWorld = (key: 'position' | 'target', above = 0, ahead = 0): Vector => {
    const point = mix(vector(), vector(...from[key]), vector(...to[key]), share);
    const { x, y, z } = place(vector(point.x, point.y + above, point.z + ahead), anchor);
    return vector(x, y, z);
  };
  const position = inWorld('position');
  // A shot straight down or up has no horizon, so the top of its picture points forwards.
  const isVertical = [from, to].every(
    ({ position: eye, target }) => eye[0] === target[0] && eye[2] === target[2],
  );
  const up = isVertical ? inWorld('position', 0, 1) : inWorld('position', 1);
  return {
    position,
    target: inWorld('target'),
    up: normalize(up, subtract(up, up, position)),
    fieldOfViewDegrees: lerp(from.fieldOfViewDegrees, to.fieldOfViewDegrees, share),
  };
}

/** The camera, or nothing before the first shot. Without `place`, points are in the world. */
export function cameraAt(
  timeline: Timeline,
  seconds: number,
  place: Place = (point) => point,
): CutsceneCamera | undefined {
  const { shots } = timeline;
  const frame = frameAt(timeline, seconds);
  const index = shots.findLastIndex((shot) => shot.frame <= frame);
  if (index < 0) return undefined;
  const shot = shots[index];
  const view = viewOf(shot, shots[index + 1]?.frame ?? timeline.frames, frame, place);
  if (index === 0 || frame >= shot.frame + shot.blendFrames) return view;

  const earlier = viewOf(shots[index - 1], shot.frame, frame, place);
  const share = smoothstep(shot.frame, shot.frame + shot.blendFrames, frame);
  mix(view.position, earlier.position, view.position, share);
  mix(view.target, earlier.target, view.target, share);
  normalize(view.up, mix(view.up, earlier.up, view.up, share));
  view.fieldOfViewDegrees = lerp(earlier.fieldOfViewDegrees, view.fieldOfViewDegrees, share);
  return view;
}
