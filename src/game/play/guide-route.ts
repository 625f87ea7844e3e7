import { distance, mix, type ReadonlyVector, subtract, vector } from '../../base/math/index.ts';
import type { Route } from '../track/index.ts';
import { type Station, uprightFrame } from '../world/index.ts';

const SPACING_METRES = 2;
/** A station faces along this many others on each side, which rounds the corners. */
const HEADING_STATIONS = 2;

/** Evenly spaced places along some corners, from the first to the last. */
function placesAlong(corners: readonly ReadonlyVector[]): {
  places: ReadonlyVector[];
  lengthMetres: number;
} {
  const reached = [0];
  for (let at = 1; at < corners.length; at++)
    reached.push(reached[at - 1] + distance(corners[at - 1], corners[at]));
  const lengthMetres = Math.max(SPACING_METRES, reached[corners.length - 1]);
  const spans = Math.ceil(lengthMetres / SPACING_METRES);
  let from = 0;
  const places = Array.from({ length: spans + 1 }, (_, index) => {
    const metres = (lengthMetres * index) / spans;
    while (from < corners.length - 2 && reached[from + 1] < metres) from++;
    const share = (metres - reached[from]) / (reached[from + 1] - reached[from] || 1);
    return mix(vector(), corners[from], corners[from + 1], share);
  });
  return { places, lengthMetres };
}

/**
 * An upright line through two or more corners, in the form of a road that is never drawn or driven.
 * It lets whatever is arranged along a road, such as scenery and cameras, be arranged in an arena.
 */
export function guideRoute(
  corners: readonly ReadonlyVector[],
  { index, closed, halfWidthMetres }: Pick<Route, 'index' | 'closed'> & { halfWidthMetres: number },
): Route {
  const { places, lengthMetres } = placesAlong(closed ? [...corners, corners[0]] : corners);
  const last = places.length - 1;
  const spacingMetres = lengthMetres / last;
  const stations = places.map((position, at): Station => {
    const [behind, ahead] = [
      Math.max(0, at - HEADING_STATIONS),
      Math.min(last, at + HEADING_STATIONS),
    ];
    const side = { edge: 'wall', vergeMetres: 0 } as const;
    return {
      ...uprightFrame({ position, forward: subtract(vector(), places[ahead], places[behind]) }),
      route: index,
      index: at,
      metres: at * spacingMetres,
      lapMetres: at * spacingMetres,
      halfWidthMetres,
      bend: 0,
      leftSide: side,
      rightSide: side,
      surface: 'road',
      solid: true,
      flight: false,
      gravity: undefined,
      section: undefined,
    };
  });
  return {
    index,
    name: undefined,
    closed,
    lengthMetres,
    spacingMetres,
    stations,
    lapFromMetres: 0,
    lapToMetres: lengthMetres,
    vergeSurface: 'road',
    features: [],
    obstacles: [],
    pointMetres: [],
  };
}
