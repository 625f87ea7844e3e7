// Which of a file's lines is the circuit: a map's main layout, or the longest lap of a recording.
import { greatest, sumOf } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { MIN_RECORDED_POINTS, toNodes } from './clean.ts';
import { isShortStraight, SHORT_STRAIGHT } from './closing.ts';
import { metresAlong, metresApart, project } from './geography.ts';
import { type Layout, type Line, repeatedLapMetres } from './lap.ts';
import { findMapLayouts } from './map/layouts.ts';
import { traitsOf } from './map/tags.ts';
import { findThroughRoad } from './map/through-road.ts';
import type { Way } from './map/way.ts';
import type { LineKind } from './one-lap.ts';
import { checkPointCount, plural, quoted, type Source } from './source.ts';
import { isPointToPoint } from './stage.ts';

const MAX_LAYOUTS = 50;
/** Those with the most points are searched for a second lap, which takes time by the metre. */
const MAX_SEARCHED_JOURNEYS = 12;
const MAX_NAME_CHARACTERS = 80;
/** An open chain must be this many times as long as a lap beside it to be the circuit. */
const OPEN_CHAIN_FACTOR = 3;
/** Less than this of the lines may be left out without a word, as where their ends overlap. */
const NOTED_METRES = 20;

export interface ListedLayout {
  readonly name: string;
  readonly lengthMetres: number;
}

export interface LayoutChoice {
  /** Without it, the line's own shape decides. */
  readonly kind?: LineKind | undefined;
  readonly scale?: number | undefined;
  /** Which of the file's layouts to take, counted from 1, which is the main circuit. */
  readonly layout?: number | undefined;
  /** Which of the file's lines to take alone, counted from 1. */
  readonly line?: number | undefined;
}

/** A refusal that still says what the file holds, so that another layout can be picked. */
export class LayoutError extends InputError {
  readonly layouts: readonly ListedLayout[];

  constructor(message: string, layouts: readonly ListedLayout[]) {
    super(message);
    this.layouts = layouts;
  }
}

/** A name from a file, on one line and of a length that fits a menu. */
export const plainName = (name: string): string =>
  name
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, MAX_NAME_CHARACTERS);

const listOf = (layouts: readonly Layout[], { scale = 1 }: LayoutChoice): ListedLayout[] =>
  layouts.map(({ label, metres }) => ({
    name: plainName(label),
    lengthMetres: Math.round(metres * scale),
  }));

function layoutOfLine(line: Way, metres: number): Layout {
  const points = traitsOf(line).direction < 0 ? line.points.toReversed() : line.points;
  return {
    name: line.name,
    label: line.name ?? 'Unnamed lap',
    metres,
    trace: () => ({ points, isDrawn: line.tags !== undefined }),
  };
}

const isPlain = (line: Way): boolean => {
  const { tier, kind, direction } = traitsOf(line);
  return tier === 'line' && kind === 'circuit' && direction === 0 && !line.tags?.highway;
};
const gapAfter = (line: Way, next: Way): number =>
  metresApart(line.points[line.points.length - 1], next.points[0]);
const isClosed = (line: Way): boolean => gapAfter(line, line) === 0;
const isNearlyClosed = (line: Way): boolean =>
  isShortStraight(gapAfter(line, line), metresAlong(line.points));

/** Lap timers often write each lap as a line of its own, which begins where the last one ended. */
function journeysIn(lines: readonly Way[]): Way[][] {
  const journeys: Way[][] = [];
  for (const [index, line] of lines.entries()) {
    const before = lines[index - 1];
    const goesOn = before && !isClosed(before) && !isClosed(line);
    if (goesOn && gapAfter(before, line) <= SHORT_STRAIGHT.metres) journeys.at(-1)?.push(line);
    else journeys.push([line]);
  }
  return journeys;
}

/** The laps that plain lines make by themselves, longest first, and the lines that are left. */
function takeWholeLaps(lines: readonly Way[]): {
  laps: Layout[];
  pieces: Way[];
  isRepeated: boolean;
} {
  const isMap = lines.some((line) => traitsOf(line).tier === 'raceway');
  const plain = isMap ? [] : lines.filter((line) => line.points.length > 1 && isPlain(line));
  const pieces = new Set(lines);
  const pointsIn = (journey: Way[]): number => sumOf(journey, ({ points }) => points.length);
  const journeys = journeysIn(plain).sort((a, b) => pointsIn(b) - pointsIn(a));
  let isRepeated = false;
  const laps = journeys.flatMap((journey, rank) => {
    const whole = { name: journey[0].name, points: journey.flatMap(({ points }) => points) };
    // Pieces of a map can also follow each other, and one may run beside another, as a pit lane does.
    const isRecorded = journey.every(({ points }) => points.length >= MIN_RECORDED_POINTS);
    if (!isRecorded && !journey.some(isNearlyClosed)) return [];
    const closedMetres = journey.length === 1 && isClosed(whole) && metresAlong(whole.points);
    const repeatedMetres = rank < MAX_SEARCHED_JOURNEYS && repeatedLapMetres(whole.points);
    isRepeated ||= Boolean(repeatedMetres);
    const metres = repeatedMetres || closedMetres;
    if (!metres) return [];
    for (const line of journey) pieces.delete(line);
    return layoutOfLine(whole, metres);
  });
  return { laps: laps.sort((a, b) => b.metres - a.metres), pieces: [...pieces], isRepeated };
}

