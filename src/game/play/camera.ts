import { CameraDirector } from '../../kit/camera/index.ts';
import type { Kart } from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { createFrame, createRaycast, type Frame, frameAt } from '../world/index.ts';

/**
 * Makes a camera that stays out of this track's walls. `followed` returns the kart that it follows
 * now.
 */
export function cameraFor(track: Track, followed: () => Kart): CameraDirector {
  const { course } = track;
  const roadAhead =
    course &&
    ((aheadMetres: number): Frame => {
      const { route, metres } = followed().location;
      return frameAt(createFrame(), course.routes[route], metres + aheadMetres, 0);
    });
  return new CameraDirector({ raycast: createRaycast(track), roadAhead });
}
