// Follows each kart along the course, where the track has one.
import { dot, lerp, wrapSigned } from '../../base/math/index.ts';
import { type Course, nearestOf, type Track } from '../track/index.ts';
import { isOnRoad, locate, type World } from '../world/index.ts';
import { isAstray, isUnfairCut, locateOnLevel } from './level-progress.ts';
import type { CourseStep, Mode } from './mode.ts';
import { startRescue } from './rescue.ts';
import type { Kart, Race } from './state.ts';
import { ticksIn } from './units.ts';

/** A kart that lands further than this along the course has taken a short cut, and is put back. */
const MAX_LEAP_METRES = 60;
const MAX_LEAP_SHARE_OF_COURSE = 0.1;
const ON_ROAD_METRES = 1;
const WRONG_WAY_TICKS = ticksIn(0.8);
const WRONG_WAY_COSINE = -0.35;

const step: CourseStep = { metres: 0 };

/**
 * Updates a kart's location. The kart keeps its route for as long as it is on that road, which
 * carries it straight over a crossing. Once it is off, the ground under its wheels says where it
 * is. Returns true in an open area, where no line counts as a short cut.
 */
function locateOnCourse(kart: Kart, course: Course, { collision }: World): boolean {
  const { location, position, groundTriangle } = kart;
  // A flier's position comes from its location, not the other way round.
  if (kart.mode === 'flight') return false;
  const route = course.routes[location.route];
  locate(location, route, position);
  if (kart.mode !== 'ground' || groundTriangle < 0) return false;
  if (isOnRoad(route, location, ON_ROAD_METRES)) return false;

  const { kind, owner } = collision.patches[groundTriangle];
  const station =
    kind === 'area'
      ? nearestOf(course.areas[owner].stations, position)
      : course.routes[owner]?.stations[collision.stations[groundTriangle]];
  if (!station) return false;
  location.station = station.index;
  locate(location, course.routes[station.route], position);
  return kind === 'area';
}

function watchDirection(kart: Kart, course: Course, mustKeepToCourse: boolean): void {
  const { progress, location } = kart;
  const { forward } = course.routes[location.route].stations[location.station];
  const isBackwards = mustKeepToCourse && dot(kart.forward, forward) < WRONG_WAY_COSINE;
  progress.wrongWayTicks = isBackwards ? progress.wrongWayTicks + 1 : 0;
  progress.wrongWay = progress.wrongWayTicks >= WRONG_WAY_TICKS;
}

/**
 * Progress is a running total of distance along the course, not a set of gates, so reversing over
 * the line just takes distance off. The record that is returned is reused by the next call.
 */
export function followCourse(
  race: Race,
  kart: Kart,
  track: Track,
  mode: Mode,
): Readonly<CourseStep> {
  const { course } = track;
  step.metres = 0;
  if (!course) return step;
  const { location, progress, rescue } = kart;
  const isInArea = locateOnCourse(kart, course, track.world);
  const mustKeepToCourse = mode.keepsToCourse === true && !isInArea;
  const { overLevel } = course;
  const isOnCourse =
    !overLevel ||
    isInArea ||
    kart.mode === 'flight' ||
    locateOnLevel(race, kart, course, overLevel);
  const route = course.routes[location.route];

  // This is `lapMetresAt` by hand, since a call here would box a number for every kart in every tick.
  const from = route.stations[location.station];
  const to = route.stations[location.station + 1];
  const share = (location.metres - from.metres) / route.spacingMetres;
  const leapMetres = lerp(from.lapMetres, to.lapMetres, share) - progress.metres;
  const metres = course.routes[0].closed ? wrapSigned(leapMetres, course.lengthMetres) : leapMetres;
  const maxLeap = Math.min(MAX_LEAP_METRES, course.lengthMetres * MAX_LEAP_SHARE_OF_COURSE);
  const isCut = overLevel
    ? isUnfairCut(kart, course, progress.metres + metres)
    : Math.abs(metres) > maxLeap;
  if (mustKeepToCourse && (isCut || (!isOnCourse && isAstray(kart, course, track.world)))) {
    startRescue(race, kart, track, isCut ? 'shortcut' : 'fell');
    return step;
  }
  progress.metres += metres;
  watchDirection(kart, course, mustKeepToCourse && isOnCourse);
  // A flight over a level may loop, and must not count as a cut.
  if (isOnCourse && (kart.mode === 'ground' || (overLevel && kart.mode === 'flight'))) {
    rescue.safeRoute = location.route;
    rescue.safeMetres = location.metres;
    rescue.safeProgressMetres = progress.metres;
  }
  step.metres = metres;
  return step;
}
