// The arrangement of karts and cameras in each picture that is set on a track.
import { addScaled, along, cross, distance, greatest, vector } from '../../base/math/index.ts';
import { podiumOn } from '../../game/play/index.ts';
import type { SplineTrack } from '../../game/track/index.ts';
import { stationAt } from '../../game/world/index.ts';
import type { CameraView, ReadonlyPose } from '../../kit/camera/index.ts';
import { drawDividers, drawSignal } from './overlays.ts';
import { findSetPieces, findStage, SET_PIECE_METRES, stretchAround, turnAt } from './places.ts';
import { type Figure, poseOf, type Tableau } from './tableau.ts';
import { clutterOf, type Survey, vantageOver } from './vantage.ts';

interface Scene {
  readonly karts: number;
  arrange(track: SplineTrack, survey: Survey): Tableau;
  /** Paints over the finished picture. */
  decorate?(pen: OffscreenCanvasRenderingContext2D): void;
}

/** Metres to the left of a kart, above it and ahead of it. */
type Offset = readonly [left: number, up: number, ahead: number];

const SET_PIECES_TRIED = 3;
const RACING = { metresPerSecond: 22 };
const BOOSTING = { ...RACING, state: { boost: 'pad' } } as const;

function cameraBy(pose: ReadonlyPose, eye: Offset, aim: Offset, degrees: number): CameraView {
  const { forward, up } = pose;
  const left = cross(vector(), up, forward);
  const [position, target] = [eye, aim].map(([leftMetres, upMetres, aheadMetres]) => {
    const point = addScaled(vector(), pose.position, left, leftMetres);
    return addScaled(point, addScaled(point, point, up, upMetres), forward, aheadMetres);
  });
  return { position, target, up, fieldOfViewDegrees: degrees };
}

/** A straight, away from the gantry over the line. */
function findStraight({ course }: SplineTrack): number {
  const [road] = course.routes;
  return findStage(road, (station) => {
    const fromLineMetres = Math.min(
      Math.abs(station.metres - course.startMetres),
      Math.abs(course.finishMetres - station.metres),
    );
    return Math.min(1, fromLineMetres / 80) - Math.abs(turnAt(road, station)) * 40;
  });
}

/** The set piece that is both striking and easy to see, with a few karts on it. */
function setPiece(track: SplineTrack, survey: Survey): Tableau {
  const [road] = track.course.routes;
  const choices = findSetPieces(road, SET_PIECES_TRIED).map(({ metres, worth }) => {
    const vantage = vantageOver(stretchAround(road, metres, SET_PIECE_METRES), survey);
    return { metres, camera: vantage.camera, worth: vantage.worth * Math.sqrt(worth + 0.1) };
  });
  const { metres, camera } = greatest(choices, ({ worth }) => worth) ?? choices[0];
  const figures = [-34, -22, 24].map((aheadMetres, index) => ({
    metres: metres + aheadMetres,
    leftMetres: (index % 2) * 4 - 2,
    ...BOOSTING,
  }));
  return { figures, cameras: [camera] };
}

/** A pack drifts through the sharpest corner, towards the camera. */
function pack(track: SplineTrack): Tableau {
  const [road] = track.course.routes;
  const metres = findStage(road, (station) => Math.abs(turnAt(road, station)) * 35);
  const side = Math.sign(turnAt(road, stationAt(road, metres))) || 1;
  const places = [
    [0, 0],
    [-2.6, -2.9],
    [-4, 2.7],
    [-7.5, -0.6],
    [-9.5, -4.6],
    [-12, 2],
  ];
  const figures = places.map(([aheadMetres, insideMetres], index) => ({
    metres: metres + aheadMetres,
    leftMetres: insideMetres * side,
    ...RACING,
    state: { driftSide: side, steer: side, driftTier: 1 + (index % 3) },
  }));
  const leader = poseOf(figures[0], track);
  return { figures, cameras: [cameraBy(leader, [0, 2.3, 6.4], [0, 0.9, -2], 42)] };
}

