import {
  addScaled,
  cross,
  normalize,
  type ReadonlyVector,
  scale,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import type { CameraView, ReadonlyPose } from '../../kit/camera/index.ts';
import type { Place } from '../../kit/cutscene/index.ts';
import { type Cast, ROAD_ANCHOR } from '../content/index.ts';
import type { Track } from '../track/index.ts';
import { createFrame, type Frame, frameAt } from '../world/index.ts';
import { podiumOn } from './podium.ts';

export interface AnchorContext {
  readonly track: Track;
  readonly poses: readonly ReadonlyPose[];
  readonly cast: Cast;
  readonly chase: CameraView;
  /** If this is -1, left and right are swapped in shots that are anchored to a kart. */
  readonly side: number;
  /** The track is mirrored, so left and right are swapped in shots that are anchored to the road. */
  readonly mirror?: boolean | undefined;
}

function within({ position, left, up, forward }: Frame, { x, y, z }: ReadonlyVector): Vector {
  const point = addScaled(vector(), position, left, x);
  return addScaled(point, addScaled(point, point, up, y), forward, z);
}

function frameOfView({ position, target, up }: CameraView): Frame {
  const forward = normalize(vector(), subtract(vector(), target, position));
  return { position, forward, up, left: normalize(vector(), cross(vector(), up, forward)) };
}

/**
 * Makes a function that turns a shot's point, given as left, up and forward of an anchor, into a
 * position in the world.
 */
export function placeIn({ track, poses, cast, chase, side, mirror }: AnchorContext): Place {
  return (point, anchor = 'road') => {
    const road = ROAD_ANCHOR.exec(anchor);
    if (road) {
      const { course, world } = track;
      const aside = { ...point, x: mirror ? -point.x : point.x };
      if (!course) return within(world.start, aside);
      // Forward follows the road, through its bends and loops.
      const metres = (Number(road[1] ?? 0) / 100) * course.lengthMetres + point.z;
      return within(frameAt(createFrame(), course.routes[0], metres, 0), { ...aside, z: 0 });
    }
    if (anchor === 'chase') return within(frameOfView(chase), point);
    if (anchor === 'podium') return within(podiumOn(track).frame, point);
    // The axes are the start line's, since a camera that turned with the kart would twitch as it
    // steers.
    const { position } = poses[cast[anchor] ?? cast.player ?? 0];
    const left = scale(vector(), track.world.start.left, side);
    return within({ ...track.world.start, position: { ...position }, left }, point);
  };
}
