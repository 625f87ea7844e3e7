/** It stands for the place of an entrant who did not drive in a race. */
export const NO_PLACE = 0;
/** The points for no place, and then for each from first to twelfth. */
const POINTS = [0, 15, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];

export interface CupStanding {
  readonly entrant: number;
  readonly points: number;
  /** The points that the latest race added. */
  readonly gained: number;
}

/**
 * Ranks a cup's entrants, given each one's place in each race so far. A tie goes to whoever did
 * better in the latest race.
 */
export function cupStandings(placesByRace: readonly (readonly number[])[]): CupStanding[] {
  const standings = (placesByRace.at(-1) ?? []).map((place, entrant) => ({
    entrant,
    points: placesByRace.reduce((sum, places) => sum + POINTS[places[entrant]], 0),
    gained: POINTS[place],
  }));
  return standings.sort(
    (first, second) => second.points - first.points || second.gained - first.gained,
  );
}