function ghost(track: SplineTrack): Tableau {
  const metres = findStraight(track);
  const figure = { metres, leftMetres: 1.3, ...BOOSTING };
  return {
    figures: [figure],
    ghost: { metres: metres + 0.9, leftMetres: -1.2, ...RACING },
    cameras: [cameraBy(poseOf(figure, track), [-0.2, 1.7, 7.4], [-1.35, 1, 0], 38)],
  };
}

/** A kart has stopped at the edge of the highest place, and looks out over the rest of the track. */
function lone(track: SplineTrack, survey: Survey): Tableau {
  const [road] = track.course.routes;
  const top = greatest(road.stations, ({ position }) => position.y)?.position.y ?? 0;
  const metres = findStage(road, ({ position }) => 1 + (position.y - top) / 30);
  const { position, halfWidthMetres } = stationAt(road, metres);
  const obstacles = survey(position, 100);
  const choices = [-2.4, -2, -1.6, -1.2, -0.8, 0.8, 1.2, 1.6, 2, 2.4].map((turnRadians) => {
    const figure = {
      metres,
      leftMetres: Math.sign(turnRadians) * (halfWidthMetres - 1),
      turnRadians,
    };
    const pose = poseOf(figure, track);
    const camera = cameraBy(pose, [-3.4, 4.6, -7], [1.4, 2.2, 3], 54);
    const roadAhead = road.stations.filter(
      (station) =>
        along(station.position, position, pose.forward) >
        distance(station.position, position) * 0.8,
    );
    const worth = roadAhead.length / road.stations.length - clutterOf(camera, obstacles, 70);
    return { figures: [figure], cameras: [camera], worth };
  });
  return greatest(choices, ({ worth }) => worth) ?? choices[0];
}

function podium(track: SplineTrack): Tableau {
  const stand = podiumOn(track);
  const figures = stand.steps.map(({ leftMetres, heightMetres }) => ({
    metres: stand.metres,
    leftMetres,
    upMetres: heightMetres,
    state: { hasFinished: true, isCheering: true },
  }));
  return {
    figures,
    cameras: [cameraBy(poseOf(figures[0], track), [-0.6, 1, 10.5], [0, 0.4, 0], 41)],
    staging: { podium: stand, confetti: 2, cheers: [] },
  };
}

/** Friends drive side by side. */
function abreast(track: SplineTrack): Tableau {
  const metres = findStraight(track);
  const figures = [0, -2, 2].map((lane) => ({
    metres: metres - Math.abs(lane) * 0.35,
    leftMetres: lane * 1.05,
    ...RACING,
    state: { isCheering: true },
  }));
  const middle = poseOf({ metres, leftMetres: 0 }, track);
  return { figures, cameras: [cameraBy(middle, [0, 1.7, 7.4], [0, 1.6, 0], 42)] };
}

function split(track: SplineTrack): Tableau {
  const [road] = track.course.routes;
  const figures = [0.02, 0.3, 0.55, 0.85].map((share): Figure => {
    const metres = findStage(
      road,
      (at) => 1 - Math.abs(at.metres / road.lengthMetres - share) * 30,
    );
    return { metres, leftMetres: 0, ...RACING };
  });
  // Each kart is towards the middle of the whole, which the menu may crop to a square.
  const cameras = figures.map((figure, pane) => {
    const side = pane % 2 ? -1 : 1;
    return cameraBy(poseOf(figure, track), [side * 2, 2, -3.6], [side * 0.2, 0.9, 1], 50);
  });
  return { figures, cameras };
}

export type SceneName = 'track' | 'pack' | 'ghost' | 'lone' | 'podium' | 'abreast' | 'split';

export const SCENES: Readonly<Record<SceneName, Scene>> = {
  track: { karts: 3, arrange: setPiece },
  pack: { karts: 6, arrange: pack },
  ghost: { karts: 1, arrange: ghost },
  lone: { karts: 1, arrange: lone },
  podium: { karts: 3, arrange: podium },
  abreast: { karts: 3, arrange: abreast, decorate: drawSignal },
  split: { karts: 4, arrange: split, decorate: drawDividers },
};
