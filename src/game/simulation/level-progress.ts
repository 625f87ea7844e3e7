// A level has ground beside its course, which karts may cross, so they are followed more loosely.
import { distance } from '../../base/math/index.ts';
import type { Course, StationGrid } from '../track/index.ts';
import {
  copyLocation,
  createLocation,
  isOnRoad,
  locate,
  reachMetres,
  stationAt,
  type World,
} from '../world/index.ts';
import type { Kart, Race } from './state.ts';

/** A level's road need not be flat from side to side, as its course is. */
const ON_COURSE_METRES = 3;
const SEARCH_METRES = 32;
const SEARCH_TICKS = 6;
/** Off the course, a kart may gain this much more than the distance that it has come as the crow flies. */
const CUT = { metres: 30, share: 1.5 } as const;
const ASTRAY = { besideMetres: 45, belowMetres: 8 } as const;

const trial = createLocation();

/** Moves a kart's location to whichever stretch of the course it is on. Returns false if it is on none. */
export function locateOnLevel(
  race: Race,
  kart: Kart,
  course: Course,
  stations: StationGrid,
): boolean {
  const { location, position } = kart;
  if (isOnRoad(course.routes[location.route], location, ON_COURSE_METRES)) return true;
  if (kart.mode !== 'ground' || (race.tick + kart.index) % SEARCH_TICKS !== 0) return false;
  const station = stations.nearest(position, SEARCH_METRES);
  if (!station) return false;
  const route = course.routes[station.route];
  trial.station = station.index;
  if (!isOnRoad(route, locate(trial, route, position), ON_COURSE_METRES)) return false;
  copyLocation(location, trial);
  return true;
}

/** A side road or a cut across the grass is fair, unless it leaves out a whole loop of the course. */
export function isUnfairCut(
  { rescue, position }: Kart,
  course: Course,
  progressMetres: number,
): boolean {
  const gainMetres = Math.abs(progressMetres - rescue.safeProgressMetres);
  if (gainMetres < CUT.metres) return false;
  const left = stationAt(course.routes[rescue.safeRoute], rescue.safeMetres).position;
  return gainMetres > CUT.metres + CUT.share * distance(position, left);
}

/** Whether a kart has fallen far below the course or wandered far from it, and is on no road. */
export function isAstray(kart: Kart, course: Course, { collision }: World): boolean {
  const { route, station, leftMetres, heightMetres } = kart.location;
  const besideMetres =
    Math.abs(leftMetres) - reachMetres(course.routes[route].stations[station], leftMetres);
  if (besideMetres < ASTRAY.besideMetres && heightMetres > -ASTRAY.belowMetres) return false;
  const isFalling =
    kart.mode === 'air' && !kart.drift.hopping && heightMetres < -ASTRAY.belowMetres;
  return isFalling || collision.patches[kart.groundTriangle]?.kind !== 'road';
}
