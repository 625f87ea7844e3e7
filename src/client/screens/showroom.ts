import { addScaled, cross, rotate, vector } from '../../base/math/index.ts';
import type { RaceFrame } from '../../game/play/index.ts';
import { createInput } from '../../game/race/index.ts';
import { copyPose, createPose } from '../../kit/camera/index.ts';
import type { InputSource } from '../input/index.ts';

const FIRST_RADIANS = 2.5;
const RADIANS_PER_SECOND = 0.6;
const EYE = { backMetres: 6.6, upMetres: 2.1, degrees: 34 };
const TARGET_UP_METRES = 0.5;
/** So that the kart stands clear of the garage's panel. */
const ASIDE_METRES_PER_ASPECT = 1.05;
/** On an upright screen the panel is below the kart, and not beside it. */
const UPRIGHT = { backMetres: 11, downMetres: 1.6 };

const IDLE = createInput();
export const PARKED: InputSource = {
  read: () => IDLE,
  isHeld: () => false,
  onKartEvent: () => undefined,
};

/** Shows the player's kart turning on the spot, as on a turntable. */
export class Showroom {
  readonly #pose = createPose();
  #radians = FIRST_RADIANS;

  present(frame: RaceFrame, aspect: number, isStill: boolean): RaceFrame {
    const { position, forward, up } = frame.poses[frame.focus];
    if (!isStill) this.#radians += frame.seconds * RADIANS_PER_SECOND;
    copyPose(this.#pose, frame.poses[frame.focus]);
    rotate(this.#pose.forward, forward, up, this.#radians);
    const isUpright = aspect < 1;
    const asideMetres = isUpright ? 0 : aspect * ASIDE_METRES_PER_ASPECT;
    const foot = addScaled(vector(), position, cross(vector(), up, forward), asideMetres);
    const eye = addScaled(vector(), foot, forward, -(isUpright ? UPRIGHT : EYE).backMetres);
    const targetMetres = TARGET_UP_METRES - (isUpright ? UPRIGHT.downMetres : 0);
    const camera = {
      position: addScaled(eye, eye, up, EYE.upMetres),
      target: addScaled(foot, foot, up, targetMetres),
      up: { ...up },
      fieldOfViewDegrees: EYE.degrees,
    };
    return { ...frame, poses: [this.#pose], camera };
  }
}
