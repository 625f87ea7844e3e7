// Finds where a path crosses itself, or passes so near to itself that two stretches of road could
// overlap.
import { InputError } from '../../../base/text/index.ts';
import { createPlaceGrid, gapBetween, leftOf, NODE_SPACING_METRES, type Node } from './line.ts';
import { headingAt, indexOn, isEnd, nodeAt, type Path, stepsApart } from './path.ts';
import { IMPORT_LIMITS } from './source.ts';

/** The gap that must be left between the walls of two stretches. */
const WALL_GAP_METRES = 2;
/** Stretches count as close from this far outside the clearance that they need. */
const WATCH_METRES = 3;
/** More passes than this through one cell of the search are a scribble, and slow to search. */
const MAX_PASSES = 16;
/** The nearest node of the other stretch moves by at most this from one node to the next. */
const MAX_SLIP_STEPS = 12;

export interface Contact {
  readonly node: number;
  /** The nearest node of the other stretch. */
  readonly other: number;
  /** How far the node is to the left of that stretch. */
  readonly leftMetres: number;
}

/** A run of nodes that lie near another stretch. Each meeting gives two, one from each stretch. */
export interface CloseApproach {
  readonly contacts: readonly Contact[];
  /** True if the run ends on the opposite side of the other stretch from where it began. */
  readonly isCrossing: boolean;
}

export function clearanceMetres(first: Node, second: Node, vergeMetres: number): number {
  return (first.widthMetres + second.widthMetres) / 2 + 2 * vergeMetres + WALL_GAP_METRES;
}

function tangleError(): InputError {
  return new InputError(
    `the line crosses or passes itself too often (the limit is ${IMPORT_LIMITS.crossings} ` +
      'crossings); check that the points are in driving order, or enlarge it with --scale',
  );
}

function contactsOf(path: Path, vergeMetres: number): Contact[] {
  const widest = path.nodes.reduce((most, node) =>
    node.widthMetres > most.widthMetres ? node : most,
  );
  const cellMetres = clearanceMetres(widest, widest, vergeMetres) + WATCH_METRES;
  const grid = createPlaceGrid(cellMetres);
  for (const [index, node] of path.nodes.entries()) {
    if (grid.add(node, index) * NODE_SPACING_METRES > MAX_PASSES * cellMetres) throw tangleError();
  }
  const contacts: Contact[] = [];
  for (const [node, here] of path.nodes.entries()) {
    for (const cell of grid.cellsNear(here)) {
      for (const other of cell) {
        const gap = gapBetween(here, path.nodes[other]);
        // What lies beyond the end of a stage is not beside it.
        if (gap > cellMetres || isEnd(path, other)) continue;
        const clearance = clearanceMetres(here, path.nodes[other], vergeMetres);
        if (stepsApart(path, node, other) * NODE_SPACING_METRES < clearance) continue;
        const isNearest =
          gap < clearance + WATCH_METRES &&
          gap <= gapBetween(here, nodeAt(path, other - 1)) &&
          gap < gapBetween(here, nodeAt(path, other + 1));
        if (!isNearest) continue;
        const leftMetres = leftOf(here, path.nodes[other], headingAt(path, other));
        contacts.push({ node, other, leftMetres });
      }
    }
  }
  return contacts;
}

/** Returns every place where the path comes near itself. */
export function findCloseApproaches(path: Path, vergeMetres: number): CloseApproach[] {
  const continues = (run: readonly Contact[], next: Contact): boolean => {
    const last = run[run.length - 1];
    return (
      last.node !== next.node &&
      indexOn(path, last.node + 1) === next.node &&
      stepsApart(path, last.other, next.other) <= MAX_SLIP_STEPS
    );
  };
  const runs = new Set<Contact[]>();
  let open: Contact[][] = [];
  for (const contact of contactsOf(path, vergeMetres)) {
    open = open.filter((run) => run[run.length - 1].node >= contact.node - 1);
    const run = open.find((candidate) => continues(candidate, contact)) ?? [];
    if (run.push(contact) > 1) continue;
    open.push(run);
    runs.add(run);
  }
  for (const head of [...runs].filter((run) => run[0].node === 0)) {
    const tail = open.find((run) => run !== head && runs.has(run) && continues(run, head[0]));
    if (!tail) continue;
    for (const contact of head) tail.push(contact);
    runs.delete(head);
  }
  const approaches = [...runs].map((contacts) => {
    const [entry, exit] = [contacts[0].leftMetres, contacts[contacts.length - 1].leftMetres];
    const isClear = Math.min(Math.abs(entry), Math.abs(exit)) > NODE_SPACING_METRES;
    return { contacts, isCrossing: entry * exit < 0 && isClear };
  });
  const crossings = approaches.filter((approach) => approach.isCrossing).length / 2;
  if (crossings > IMPORT_LIMITS.crossings) throw tangleError();
  return approaches;
}