/** The longest way from one place to another: along lines that meet, or that follow each other. */
function longestRide(lines: readonly Way[]): Layout & { readonly line: Line } {
  const inTurn = journeysIn(lines.filter(isPlain)).map((journey) => ({
    name: journey[0].name,
    points: journey.flatMap(({ points }) => points),
    addedMetres: sumOf(journey.slice(1), (next, at) => gapAfter(journey[at], next)),
  }));
  const joined = { ...findThroughRoad(lines), addedMetres: 0 };
  const ownMetres = (ride: typeof joined): number => metresAlong(ride.points) - ride.addedMetres;
  const { name, points, addedMetres } =
    greatest([joined, ...inTurn], (ride) => Math.round(ownMetres(ride))) ?? joined;
  // Each gap is counted here, so none is looked for again.
  const line = { points, addedMetres, isDrawn: addedMetres > 0 || lines.some(({ tags }) => tags) };
  const metres = metresAlong(points);
  const leftOut = sumOf(lines, (each) => metresAlong(each.points)) + addedMetres - metres;
  const trace = (notes: string[]): Line => {
    if (addedMetres >= 0.5)
      notes.push(`Joined the file's lines with ${Math.round(addedMetres)} m of new road.`);
    if (leftOut >= NOTED_METRES)
      notes.push(`Took the longest way through the lines, and left out ${Math.round(leftOut)} m.`);
    return line;
  };
  return { name, label: name ?? 'Unnamed road', metres, line, trace };
}

function findLayouts(lines: readonly Way[], choice: LayoutChoice, notes: string[]): Layout[] {
  const { laps, pieces, isRepeated } = takeWholeLaps(lines);
  const mapNotes: string[] = [];
  const joinable = pieces.filter((line) => laps.length === 0 || traitsOf(line).tier !== 'outline');
  const { layouts: loops, unclosed } = findMapLayouts(joinable, mapNotes);
  // Only length tells a whole lap from the loops, whose own order says more than their lengths.
  const mainMetres = loops.at(0)?.metres ?? 0;
  const layouts = [
    ...laps.filter(({ metres }) => metres >= mainMetres),
    ...loops,
    ...laps.filter(({ metres }) => metres < mainMetres),
  ].slice(0, MAX_LAYOUTS);
  const [best] = layouts;
  // An open line beside a lap that was driven again and again is the way to the track.
  const isBesideLap =
    isRepeated || (laps.length > 0 && (unclosed?.metres ?? 0) <= OPEN_CHAIN_FACTOR * best.metres);
  if (!unclosed || (best && choice.layout !== undefined) || isBesideLap) {
    notes.push(...mapNotes);
    return layouts;
  }
  if (unclosed.hasEnds) {
    const ride = longestRide(lines);
    const isPlainStage = !best && isPointToPoint(toNodes(project(ride.line.points), 1));
    if (choice.kind === 'stage' || isPlainStage || (choice.kind && !best)) return [ride];
  }
  const other =
    best && `, or give --layout 1 for ${quoted(best.label)} (${Math.round(best.metres)} m)`;
  throw new LayoutError(unclosed.cause + (other ?? ''), listOf(layouts, choice));
}

/** The file's layouts, and the chosen one. What was assumed or left out is added to `notes`. */
export function chooseLayout(
  source: Source,
  choice: LayoutChoice,
  notes: string[],
): { chosen: Layout; layouts: ListedLayout[] } {
  checkPointCount(sumOf(source.lines, ({ points }) => points.length));
  const lines = source.lines.filter(({ points }) => points.length > 1 || !source.isDegrees);
  if (lines.length === 0) throw new InputError('the file holds no line; draw or record the lap');
  if (choice.line !== undefined && choice.line > lines.length) {
    throw new InputError(`the file has ${plural(lines.length, 'line')}; give a lower --line`);
  }
  const layouts =
    choice.line !== undefined || lines.length === 1
      ? [layoutOfLine(lines[(choice.line ?? 1) - 1], 0)]
      : findLayouts(source.lines, choice, notes);
  const chosen = layouts.at((choice.layout ?? 1) - 1);
  const listed = layouts.length > 1 ? listOf(layouts, choice) : [];
  if (chosen) return { chosen, layouts: listed };
  throw new LayoutError(
    `the file has ${plural(layouts.length, 'layout')}; give a lower --layout`,
    listed,
  );
}
