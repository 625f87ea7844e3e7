import { clamp, cross, dot, length, normalize, subtract, vector } from '../../base/math/index.ts';
import type { CameraView, Pose } from '../../kit/camera/index.ts';

/** Nearer than this, a sound is no louder. */
const NEAR_METRES = 7;
export const EARSHOT_METRES = 70;
/** A sound is never panned fully to one side, which would be tiring in headphones. */
const WIDEST_PAN = 0.85;
const SOUND_METRES_PER_SECOND = 343;

/** How loud a source is for the listener, how it is panned, and how its pitch is shifted. */
export interface SpatialMix {
  readonly gain: number;
  readonly pan: number;
  /** The Doppler factor. */
  readonly rate: number;
  readonly metres: number;
}

const [offset, right, closing] = [vector(), vector(), vector()];

/**
 * The listener sits in the kart but has the camera's left and right, so what is on the left of the
 * picture is heard there: on a wall, upside down, or looking back.
 */
export function spatialise(source: Pose, listener: Pose, camera: CameraView): SpatialMix {
  const metres = length(subtract(offset, source.position, listener.position));
  normalize(right, cross(right, subtract(right, camera.target, camera.position), camera.up));
  const spread = Math.max(metres, NEAR_METRES / 2);
  const leaving = dot(subtract(closing, source.velocity, listener.velocity), offset) / spread;
  return {
    gain:
      (NEAR_METRES / Math.max(NEAR_METRES, metres)) *
      clamp(2 - (2 * metres) / EARSHOT_METRES, 0, 1),
    pan: (WIDEST_PAN * dot(offset, right)) / spread,
    rate: clamp(1 - leaving / SOUND_METRES_PER_SECOND, 0.8, 1.25),
    metres,
  };
}
