// Chooses where an imported track's start line, boost pads and item boxes go.
import type { TrackFile } from '../format.ts';
import { GRID_METRES } from '../grid.ts';
import { around, curvatureAt, NODE_SPACING_METRES, type Node, stepsApart } from './line.ts';

const GRID_RADIUS_METRES = 60;
const CLEAR_AHEAD_METRES = 12;
const STRAIGHT_RADIUS_METRES = 160;
/** Pads keep clear of a straight's ends, so a boost has run out before the corner. */
const PAD = { afterCornerMetres: 30, beforeCornerMetres: 120, apartMetres: 320 };
/** There is no pad this near to the start line, so that no place on the grid gets a free boost. */
const PAD_FREE_START_METRES = 80;
const BOX_ROWS_APART_METRES = 400;

const nodesIn = (metres: number): number => Math.ceil(metres / NODE_SPACING_METRES);

/**
 * Returns the node nearest to the first that has a straight grid behind it, or else the
 * straightest.
 */
export function chooseStart(loop: readonly Node[]): number {
  const curvatures = loop.map((_, index) => curvatureAt(loop, index));
  const bends = loop.map((_, index) => {
    let worst = 1 / GRID_RADIUS_METRES;
    for (let step = -nodesIn(GRID_METRES); step <= nodesIn(CLEAR_AHEAD_METRES); step++) {
      worst = Math.max(worst, around(curvatures, index + step));
    }
    return worst;
  });
  const goodEnough = 1.1 * bends.reduce((a, b) => Math.min(a, b));
  const stepsTo = (index: number): number => stepsApart(index, 0, loop.length);
  return bends
    .flatMap((bend, index) => (bend <= goodEnough ? index : []))
    .reduce((best, index) => (stepsTo(index) < stepsTo(best) ? index : best));
}

/** Boost pads on the long straights, to the left and the right in turn. */
export function placePads(
  loop: readonly Node[],
  lapMetres: number,
): NonNullable<TrackFile['features']> {
  const isStraight = loop.map((_, index) => curvatureAt(loop, index) < 1 / STRAIGHT_RADIUS_METRES);
  const pads: NonNullable<TrackFile['features']> = [];
  let nextMetres = PAD_FREE_START_METRES;
  for (const [index, node] of loop.entries()) {
    const atMetres = Math.round((lapMetres * index) / loop.length);
    if (atMetres < nextMetres || atMetres > lapMetres - PAD_FREE_START_METRES) continue;
    const last = nodesIn(PAD.beforeCornerMetres);
    let step = -nodesIn(PAD.afterCornerMetres);
    while (step <= last && around(isStraight, index + step)) step++;
    if (step <= last) continue;
    const side = pads.length % 2 === 0 ? 1 : -1;
    pads.push({ kind: 'pad', atMetres, leftMetres: side * Math.round(node.widthMetres / 5) });
    nextMetres = atMetres + PAD.apartMetres;
  }
  return pads;
}

/** Rows of item boxes, evenly round the lap. */
export function placeBoxes(lapMetres: number): NonNullable<TrackFile['features']> {
  const rows = Math.max(1, Math.round(lapMetres / BOX_ROWS_APART_METRES));
  return Array.from({ length: rows }, (_, row) => ({
    kind: 'boxes',
    atMetres: Math.round((lapMetres * (row + 0.3)) / rows),
  }));
}
