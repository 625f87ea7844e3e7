import { clamp, wrap } from '../../../base/math/index.ts';
import type { Route } from '../../../game/track/index.ts';
import { turnAt } from './place.ts';

/** A corner of this radius takes the line all the way to the inside. */
const TIGHT_METRES = 75;
const CLEAR_OF_EDGE_METRES = 3.5;
const BLUR_STATIONS = { corner: 8, approach: 30 };

export interface LinePoint {
  readonly leftMetres: number;
  /** It runs from 0 on a straight to 1 in a tight corner. */
  readonly cornering: number;
}

function blurred(values: readonly number[], reach: number, closed: boolean): number[] {
  const last = values.length - 1;
  return values.map((_, index) => {
    let sum = 0;
    for (let step = -reach; step <= reach; step++) {
      const at = closed ? wrap(index + step, last) : clamp(index + step, 0, last);
      sum += values[at] * (reach + 1 - Math.abs(step));
    }
    return sum / (reach + 1) ** 2;
  });
}

/**
 * Returns where rubber lies at each station: wide before a corner, tight at its apex, wide after.
 */
export function racingLine(route: Route): LinePoint[] {
  const turns = route.stations.map(({ metres }) => turnAt(route, metres) * TIGHT_METRES);
  const corners = blurred(turns, BLUR_STATIONS.corner, route.closed);
  const approaches = blurred(turns, BLUR_STATIONS.approach, route.closed);
  return route.stations.map(({ halfWidthMetres, index }) => ({
    leftMetres:
      Math.tanh(corners[index] * 2 - approaches[index] * 1.6) *
      Math.max(0, halfWidthMetres - CLEAR_OF_EDGE_METRES),
    cornering: Math.min(1, Math.abs(approaches[index]) * 1.5),
  }));
}
