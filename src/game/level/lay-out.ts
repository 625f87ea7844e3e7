// Works out all that an import can tell from a level by itself.
import { distance, subtract, vector } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  type Level,
  type LevelDefinition,
  type Mesh,
  measureLap,
  openLevel,
  TRACK_LIMITS,
  type TrackDefinition,
  type TrackFile,
  type TrackKind,
} from '../track/index.ts';
import { layOutArena } from './arena-layout.ts';
import { type CentreLine, pointsOf, SAMPLE_METRES } from './centre-line.ts';
import { featuresAlong } from './features.ts';
import {
  type CourseKind,
  type FoundCourse,
  findCourseOnRoad,
  findCourseVia,
} from './find-course.ts';
import { closedByFlight } from './flight-back.ts';
import { boundsIn, lineHint, markersOf, spawnsIn, zonesIn } from './markers.ts';
import { describeParts, taggedRoad } from './parts.ts';
import { pavedOverRuts } from './ruts.ts';
import { fromStart, type Hint, startingAt } from './start-line.ts';
import { type Ground, groundOf } from './survey.ts';

/** Unless a circuit is asked for, a road is closed only if its ends are within this share of its length. */
const MOST_FLIGHT_SHARE = 0.4;
/** The line is this far past the landing, so that the flight ends the lap. */
const AFTER_LANDING_SAMPLES = 26;
const MOST_LEVEL_METRES = 50_000;

export interface Layout
  extends Pick<TrackFile, 'points' | 'features' | 'zones' | 'spawns' | 'bounds'> {
  readonly kind: TrackKind;
  /** The surface that suits whatever is not road. */
  readonly ground: LevelDefinition['ground'];
  readonly adopted: readonly string[];
  readonly notes: readonly string[];
}

export interface Wanted {
  readonly kind: TrackKind | undefined;
  /** The line and the direction of an earlier import, which are kept where the level marks none. */
  readonly start: Hint | undefined;
}

/** A track that has its level and its movers, and nothing laid out yet. */
export type BareTrack = Pick<TrackDefinition, 'name' | 'movers'> & {
  readonly level: LevelDefinition;
};

function open(track: BareTrack, mesh: Mesh, road = track.level.road): Level {
  return openLevel({ ...track, level: { ...track.level, road } }, { get: () => mesh }) as Level;
}

function describeSize({ box }: Ground): string {
  const { x, z } = subtract(vector(), box.max, box.min);
  const [wide, long] = [x, z].map((metres) => Number(metres.toPrecision(3)));
  return `the level is ${wide} by ${long} m at this scale, and a kart is 1.4 m wide`;
}

function checkedGround(level: Level): Ground {
  const ground = groundOf(level);
  if (ground.collision.patches.length === 0)
    throw new InputError('the level has nothing to drive on, since all of it is scenery or moves');
  const { min, max } = ground.box;
  if (
    Math.max(...[min, max].flatMap(({ x, y, z }) => [x, y, z].map(Math.abs))) <= MOST_LEVEL_METRES
  )
    return ground;
  throw new InputError(
    `the level reaches over ${MOST_LEVEL_METRES / 1000} km from its origin; give a smaller scale, such as 0.01`,
  );
}

function findCourse(track: BareTrack, mesh: Mesh, kind: CourseKind | undefined): FoundCourse {
  const { road, via } = track.level;
  const level = open(track, mesh);
  const ground = checkedGround(level);
  const places =
    via.length > 0
      ? via.map((place) => vector(...place))
      : markersOf(level, 'via').map(({ position }) => position);
  if (places.length > 0) return findCourseVia(ground, places, kind);
  const named = road.length > 0 ? road : taggedRoad(mesh);
  if (named.length === 0)
    throw new InputError(
      `nothing in the level is named as road; name its road, or pick points along the way: ${describeParts(mesh)}`,
    );
  const found = findCourseOnRoad(
    (nodes) => (nodes.length > 0 ? groundOf(open(track, mesh, [...named, ...nodes])) : ground),
    kind,
  );
  if (found) return found;
  const names = named
    .slice(0, 4)
    .map((name) => JSON.stringify(name))
    .join(', ');
  throw new InputError(
    `no course that is ${TRACK_LIMITS.minLengthMetres} m long and 4 m wide was found on ${names}: ${describeSize(ground)}; ` +
      'change the scale, name more of the road, or pick points along the way',
  );
}

