import type { RacePlan } from '../content/index.ts';
import type { RaceStart } from '../net/index.ts';
import { type CupStanding, cupStandings, type Race } from '../race/index.ts';
import type { LiveRace } from './local-race.ts';
import { PODIUM_PLACES } from './podium.ts';

/** One race that a player is in, alone or online. */
export interface ActiveRace {
  readonly plan: RacePlan;
  readonly live: LiveRace;
  /** The index of the player's kart. A spectator has none. */
  readonly kart: number | undefined;
  /** The karts of the other players on a split screen. */
  readonly otherPlayers?: readonly number[];
  readonly cup: RaceStart['cup'];
  readonly hasIntro: boolean;
}

export const placesIn = (race: Race): number[] => race.karts.map((kart) => kart.progress.place);

/**
 * Returns the standings as they would be if the race ended now. A single race counts as a cup of
 * one.
 */
export function cupStandingsOf({ live, cup }: ActiveRace): CupStanding[] {
  return cupStandings([...(cup?.earlierPlaces ?? []), placesIn(live.confirmed)]);
}

/**
 * A podium follows a single race or the last race of a cup, if there are enough karts to fill it.
 */
export function hasPodium({ live, cup }: ActiveRace): boolean {
  const isLast = !cup || cup.earlierPlaces.length + 1 === cup.races;
  return isLast && live.race.karts.length >= PODIUM_PLACES;
}

/** Lists every kart, best first. Returns nothing while the first three can still change. */
export function podiumOrder(activeRace: ActiveRace): number[] | undefined {
  const { live, cup } = activeRace;
  const finished = live.confirmed.karts.filter(({ progress }) => progress.finished);
  const isSettled = live.isOver || (!cup && finished.length >= PODIUM_PLACES);
  return isSettled ? cupStandingsOf(activeRace).map(({ entrant }) => entrant) : undefined;
}
