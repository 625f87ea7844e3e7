import {
  addScaled,
  along,
  atan2,
  clone,
  cos,
  cross,
  flatten,
  length,
  normalize,
  perpendicular,
  RADIANS_PER_DEGREE,
  type ReadonlyVector,
  set,
  sin,
  type Vector,
  vector,
} from '../../base/math/index.ts';

/** A place and its axes. `left` is `up` × `forward`. */
export interface Frame {
  readonly position: Vector;
  readonly forward: Vector;
  readonly up: Vector;
  readonly left: Vector;
}

export function createFrame(): Frame {
  return {
    position: vector(),
    forward: vector(0, 0, 1),
    up: vector(0, 1, 0),
    left: vector(1, 0, 0),
  };
}

/** Makes a frame's axes unit length and square to each other again, keeping its forward. */
export function squareUp(frame: Frame): Frame {
  const { forward, up, left } = frame;
  normalize(forward, forward);
  normalize(up, flatten(up, up, forward));
  cross(left, up, forward);
  return frame;
}

/** A frame that keeps the given up, +Y by default, and faces as nearly as it can along `forward`. */
export function uprightFrame(given: {
  readonly position: ReadonlyVector;
  readonly forward?: ReadonlyVector | undefined;
  readonly up?: ReadonlyVector | undefined;
}): Frame {
  const up = normalize(vector(), given.up ?? vector(0, 1, 0));
  const forward = normalize(vector(), flatten(vector(), given.forward ?? vector(), up));
  if (length(forward) === 0) perpendicular(forward, up);
  return { position: clone(given.position), forward, up, left: cross(vector(), up, forward) };
}

/** Turns a point that is measured along a frame's left, up and forward into one in the world. */
export function fromFrame(out: Vector, frame: Frame, point: ReadonlyVector): Vector {
  const { x, y, z } = point;
  addScaled(out, frame.position, frame.left, x);
  addScaled(out, out, frame.up, y);
  return addScaled(out, out, frame.forward, z);
}

/** The opposite of `fromFrame`, for a frame whose axes have unit length. */
export function toFrame(out: Vector, frame: Frame, point: ReadonlyVector): Vector {
  const { position, left, up, forward } = frame;
  return set(
    out,
    along(point, position, left),
    along(point, position, up),
    along(point, position, forward),
  );
}

/** An upright frame that faces +Z when it is not turned, and +X when it is turned by 90°. */
export function turnedFrame(position: ReadonlyVector, turnDegrees: number): Frame {
  const radians = turnDegrees * RADIANS_PER_DEGREE;
  return uprightFrame({ position, forward: vector(sin(radians), 0, cos(radians)) });
}

/** The turn that makes a `turnedFrame` face along a direction. */
export const turnDegreesOf = ({ x, z }: ReadonlyVector): number => atan2(x, z) / RADIANS_PER_DEGREE;
