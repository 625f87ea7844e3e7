// Finds the places on a track's main road that make good pictures, from its shape alone.
import { distance, dot, sumOf, wrapSigned } from '../../base/math/index.ts';
import type { Route } from '../../game/track/index.ts';
import { isGap, type Station, stationAt } from '../../game/world/index.ts';

const STEP_METRES = 4;
/** A set piece is looked for in stretches that reach this far each way. */
export const SET_PIECE_METRES = 70;
/** Karts need plain road this far each way, for their run-up and for the camera. */
const STAGE_METRES = 28;

/** The stations within a distance of a place, in order. */
export function stretchAround(road: Route, metres: number, reachMetres: number): Station[] {
  const steps = Math.round(reachMetres / STEP_METRES);
  return Array.from({ length: steps * 2 + 1 }, (_, step) =>
    stationAt(road, metres + (step - steps) * STEP_METRES),
  );
}

/** How fast the road turns to the left, in radians per metre. */
export function turnAt(road: Route, { metres, left }: Station): number {
  return dot(stationAt(road, metres + STEP_METRES).forward, left) / STEP_METRES;
}

export interface Place {
  readonly metres: number;
  readonly worth: number;
}

/** Places all round the road, best first by the mean worth of the stretch around each. */
function rankPlaces(
  road: Route,
  reachMetres: number,
  worthOf: (station: Station) => number,
): Place[] {
  // On a stage, the whole stretch must lie between the ends of the road.
  const halfMetres = Math.max(0, road.lengthMetres / 2 - (road.closed ? 0 : reachMetres));
  const places = stretchAround(road, road.lengthMetres / 2, halfMetres).map(({ metres }) => {
    const stretch = stretchAround(road, metres, reachMetres);
    // The middle of a stretch counts most, so that what is found lies there.
    const weightAt = (step: number): number => 1.5 - Math.abs((2 * step) / stretch.length - 1);
    const sum = sumOf(stretch, (station, step) => worthOf(station) * weightAt(step));
    return { metres, worth: sum / stretch.length };
  });
  return places.sort((first, second) => second.worth - first.worth);
}

/** A loop or a wall comes first, then a jump or a pipe, and then a hilly bend. None overlap. */
export function findSetPieces(road: Route, count: number): Place[] {
  const ranked = rankPlaces(road, SET_PIECE_METRES, (station) => {
    const { up, forward, bend, solid, metres } = station;
    const next = stationAt(road, metres + STEP_METRES);
    // There is nothing to see along a gap or a flight, so a jump counts at its ends.
    if (isGap(station) !== isGap(next)) return 12;
    if (!solid) return 0;
    return (
      Math.min(1, 1 - Math.abs(up.y)) * 2 +
      Math.abs(forward.y) * 2 +
      Math.min(2, (distance(up, next.up) / STEP_METRES) * 40) +
      Math.min(1.5, Math.abs(bend) * 25) +
      Math.min(0.6, Math.abs(turnAt(road, station)) * 20)
    );
  });
  const chosen: Place[] = [];
  for (const place of ranked) {
    const isApart = ({ metres }: Place): boolean => {
      const apart = metres - place.metres;
      return (
        Math.abs(road.closed ? wrapSigned(apart, road.lengthMetres) : apart) > SET_PIECE_METRES
      );
    };
    if (chosen.length < count && chosen.every(isApart)) chosen.push(place);
  }
  return chosen;
}

/** The best place by `worth` where the road is whole, level and wide, or as near that as there is. */
export function findStage(road: Route, worth: (station: Station) => number): number {
  const [best] = rankPlaces(road, STAGE_METRES, (station) => {
    const { solid, surface, up, bend, halfWidthMetres } = station;
    const isPlain = solid && surface === 'road' && Math.abs(bend) < 0.005 && halfWidthMetres > 6;
    return Math.min(1, worth(station)) - (isPlain ? 0 : 20) - (1 - up.y) * 15;
  });
  return best.metres;
}
