// Chooses where an imported track's start line, boost pads and item boxes go.
import type { TrackFile } from '../format.ts';
import { GRID_METRES, STAGE_END_METRES } from '../grid.ts';
import { around, NODE_SPACING_METRES } from './line.ts';
import { curvatureAt, indexOn, type Path, pathMetres, stepCount, stepsApart } from './path.ts';

const GRID_RADIUS_METRES = 60;
const CLEAR_AHEAD_METRES = 12;
const STRAIGHT_RADIUS_METRES = 160;
/** Pads keep clear of a straight's ends, so a boost has run out before the corner. */
const PAD = { afterCornerMetres: 30, beforeCornerMetres: 120, apartMetres: 320 };
/** There is no pad this near to the start line, so that no place on the grid gets a free boost. */
const PAD_FREE_START_METRES = 80;
const BOX_ROWS_APART_METRES = 400;

const nodesIn = (metres: number): number => Math.ceil(metres / NODE_SPACING_METRES);
/** How much road lies behind the start line, and beyond the finish. */
const endMetresOf = ({ isClosed }: Path): number => (isClosed ? 0 : STAGE_END_METRES);

/**
 * Returns the node of a loop nearest to the first that has a straight grid behind it, or else the
 * straightest.
 */
export function chooseStart(path: Path): number {
  const curvatures = path.nodes.map((_, index) => curvatureAt(path, index));
  const bends = path.nodes.map((_, index) => {
    let worst = 1 / GRID_RADIUS_METRES;
    for (let step = -nodesIn(GRID_METRES); step <= nodesIn(CLEAR_AHEAD_METRES); step++) {
      worst = Math.max(worst, around(curvatures, index + step));
    }
    return worst;
  });
  const goodEnough = 1.1 * bends.reduce((a, b) => Math.min(a, b));
  const stepsTo = (index: number): number => stepsApart(path, index, 0);
  return bends
    .flatMap((bend, index) => (bend <= goodEnough ? index : []))
    .reduce((best, index) => (stepsTo(index) < stepsTo(best) ? index : best));
}

/** Boost pads on the long straights, to the left and the right in turn. */
export function placePads(path: Path): NonNullable<TrackFile['features']> {
  const isStraight = path.nodes.map(
    (_, index) => curvatureAt(path, index) < 1 / STRAIGHT_RADIUS_METRES,
  );
  const pads: NonNullable<TrackFile['features']> = [];
  const lapMetres = pathMetres(path);
  const freeMetres = PAD_FREE_START_METRES + endMetresOf(path);
  let nextMetres = freeMetres;
  for (const [index, node] of path.nodes.entries()) {
    const atMetres = Math.round((lapMetres * index) / stepCount(path));
    if (atMetres < nextMetres || atMetres > lapMetres - freeMetres) continue;
    const last = nodesIn(PAD.beforeCornerMetres);
    let step = -nodesIn(PAD.afterCornerMetres);
    while (step <= last && isStraight[indexOn(path, index + step)]) step++;
    if (step <= last) continue;
    const side = pads.length % 2 === 0 ? 1 : -1;
    pads.push({ kind: 'pad', atMetres, leftMetres: side * Math.round(node.widthMetres / 5) });
    nextMetres = atMetres + PAD.apartMetres;
  }
  return pads;
}

/** Rows of item boxes, evenly from the start line to the finish. */
export function placeBoxes(path: Path): NonNullable<TrackFile['features']> {
  const lapMetres = pathMetres(path) - 2 * endMetresOf(path);
  const rows = Math.max(1, Math.round(lapMetres / BOX_ROWS_APART_METRES));
  return Array.from({ length: rows }, (_, row) => ({
    kind: 'boxes',
    atMetres: endMetresOf(path) + Math.round((lapMetres * (row + 0.3)) / rows),
  }));
}
