import type { Color } from 'three';
import { lerp } from '../../../base/math/index.ts';
import type { Route } from '../../../game/track/index.ts';
import { createFrame, frameAt, stationAt } from '../../../game/world/index.ts';
import type { Shape } from '../render/shape.ts';
import { roadPoint } from './place.ts';

const LIFT_METRES = 0.02;
/** Paint is laid in pieces no wider than this, so that it follows a road that curls. */
const PIECE_METRES = 0.8;
/** One repeat of the map that wears paint away. */
const WEAR_METRES = { across: 3, along: 6 };

const frame = createFrame();

export type Span = readonly [number, number];
type Place = readonly [metres: number, leftMetres: number, upMetres?: number];

export function paintQuad(
  shape: Shape,
  route: Route,
  colour: Color,
  places: readonly Place[],
): void {
  const [a, b, c, d] = places.map(([metres, left, up = 0]) =>
    roadPoint(route, metres, left, LIFT_METRES + up),
  );
  const mapped = places.flatMap(([metres, left]) => [
    left / WEAR_METRES.across,
    metres / WEAR_METRES.along,
  ]);
  shape.quad([a, b, c, d], frameAt(frame, route, places[0][0], places[0][1]).up, colour, mapped);
}

/**
 * Paints between two distances along a road; `across` is at the first, `farAcross` the second.
 * `rise` lifts its two sides.
 */
export function paint(
  shape: Shape,
  route: Route,
  colour: Color,
  [near, far]: Span,
  across: Span,
  farAcross = across,
  rise: Span = [0, 0],
): void {
  paintQuad(shape, route, colour, [
    [near, across[0], rise[0]],
    [near, across[1], rise[1]],
    [far, farAcross[1], rise[1]],
    [far, farAcross[0], rise[0]],
  ]);
}

/** Paints from one edge of the road to the other. */
export function paintAcross(
  shape: Shape,
  route: Route,
  colour: Color,
  stretch: Span,
  insetMetres = 0,
): void {
  const half = stationAt(route, stretch[0]).halfWidthMetres - insetMetres;
  const pieces = Math.ceil((half * 2) / PIECE_METRES);
  const edge = (piece: number): number => lerp(-half, half, piece / pieces);
  for (let piece = 0; piece < pieces; piece++) {
    paint(shape, route, colour, stretch, [edge(piece), edge(piece + 1)]);
  }
}
