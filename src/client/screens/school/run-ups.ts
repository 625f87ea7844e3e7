import { along, clamp, cross, dot, vector } from '../../../base/math/index.ts';
import {
  cloneRace,
  type Kart,
  type KartInput,
  type Race,
  stepRace,
} from '../../../game/race/index.ts';
import type { SplineTrack } from '../../../game/track/index.ts';
import { createFrame, frameAt } from '../../../game/world/index.ts';
import type { SchoolLesson } from './lessons.ts';

const AHEAD_METRES = 14;
const MOST_TICKS = 60 * 180;
const FIT = { metresPerSecond: 15, asideMetres: 8, pastMetres: 16, leastAlignment: 0.88 };

const [road, left] = [createFrame(), vector()];

/**
 * Returns the steering that keeps a kart in the middle of the road, or this far to the left of it.
 * A bot would cut the corners.
 */
export function steerToLane(kart: Kart, track: SplineTrack, leftMetres = 0): number {
  const { position } = frameAt(
    road,
    track.course.routes[0],
    kart.location.metres + AHEAD_METRES,
    leftMetres,
  );
  return clamp(along(position, kart.position, cross(left, kart.up, kart.forward)) / 3, -1, 1);
}

/**
 * Drives down the middle of the road, and keeps a copy of the race at the start of each lesson that
 * needs a run-up.
 */
export function recordRunUps(
  start: Race,
  track: SplineTrack,
  lessons: readonly SchoolLesson[],
  tutor?: { driveIn(race: Race): KartInput },
): Map<SchoolLesson, Race> {
  const race = cloneRace(start);
  const [kart] = race.karts;
  const runUps = new Map<SchoolLesson, Race>();
  for (const lesson of lessons.filter(({ needsRunUp }) => needsRunUp)) {
    while (kart.progress.metres < (lesson.atMetres ?? 0) && race.tick < MOST_TICKS) {
      const pupil = { throttle: 1, steer: steerToLane(kart, track) };
      stepRace(race, tutor ? [pupil, tutor.driveIn(race)] : [pupil], track);
    }
    runUps.set(lesson, cloneRace(race));
  }
  return runUps;
}

/**
 * Whether the kart is placed, and is fast enough, for the lesson's inputs to do what it promises.
 */
export function isKartReadyFor(
  { atMetres = 0 }: SchoolLesson,
  kart: Kart,
  track: SplineTrack,
): boolean {
  const { forward } = frameAt(road, track.course.routes[0], kart.location.metres, 0);
  return (
    kart.mode !== 'rescue' &&
    dot(kart.velocity, forward) > FIT.metresPerSecond &&
    dot(kart.forward, forward) > FIT.leastAlignment &&
    Math.abs(kart.location.leftMetres) < FIT.asideMetres &&
    kart.progress.metres < atMetres + FIT.pastMetres
  );
}
