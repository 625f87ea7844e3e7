import { clamp, median } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { checkOrder, noiseMetres, thin, toNodes, withoutRepeats, withoutStrays } from './clean.ts';
import { findLaps } from './driven-laps.ts';
import { project } from './geography.ts';
import {
  alignment,
  directionOf,
  gapBetween,
  isSamePlace,
  lineMetres,
  loopMetres,
  mixNodes,
  NODE_SPACING_METRES,
  type Node,
} from './line.ts';
import { bestLap, checkLength, type LineKind, routeOf } from './one-lap.ts';
import { blur, indexOn, nodeAt, type Path, pathMetres, resample } from './path.ts';
import { plural, type SourcePoint } from './source.ts';

/** A sharper turn between two given points is a corner, not a sample of a curve. */
const CURVE_COSINE = 0.6;
const MAX_HANDLE_METRES = 20;
/** Further from the origin, as in a national grid, the engine's floats would lose precision. */
const MAX_OFFSET_METRES = 5000;

/** The line that was chosen from a file. */
export interface Line {
  readonly points: readonly SourcePoint[];
  /** It is known to be exactly one lap, whose last point leads to its first. */
  readonly isLoop?: boolean;
  /** It is from a map, where a long step is a straight and not a lost signal. */
  readonly isDrawn?: boolean;
  /** How much of it is not in the file. */
  readonly addedMetres?: number;
}

/** One of the circuits that a file holds. */
export interface Layout {
  /** The file's own name for it. */
  readonly name: string | undefined;
  /** What a list of layouts calls it. */
  readonly label: string;
  readonly metres: number;
  /** Works out the layout's line, and adds to `notes` whatever had to be assumed. */
  trace(notes: string[]): Line;
}

/** One lap of a circuit, or the whole of a stage. Its nodes are evenly spaced. */
export interface Lap extends Path {
  /** The length of the file's own line, once a lap is closed and it is rid of noise. */
  readonly metres: number;
  /** The length of the road that had to be added to the file's line. */
  readonly addedMetres: number;
}

/** Curves through sparse points that keep straights straight and corners sharp. */
function curveThrough(path: Path): Path {
  const handles = path.nodes.map((node, index) => {
    const [before, after] = [nodeAt(path, index - 1), nodeAt(path, index + 1)];
    const isCurve = alignment(directionOf(before, node), directionOf(node, after)) > CURVE_COSINE;
    const shorter = Math.min(gapBetween(before, node), gapBetween(node, after));
    return {
      direction: directionOf(before, after),
      metres: isCurve ? Math.min(shorter, MAX_HANDLE_METRES) : 0,
    };
  });
  const nodes = path.nodes.flatMap((from, index) => {
    const to = nodeAt(path, index + 1);
    if (to === from) return from;
    const chord = gapBetween(from, to);
    const control = (node: Node, at: number, sign: number): Node => {
      const { direction, metres } = handles[indexOn(path, at)];
      const reach = sign * Math.min(metres, chord / 3);
      const share = Math.abs(reach) / (chord || 1);
      return {
        ...mixNodes(from, to, sign > 0 ? share : 1 - share),
        east: node.east + direction.east * reach,
        north: node.north + direction.north * reach,
      };
    };
    const [out, into] = [control(from, index, 1), control(to, index + 1, -1)];
    const steps = Math.ceil(chord / NODE_SPACING_METRES);
    return Array.from({ length: steps }, (_, step) => {
      const mix = (a: Node, b: Node): Node => mixNodes(a, b, step / steps);
      const middle = mix(out, into);
      return mix(mix(mix(from, out), middle), mix(middle, mix(into, to)));
    });
  });
  return { ...path, nodes };
}

/** Blurs, then puts back the blur of what was lost, so that corners do not shrink. */
function smooth(path: Path, radius: number): Path {
  const [east, north] = (['east', 'north'] as const).map((axis) => {
    const values = path.nodes.map((node) => node[axis]);
    const once = blur(path, values, radius);
    return blur(path, once, radius).map((twice, index) => 2 * once[index] - twice);
  });
  const nodes = path.nodes.map((node, at) => ({ ...node, east: east[at], north: north[at] }));
  return resample({ ...path, nodes });
}

function nearOrigin(line: readonly Node[]): Node[] {
  const [east, north] = [median(line.map((at) => at.east)), median(line.map((at) => at.north))];
  if (Math.max(Math.abs(east), Math.abs(north)) < MAX_OFFSET_METRES) return [...line];
  return line.map((node) => ({ ...node, east: node.east - east, north: node.north - north }));
}

/** The length of the lap that a line on the globe drives more than once, if it does. */
export function repeatedLapMetres(points: readonly SourcePoint[]): number | undefined {
  const given = withoutStrays(toNodes(project(points), 1), []);
  const lap = bestLap(findLaps(thin(given, noiseMetres(given))), []);
  return lap?.addedMetres === 0 ? loopMetres(lap.nodes) : undefined;
}

/** One smooth lap or stage in metres from whatever line a file holds. */
export function lapOf(
  source: Line,
  isDegrees: boolean,
  scale: number,
  notes: string[],
  kind?: LineKind,
): Lap {
  const points = withoutRepeats(source.points);
  if (points.length < (kind === 'stage' ? 2 : 3)) {
    throw new InputError(`the line has ${plural(points.length, 'distinct point')}; give 3 or more`);
  }
  const flat = isDegrees ? project(points) : points;
  const given = nearOrigin(withoutStrays(toNodes(flat, scale), notes));
  checkOrder(given);

  const noise = noiseMetres(given);
  const line = thin(given, noise);
  const isClosed = isSamePlace(source.points[0], source.points[source.points.length - 1]);
  const traits = { isClosed, isDegrees, scale, isLoop: source.isLoop, isDrawn: source.isDrawn };
  const route = routeOf(line, traits, kind, notes);
  checkLength(route);

  const radius = noise === 0 ? 1 : Math.round(clamp(1.5 + 1.5 * noise, 2, 5));
  const path = smooth(resample(curveThrough(route)), radius);
  if (noise > 0) notes.push(`Smoothed away about ${noise.toFixed(1)} m of jitter.`);
  const isWholeAndClean = noise === 0 && route.nodes === line && given.length === flat.length;
  const fileMetres = (route.isClosed ? loopMetres(flat) : lineMetres(flat)) * scale;
  // A standstill adds length that is no road, so the file's own figure holds only if it is close.
  const isFileRight = isWholeAndClean && Math.abs(fileMetres / pathMetres(route) - 1) < 0.03;
  const metres = isFileRight ? fileMetres : pathMetres(noise > 0 ? path : route);
  return { ...path, metres, addedMetres: route.addedMetres + (source.addedMetres ?? 0) * scale };
}
