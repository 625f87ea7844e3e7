import {
  addScaled,
  cross,
  lerp,
  normalize,
  type ReadonlyVector,
  scale,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import { type CameraView, keepClear, type ReadonlyPose } from '../../kit/camera/index.ts';
import { cameraAt, type Place, type Timeline } from '../../kit/cutscene/index.ts';
import { type Cast, ROAD_ANCHOR, type SceneKind } from '../content/index.ts';
import type { Track } from '../track/index.ts';
import { createFrame, createRaycast, type Frame, frameAt, uprightFrame } from '../world/index.ts';
import { podiumOn } from './podium.ts';
import { tourOf } from './tour.ts';

/** Shots are composed for a road of at least this length, and shrink along a shorter tour. */
const USUAL_ROAD_METRES = 400;
/** A camera must be able to see the point that is this far over its anchor. */
const PIVOT_METRES = 1.3;

export interface AnchorContext {
  readonly kind: SceneKind;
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

/** The road's frame at a share of the way from the start to the finish, and some metres on. */
function roadFrame(track: Track, share: number, aheadMetres: number): Frame | undefined {
  const { course, navigation } = track;
  if (course) {
    const metres = lerp(course.startMetres, course.finishMetres, share) + aheadMetres;
    return frameAt(createFrame(), course.routes[0], metres, 0);
  }
  if (!navigation) return undefined;
  const tour = tourOf(track, navigation);
  const scale = Math.min(1, tour.lengthMetres / USUAL_ROAD_METRES);
  return frameAt(createFrame(), tour, share * tour.lengthMetres + aheadMetres * scale, 0);
}

/**
 * The axes of a shot that is anchored to a kart. They are those of the place where the scene is
 * set, since a camera that turned with a moving kart would twitch as it steers.
 */
function sceneAxes({ track, kind }: AnchorContext, kart: ReadonlyPose): Frame {
  if (kind === 'podium') return podiumOn(track).frame;
  if (track.navigation && kind === 'intro') return uprightFrame(kart);
  const isStageEnd = kind === 'finish' && track.course?.routes[0].closed === false;
  return (isStageEnd && roadFrame(track, 1, 0)) || track.world.start;
}

/**
 * Makes a function that turns a shot's point, given as left, up and forward of an anchor, into a
 * position in the world.
 */
function placeIn(context: AnchorContext): Place {
  const { track, poses, cast, chase, side, mirror } = context;
  return (point, anchor = 'road') => {
    const road = ROAD_ANCHOR.exec(anchor);
    if (road) {
      const aside = { ...point, x: mirror ? -point.x : point.x };
      // Forward follows the road, through its bends and loops.
      const frame = roadFrame(track, Number(road[1] ?? 0) / 100, point.z);
      return frame ? within(frame, { ...aside, z: 0 }) : within(track.world.start, aside);
    }
    if (anchor === 'chase') return within(frameOfView(chase), point);
    if (anchor === 'podium') return within(podiumOn(track).frame, point);
    const kart = poses[cast[anchor] ?? cast.player ?? 0];
    const axes = sceneAxes(context, kart);
    const left = scale(vector(), axes.left, side);
    return within({ ...axes, position: { ...kart.position }, left }, point);
  };
}

/** The camera of a scene at a moment. There is none before the first shot. */
export function shotAt(
  timeline: Timeline,
  seconds: number,
  context: AnchorContext,
): CameraView | undefined {
  const { track } = context;
  const place = placeIn(context);
  const shot = cameraAt(timeline, seconds, place);
  // Scenery leaves a drawn road clear, but a level or an arena may have a wall or a roof anywhere.
  if (!shot || !(track.look.level || track.navigation)) return shot;
  const overAnchor: Place = (point, anchor = 'road') => {
    const pivot = vector(0, PIVOT_METRES, ROAD_ANCHOR.test(anchor) ? point.z : 0);
    return place(anchor === 'chase' ? point : pivot, anchor);
  };
  const pivot = cameraAt(timeline, seconds, overAnchor)?.position ?? shot.position;
  keepClear(shot.position, createRaycast(track), pivot, shot.up);
  return shot;
}
