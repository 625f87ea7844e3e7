// A road's centre line, which is a circuit's loop or a stage's open line. Only this file knows what
// lies past the ends: a loop goes round, and an open line stays at its end.
import { clamp } from '../../../base/math/index.ts';
import {
  around,
  directionOf,
  gapBetween,
  lineMetres,
  loopMetres,
  NODE_SPACING_METRES,
  type Node,
  type Place,
  resampleLine,
} from './line.ts';

export interface Path {
  readonly nodes: Node[];
  /** Its last node leads to its first. */
  readonly isClosed: boolean;
}

/** What a message calls it. */
export const nounOf = ({ isClosed }: Pick<Path, 'isClosed'>): string =>
  isClosed ? 'lap' : 'stage';

export const pathMetres = ({ nodes, isClosed }: Path): number =>
  isClosed ? loopMetres(nodes) : lineMetres(nodes);

/** The number of steps from one node to the next. */
export const stepCount = ({ nodes, isClosed }: Path): number => nodes.length - (isClosed ? 0 : 1);

export function indexOn({ nodes, isClosed }: Path, index: number): number {
  if (!isClosed) return clamp(index, 0, nodes.length - 1);
  const rest = index % nodes.length;
  return rest < 0 ? rest + nodes.length : rest;
}

export const nodeAt = (path: Path, index: number): Node => path.nodes[indexOn(path, index)];

export const isEnd = ({ nodes, isClosed }: Path, index: number): boolean =>
  !isClosed && (index === 0 || index === nodes.length - 1);

/** The number of steps between two indices, the short way. */
export function stepsApart({ nodes, isClosed }: Path, first: number, second: number): number {
  const steps = Math.abs(first - second) % nodes.length;
  return isClosed ? Math.min(steps, nodes.length - steps) : steps;
}

export function headingAt(path: Path, index: number): Place {
  return directionOf(nodeAt(path, index - 1), nodeAt(path, index + 1));
}

/** One over the radius, whichever way the line turns. */
export function curvatureAt(path: Path, index: number): number {
  if (isEnd(path, index)) return 0;
  const [before, here, after] = [
    nodeAt(path, index - 1),
    path.nodes[index],
    nodeAt(path, index + 1),
  ];
  const turn = gapBetween(directionOf(before, here), directionOf(here, after));
  return (2 * turn) / (gapBetween(before, here) + gapBetween(here, after));
}

/** The same path with evenly spaced nodes. */
export function resample({ nodes, isClosed }: Path): Path {
  const even = resampleLine(isClosed ? [...nodes, nodes[0]] : nodes, NODE_SPACING_METRES);
  return { nodes: isClosed ? even.slice(0, -1) : even, isClosed };
}

/** A loop keeps its first node, which is its start line. */
export function reversed({ nodes, isClosed }: Path): Path {
  return { nodes: nodes.map((_, at) => around(nodes, (isClosed ? 0 : -1) - at)), isClosed };
}

/** Close to a Gaussian blur of a value for each node, with a deviation of about `radius` nodes. */
export function blur(path: Path, values: readonly number[], radius: number): number[] {
  let result = [...values];
  for (let pass = 0; pass < 3; pass++) {
    const source = result;
    let sum = 0;
    for (let index = -radius; index < radius; index++) sum += source[indexOn(path, index)];
    result = source.map((_, index) => {
      const window = sum + source[indexOn(path, index + radius)];
      sum = window - source[indexOn(path, index - radius)];
      return window / (2 * radius + 1);
    });
  }
  return result;
}
