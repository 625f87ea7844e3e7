import { clamp, median } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { buildTrack } from '../build.ts';
import { TRACK_FORMAT, TRACK_VERSION, type TrackFile } from '../format.ts';
import { findProblems } from '../problems.ts';
import { withCourse } from '../track.ts';
import { clearanceMetres, findCloseApproaches } from './close-approaches.ts';
import { bridgeCrossings, smoothHills } from './heights.ts';
import type { Lap } from './lap.ts';
import { NODE_SPACING_METRES, startingAt } from './line.ts';
import { blur, curvatureAt, nounOf, type Path, stepsApart } from './path.ts';
import { chooseStart, placeBoxes, placePads } from './place-features.ts';
import { fitPoints } from './points.ts';
import { minRadiusMetres, relax, TIGHT } from './relax.ts';
import { plural } from './source.ts';
import { untwistCurls, untwistHairpins } from './untwist.ts';

interface RoadSize {
  readonly leastMetres: number;
  readonly mostMetres: number;
  readonly vergeMetres: number;
}

/** Tried in turn: a cramped circuit keeps its shape by taking a narrower road. */
const ROAD_SIZES: readonly RoadSize[] = [
  { leastMetres: 15, mostMetres: 30, vergeMetres: 2 },
  { leastMetres: 14, mostMetres: 14, vergeMetres: 1 },
  { leastMetres: 12, mostMetres: 12, vergeMetres: 0.5 },
  { leastMetres: 10, mostMetres: 10, vergeMetres: 0.5 },
];
/** A road that needs the lap resized by more than this share is too wide for it. */
export const MAX_RESIZE = 0.04;
const WIDTH_BLUR_NODES = 4;

export interface Road {
  readonly layout: Pick<TrackFile, 'kind' | 'road' | 'points' | 'features'>;
  readonly lengthMetres: number;
  readonly notes: readonly string[];
  readonly resize: number;
}

function widen(lap: Lap, { leastMetres, mostMetres }: RoadSize, notes: string[]): Path {
  const given = lap.nodes.map((node) => node.widthMetres);
  const fitted = given.map((width) => clamp(width, leastMetres, mostMetres));
  const percent = (test: (width: number) => boolean): number =>
    Math.ceil((100 * given.filter(test).length) / given.length);
  const narrow = percent((width) => width < leastMetres - 0.01);
  const wide = percent((width) => width > mostMetres + 0.01);
  if (given.every((width) => width === 0)) notes.push(`Made the road ${leastMetres} m wide.`);
  else {
    if (narrow > 0) notes.push(`Widened ${narrow}% of the ${nounOf(lap)} to ${leastMetres} m.`);
    if (wide > 0) notes.push(`Narrowed ${wide}% of the ${nounOf(lap)} to ${mostMetres} m.`);
  }
  const widths = blur(lap, fitted, WIDTH_BLUR_NODES);
  const nodes = lap.nodes.map((node, index) => ({ ...node, widthMetres: widths[index] }));
  return { nodes, isClosed: lap.isClosed };
}

function noteTightPlaces(path: Path, vergeMetres: number, notes: string[]): void {
  const tight = path.nodes.flatMap((node, index) =>
    curvatureAt(path, index) * minRadiusMetres(node, vergeMetres) > TIGHT ? index : [],
  );
  const corners = tight.filter((index, at) => at === 0 || index - tight[at - 1] > 5).length;
  if (corners > 0) notes.push(`Eased ${plural(corners, 'corner')} too tight for the road.`);
  const crowded = findCloseApproaches(path, vergeMetres).filter(
    ({ contacts, isCrossing }) =>
      !isCrossing &&
      contacts.some(
        ({ node, other, leftMetres }) =>
          Math.abs(leftMetres) <
          clearanceMetres(path.nodes[node], path.nodes[other], vergeMetres) - 0.4,
      ),
  );
  const places = Math.ceil(crowded.length / 2);
  if (places > 0) notes.push(`Moved neighbouring stretches apart in ${plural(places, 'place')}.`);
}

function withStraightGrid(loop: Path, notes: string[]): Path {
  const start = chooseStart(loop);
  if (start > 0) {
    const metres = stepsApart(loop, start, 0) * NODE_SPACING_METRES;
    const way = start < loop.nodes.length / 2 ? 'on' : 'back';
    notes.push(`Moved the start line ${metres} m ${way}, where the grid is straighter.`);
  }
  return { ...loop, nodes: startingAt(loop.nodes, start) };
}

/** A road of one size along the lap, or the reason why it does not fit. */
function tryRoad(lap: Lap, size: RoadSize): Road | string {
  const { vergeMetres } = size;
  const notes: string[] = [];
  const given = widen(lap, size, notes);
  const curls = untwistCurls(given) + untwistHairpins(given, vergeMetres);
  if (curls > 0) notes.push(`Untwisted ${plural(curls, 'loop')} too small for a bridge.`);
  smoothHills(given, notes);
  noteTightPlaces(given, vergeMetres, notes);
  const { path: relaxed, resize } = relax(given, vergeMetres, lap.metres);
  if (Math.abs(resize - 1) >= 0.001) {
    notes.push(
      `Resized the layout to ${(resize * 100).toFixed(1)}% to keep the ${nounOf(lap)}'s length.`,
    );
  }

  const path = relaxed.isClosed ? withStraightGrid(relaxed, notes) : relaxed;
  if (!bridgeCrossings(path, vergeMetres, notes)) return 'its crossings leave no room for bridges';

  const widthMetres = Math.round(2 * median(path.nodes.map((node) => node.widthMetres))) / 2;
  const pads = placePads(path);
  if (pads.length > 0) notes.push(`Put ${plural(pads.length, 'boost pad')} on straights.`);
  const features = [...pads, ...placeBoxes(path)];
  const points = fitPoints(path, widthMetres);
  const kind = path.isClosed ? {} : ({ kind: 'stage' } as const);
  const layout = { ...kind, road: { widthMetres, vergeMetres }, points, features };
  const track = withCourse(
    buildTrack({
      format: TRACK_FORMAT,
      version: TRACK_VERSION,
      id: 'draft',
      name: 'Draft',
      ...layout,
    }),
  );
  const error = findProblems(track).find((problem) => problem.severity === 'error');
  if (error) return `at ${error.atMetres} m ${error.message.split(';')[0]}`;
  return { layout, lengthMetres: track.course.lengthMetres, notes, resize };
}

/** The widest road that fits the lap without distorting it, or one of the given width. */
export function layRoad(lap: Lap, widthMetres: number | undefined): Road {
  const sizes =
    widthMetres === undefined
      ? ROAD_SIZES
      : [2, 0.5].map((vergeMetres) => ({
          leastMetres: widthMetres,
          mostMetres: widthMetres,
          vergeMetres,
        }));
  const distortion = (road: Road): number => Math.abs(road.resize - 1);
  let best: Road | undefined;
  let reason = '';
  for (const size of sizes) {
    const road = tryRoad(lap, size);
    if (typeof road === 'string') reason = road;
    else if (distortion(road) <= MAX_RESIZE) return road;
    else if (!best || distortion(road) < distortion(best)) best = road;
  }
  if (best) return best;
  throw new InputError(
    `a road ${sizes[sizes.length - 1].leastMetres} m wide does not fit this line: ${reason}; ` +
      'enlarge it with --scale, or give a smaller --width',
  );
}