/** What the level marks, whatever its course is. */
export function layOutZones(
  track: BareTrack,
  mesh: Mesh,
): Required<Pick<Layout, 'zones'>> & Pick<Layout, 'bounds'> {
  const level = open(track, mesh);
  return { zones: zonesIn(level), bounds: boundsIn(level) };
}

/** Gives a found line its direction and its start, and closes it if a circuit is wanted. */
function raceLine(
  { line: found, ground }: FoundCourse,
  level: Level,
  wanted: Wanted,
  reverse: boolean,
): CentreLine {
  const [marked, finish] = [lineHint(level, 'start'), lineHint(level, 'finish')];
  const start = marked?.forward
    ? marked
    : found.isLoop
      ? (wanted.start ?? marked)
      : (marked ?? wanted.start);
  const line = fromStart(pavedOverRuts(found, ground.collision), { start, finish }, reverse);
  if (line.isLoop || wanted.kind === 'stage') return line;
  const { samples } = line;
  const apartMetres = distance(samples[0].place, samples[samples.length - 1].place);
  const isStage =
    (marked && finish) || apartMetres > MOST_FLIGHT_SHARE * samples.length * SAMPLE_METRES;
  if (wanted.kind !== 'circuit' && isStage) return line;
  const lap = closedByFlight(line, ground.collision);
  if (lap) return startingAt(lap, marked ?? { position: lap.samples[AFTER_LANDING_SAMPLES].place });
  if (wanted.kind !== 'circuit') return line;
  throw new InputError(
    'the road does not close, and no flight can join its ends; name the rest of the road, or make it a stage',
  );
}

function layOutCourse(
  track: BareTrack,
  mesh: Mesh,
  wanted: Wanted,
  needsBoxes: boolean,
): Omit<Layout, 'zones'> {
  const found = findCourse(track, mesh, wanted.kind as CourseKind | undefined);
  const { ground, adopted } = found;
  const line = raceLine(found, open(track, mesh), wanted, track.level.reverse);
  const points = pointsOf(line, ground.collision);
  const kind = line.isLoop ? 'circuit' : 'stage';
  const lengthMetres = points.length < 3 ? 0 : measureLap(points, kind).lengthMetres;
  if (lengthMetres < TRACK_LIMITS.minLengthMetres) {
    throw new InputError(
      `the course is ${Math.round(lengthMetres)} m long, and a race needs ${TRACK_LIMITS.minLengthMetres} m: ${describeSize(ground)}; give a larger scale`,
    );
  }
  const notes = adopted.map((node) => `The road goes on through "${node}", so that is road too.`);
  if (wanted.kind === undefined && !line.isLoop)
    notes.push('The road does not close, so it is a stage from one end to the other.');
  if (line.isLoop && !found.line.isLoop)
    notes.push(
      'The road does not close, so karts fly from its end back to its start. As a stage, it is raced once from end to end.',
    );
  // Where one material covers everything, all of it has to drive as road does.
  const hasRoad = track.level.road.length + taggedRoad(mesh).length > 0;
  const features = featuresAlong(line, lengthMetres, needsBoxes);
  return { kind, ground: hasRoad ? 'grass' : 'road', adopted, points, features, notes };
}

export function layOut(track: BareTrack, mesh: Mesh, wanted: Wanted): Layout {
  const level = open(track, mesh);
  const { zones = [], bounds } = layOutZones(track, mesh);
  const needsBoxes = !zones.some((zone) => zone.kind === 'box');
  const spawns = spawnsIn(level);
  const isArena = wanted.kind === 'arena' || (wanted.kind === undefined && spawns.length > 0);
  if (!isArena) return { ...layOutCourse(track, mesh, wanted, needsBoxes), zones, bounds };
  const arena = layOutArena(checkedGround(level), bounds);
  return {
    kind: 'arena',
    ground: 'road',
    adopted: [],
    points: [],
    bounds: arena.bounds,
    spawns: spawns.length > 0 ? spawns : arena.spawns,
    zones: needsBoxes ? [...zones, ...(arena.zones ?? [])] : zones,
    notes: [],
  };
}
