// Works out all that an import can tell from a level by itself.
import { distance, subtract, vector } from '../../base/math/index.ts';
import { InputError, unlessRefused } from '../../base/text/index.ts';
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
import { type CentreLine, pointsOf, SAMPLE_METRES, sampleAt } from './centre-line.ts';
import { featuresAlong } from './features.ts';
import {
  type CourseKind,
  type FoundCourse,
  findCourseOnRoad,
  findCourseVia,
} from './find-course.ts';
import { closedByFlight } from './flight-back.ts';
import { nodeBetweenEnds } from './gaps.ts';
import { boundsIn, lineHint, markersOf, spawnsIn, zonesIn } from './markers.ts';
import { describeParts, taggedRoad } from './parts.ts';
import { pavedOverSteps } from './paving.ts';
import { directed, type Hint, startingAt, trimmedTo, turnedRound } from './start-line.ts';
import { type Ground, groundOf, nodesUnder } from './survey.ts';
import { countMishaps } from './test-drive.ts';

/** Unless a circuit is asked for, a road is closed only if its ends are within this share of its length. */
const MOST_FLIGHT_SHARE = 0.4;
/** Hairpins bring the ends of a mountain pass close together, but its height still gives it away. */
const LEAST_PASS_METRES = 20;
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
  const named = road.length > 0 ? road : taggedRoad(mesh);
  if (places.length > 0) {
    // Between the points, the course prefers the nodes that they are on.
    const paved =
      named.length > 0 ? ground : groundOf(open(track, mesh, nodesUnder(ground, places)));
    return findCourseVia(paved, places, kind);
  }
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

interface Hints {
  /** The start that the level marks, and the one to go by, which may be an earlier import's. */
  readonly marked: Hint | undefined;
  readonly start: Hint | undefined;
  readonly finish: Hint | undefined;
}

/** Paves a line that runs the right way, closes it if a circuit is wanted, and gives it its start. */
function raceLine(
  given: CentreLine,
  { collision }: Ground,
  { marked, start, finish }: Hints,
  kind: TrackKind | undefined,
): CentreLine {
  const whole = pavedOverSteps(given, collision);
  if (whole.isLoop) return startingAt(whole, start ?? finish);
  const line = trimmedTo(whole, [marked, finish]);
  const { samples } = line;
  const [first, last] = [samples[0].place, samples[samples.length - 1].place];
  const looksLikeStage =
    (marked && finish) ||
    Math.abs(first.y - last.y) > LEAST_PASS_METRES ||
    distance(first, last) > MOST_FLIGHT_SHARE * samples.length * SAMPLE_METRES;
  if (kind === 'stage' || (kind === undefined && looksLikeStage)) return line;
  const lap = closedByFlight(line, collision);
  if (lap)
    return startingAt(lap, marked ?? { position: sampleAt(lap, AFTER_LANDING_SAMPLES).place });
  if (kind === undefined) return line;
  throw new InputError(
    'the road does not close, and no flight can join its ends; name the rest of the road, or make it a stage',
  );
}

type Course = Pick<Layout, 'kind' | 'points' | 'features'>;

function courseAlong(line: CentreLine, ground: Ground, needsBoxes: boolean): Course {
  const points = pointsOf(line, ground.collision);
  const kind = line.isLoop ? 'circuit' : 'stage';
  const lengthMetres = points.length < 3 ? 0 : measureLap(points, kind).lengthMetres;
  if (lengthMetres >= TRACK_LIMITS.minLengthMetres)
    return { kind, points, features: featuresAlong(line, lengthMetres, needsBoxes) };
  throw new InputError(
    `the course is ${Math.round(lengthMetres)} m long, and a race needs ${TRACK_LIMITS.minLengthMetres} m: ${describeSize(ground)}; give a larger scale`,
  );
}

function layOutCourse(
  track: BareTrack,
  mesh: Mesh,
  wanted: Wanted,
  needsBoxes: boolean,
): Omit<Layout, 'zones'> {
  const {
    line: found,
    ground,
    adopted,
    isPicked,
  } = findCourse(track, mesh, wanted.kind as CourseKind | undefined);
  const level = open(track, mesh);
  const [marked, finish] = [lineHint(level, 'start'), lineHint(level, 'finish')];
  const start =
    marked?.forward || !found.isLoop ? (marked ?? wanted.start) : (wanted.start ?? marked);
  // Where one material covers everything, all of it has to drive as road does.
  const surface = track.level.road.length + taggedRoad(mesh).length > 0 ? 'grass' : 'road';
  const tryOut = (line: CentreLine): { course: Course; mishaps: number } => {
    const course = courseAlong(
      raceLine(line, ground, { marked, start, finish }, wanted.kind),
      ground,
      needsBoxes,
    );
    return {
      course,
      mishaps: countMishaps(
        { ...course, level: { ...track.level, ground: surface }, movers: track.movers },
        mesh,
      ),
    };
  };
  const natural = isPicked ? found : directed(found, start);
  let best = tryOut(track.level.reverse ? turnedRound(natural) : natural);
  // Some jumps and drops can be driven only one way, which bots find out better than any rule.
  const isFree = !isPicked && !track.level.reverse && !start?.forward && (found.isLoop || !start);
  const other =
    best.mishaps > 0 && isFree ? unlessRefused(() => tryOut(turnedRound(natural))) : undefined;
  if (other && other.mishaps < best.mishaps) best = other;

  const { kind } = best.course;
  const notes = adopted.map((node) => `The road goes on through "${node}", so that is road too.`);
  if (wanted.kind === undefined && kind === 'stage')
    notes.push('The road does not close, so it is a stage from one end to the other.');
  if (kind === 'circuit' && !found.isLoop)
    notes.push(
      'The road does not close, so karts fly from its end back to its start. As a stage, it is raced once from end to end.',
    );
  const barrier = found.isLoop ? undefined : nodeBetweenEnds(found, ground);
  if (barrier !== undefined)
    notes.push(
      `"${barrier}" stands across the road. Make it scenery if karts should pass through.`,
    );
  if (best.mishaps > 1)
    notes.push(
      'Bots had trouble on a test lap. Check the track to see where, or try another scale.',
    );
  return { ...best.course, ground: surface, adopted, notes };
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
