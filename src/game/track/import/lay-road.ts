import { clamp, median } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { buildTrack } from '../build.ts';
import { TRACK_FORMAT, TRACK_VERSION, type TrackFile } from '../format.ts';
import { findProblems } from '../problems.ts';
import { withCourse } from '../track.ts';
import { clearanceMetres, findCloseApproaches } from './close-approaches.ts';
import { bridgeCrossings, smoothHills } from './heights.ts';
import type { Lap } from './lap.ts';
import {
  blur,
  curvatureAt,
  loopMetres,
  NODE_SPACING_METRES,
  type Node,
  startingAt,
  stepsApart,
} from './line.ts';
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
  readonly layout: Pick<TrackFile, 'road' | 'points' | 'features'>;
  readonly lengthMetres: number;
  readonly notes: readonly string[];
  readonly resize: number;
}

function widen(lap: Lap, { leastMetres, mostMetres }: RoadSize, notes: string[]): Node[] {
  const given = lap.nodes.map((node) => node.widthMetres);
  const fitted = given.map((width) => clamp(width, leastMetres, mostMetres));
  const percent = (test: (width: number) => boolean): number =>
    Math.ceil((100 * given.filter(test).length) / given.length);
  const narrow = percent((width) => width < leastMetres - 0.01);
  const wide = percent((width) => width > mostMetres + 0.01);
  if (given.every((width) => width === 0)) notes.push(`Made the road ${leastMetres} m wide.`);
  else {
    if (narrow > 0) notes.push(`Widened ${narrow}% of the lap to ${leastMetres} m.`);
    if (wide > 0) notes.push(`Narrowed ${wide}% of the lap to ${mostMetres} m.`);
  }
  const widths = blur(fitted, WIDTH_BLUR_NODES);
  return lap.nodes.map((node, index) => ({ ...node, widthMetres: widths[index] }));
}

function noteTightPlaces(loop: readonly Node[], vergeMetres: number, notes: string[]): void {
  const tight = loop.flatMap((node, index) =>
    curvatureAt(loop, index) * minRadiusMetres(node, vergeMetres) > TIGHT ? index : [],
  );
  const corners = tight.filter((index, at) => at === 0 || index - tight[at - 1] > 5).length;
  if (corners > 0) notes.push(`Eased ${plural(corners, 'corner')} too tight for the road.`);
  const crowded = findCloseApproaches(loop, vergeMetres).filter(
    ({ contacts, isCrossing }) =>
      !isCrossing &&
      contacts.some(
        ({ node, other, leftMetres }) =>
          Math.abs(leftMetres) < clearanceMetres(loop[node], loop[other], vergeMetres) - 0.4,
      ),
  );
  const places = Math.ceil(crowded.length / 2);
  if (places > 0) notes.push(`Moved neighbouring stretches apart in ${plural(places, 'place')}.`);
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
  const { nodes, resize } = relax(given, vergeMetres, lap.metres);
  if (Math.abs(resize - 1) >= 0.001) {
    notes.push(`Resized the layout to ${(resize * 100).toFixed(1)}% to keep the lap's length.`);
  }

  const start = chooseStart(nodes);
  if (start > 0) {
    const metres = stepsApart(start, 0, nodes.length) * NODE_SPACING_METRES;
    const way = start < nodes.length / 2 ? 'on' : 'back';
    notes.push(`Moved the start line ${metres} m ${way}, where the grid is straighter.`);
  }
  const loop = startingAt(nodes, start);
  if (!bridgeCrossings(loop, vergeMetres, notes)) return 'its crossings leave no room for bridges';

  const widthMetres = Math.round(2 * median(loop.map((node) => node.widthMetres))) / 2;
  const pads = placePads(loop, loopMetres(loop));
  if (pads.length > 0) notes.push(`Put ${plural(pads.length, 'boost pad')} on straights.`);
  const features = [...pads, ...placeBoxes(loopMetres(loop))];
  const points = fitPoints(loop, widthMetres);
  const layout = { road: { widthMetres, vergeMetres }, points, features };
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
