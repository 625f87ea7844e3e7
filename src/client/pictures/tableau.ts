// Karts are placed on the road by hand, so a picture needs no race and is the same every time.
import { addScaled, rotate, scale, vector } from '../../base/math/index.ts';
import {
  createDrawnKart,
  type DrawnFrame,
  type DrawnKart,
  type DrawnRace,
  tourOf,
} from '../../game/play/index.ts';
import { type SplineTrack, type Track, withCourse } from '../../game/track/index.ts';
import {
  createFrame,
  dropOnGround,
  FLIGHT_HEIGHT_METRES,
  frameAt,
  stationAt,
  zonesOfKind,
} from '../../game/world/index.ts';
import type { CameraView, Pose } from '../../kit/camera/index.ts';
import type { KartLook, ViewFrame } from '../view/index.ts';

/** Long enough for animations to settle, smoke to trail and confetti to fall. */
const RUN_UP = { frames: 48, seconds: 1 / 30 };

const GROUND_REACH = { aboveMetres: 1.5, belowMetres: 3 } as const;

/** A kart on the main road, at the moment of the picture. */
export interface Figure {
  readonly metres: number;
  readonly leftMetres: number;
  readonly upMetres?: number;
  readonly metresPerSecond?: number;
  /** How far it is turned to the left of the road's direction. */
  readonly turnRadians?: number;
  readonly state?: Partial<DrawnKart>;
}

export interface Tableau extends Pick<DrawnFrame, 'staging'> {
  readonly figures: readonly Figure[];
  /** With several, the screen is split, and each follows the figure of the same index. */
  readonly cameras: readonly CameraView[];
  /** The ghost of the first figure. */
  readonly ghost?: Figure;
}

/** In an arena, pictures are arranged along its tour, as if that were a road. */
export function withRoad(track: Track): SplineTrack {
  if (!track.navigation) return withCourse(track);
  const tour = tourOf(track, track.navigation);
  const { lengthMetres } = tour;
  const ends = { lengthMetres, startMetres: 0, finishMetres: lengthMetres };
  return {
    ...track,
    course: { routes: [tour], areas: [], overLevel: undefined, usualLaps: 1, ...ends },
  };
}

export function poseOf(figure: Figure, track: SplineTrack, secondsBefore = 0): Pose {
  const { leftMetres, upMetres = 0, metresPerSecond = 0, turnRadians = 0 } = figure;
  const [road] = track.course.routes;
  const metres = figure.metres - metresPerSecond * secondsBefore;
  const { position, forward, up } = frameAt(createFrame(), road, metres, leftMetres);
  // Only a drawn road is sure to be exactly where its line says.
  if (track.look.roads.length === 0)
    dropOnGround(position, track.world.collision, GROUND_REACH, up);
  const flightMetres = stationAt(road, metres).flight ? FLIGHT_HEIGHT_METRES : 0;
  return {
    position: addScaled(position, position, up, upMetres + flightMetres),
    velocity: scale(vector(), forward, metresPerSecond),
    forward: rotate(forward, forward, up, turnRadians),
    up,
  };
}

function drawnKartOf({ metres, state }: Figure, { course }: SplineTrack): DrawnKart {
  const { flight, solid, surface } = stationAt(course.routes[0], metres);
  return { ...createDrawnKart(), isFlying: flight, surface: solid ? surface : undefined, ...state };
}

/** The frames that lead up to the picture, which is the last of them. */
export function* framesOf(
  { figures, cameras, ghost, staging }: Tableau,
  track: SplineTrack,
  [firstLook]: readonly KartLook[],
): Generator<{ frame: ViewFrame; isLast: boolean }> {
  const drawn: DrawnRace = {
    seconds: 0,
    countdownShare: 1,
    karts: figures.map((figure) => drawnKartOf(figure, track)),
    hazards: [],
    boxes: zonesOfKind(track.world, 'box').map(() => ({ isThere: true, ageSeconds: 60 })),
    items: [],
  };
  const panes = cameras.map((camera, focus) => ({ camera, focus }));
  const { seconds } = RUN_UP;
  for (let left = RUN_UP.frames; left >= 0; left--) {
    const frame = {
      drawn,
      poses: figures.map((figure) => poseOf(figure, track, left * seconds)),
      ...panes[0],
      ...(panes.length > 1 && { panes }),
      ...(staging && { staging }),
      ghost: ghost && {
        look: { ...firstLook, label: '' },
        kart: drawnKartOf(ghost, track),
        pose: poseOf(ghost, track),
      },
      seconds,
      events: [],
      debug: false,
      reducedMotion: true,
    };
    yield { frame, isLast: left === 0 };
  }
}
