import {
  addScaled,
  flatten,
  length,
  normalize,
  scale,
  set,
  vector,
} from '../../base/math/index.ts';
import { copyPose, createPose, type Pose, type ReadonlyPose } from '../../kit/camera/index.ts';

const FADE_SECONDS = 0.05;
/** This is a quarter of a metre a frame, at 60 frames a second. */
const MOST_METRES_PER_SECOND = 15;
/** A larger error is corrected at once, because a long slide looks stranger than a jump. */
const SNAP_METRES = 10;
const TURN_FADE_SECONDS = 0.08;

/**
 * Smooths the corrections of a prediction. A kart is drawn at its predicted pose plus what is left
 * of earlier errors, and that offset fades away.
 */
export class FadingError {
  readonly pose: Pose;
  /** How far the last frame moved the kart to correct a wrong prediction. */
  correctedMetres = 0;
  readonly #position = vector();
  readonly #forward = vector();
  readonly #up = vector();

  constructor(pose: ReadonlyPose) {
    this.pose = copyPose(createPose(), pose);
  }

  /** Add the pose from before a rollback with a sign of 1, and the one from after it with -1. */
  add({ position, forward, up }: ReadonlyPose, sign: number): void {
    addScaled(this.#position, this.#position, position, sign);
    addScaled(this.#forward, this.#forward, forward, sign);
    addScaled(this.#up, this.#up, up, sign);
  }

  update(predicted: ReadonlyPose, seconds: number): void {
    const metres = length(this.#position);
    const fadedMetres = metres * (1 - Math.exp(-seconds / FADE_SECONDS));
    const isSnap = metres > SNAP_METRES;
    this.correctedMetres = isSnap
      ? metres
      : Math.min(fadedMetres, MOST_METRES_PER_SECOND * seconds);
    if (metres > 0) scale(this.#position, this.#position, 1 - this.correctedMetres / metres);
    for (const turn of [this.#forward, this.#up]) {
      // An offset longer than 1 is over a sixth of a turn, which adding vectors cannot blend well.
      if (isSnap || length(turn) > 1) set(turn, 0, 0, 0);
      else scale(turn, turn, Math.exp(-seconds / TURN_FADE_SECONDS));
    }

    const { position, forward, up } = copyPose(this.pose, predicted);
    addScaled(position, position, this.#position, 1);
    normalize(up, addScaled(up, up, this.#up, 1));
    normalize(forward, flatten(forward, addScaled(forward, forward, this.#forward, 1), up));
  }
}
