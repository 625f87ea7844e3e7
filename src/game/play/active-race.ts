import type { RacePlan, Racer } from '../content/index.ts';
import { type RaceEntrants, type RaceStart, STAND_IN_NAME } from '../net/index.ts';
import { type CupStanding, cupStandings, NO_PLACE, type Race } from '../race/index.ts';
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
  /** Online, people leave and come back during a race. */
  entrants?(): RaceEntrants | undefined;
}

export const placesIn = (race: Race): number[] => race.karts.map((kart) => kart.progress.place);

/** The plan's racers, under the names of whoever is driving now. */
export function racersOf({ plan, entrants }: ActiveRace): readonly Racer[] {
  const now = entrants?.();
  if (!now) return plan.racers;
  return plan.racers.map((racer, kart) => ({
    ...racer,
    name: now.standIns.includes(kart) ? STAND_IN_NAME : now.names[kart],
  }));
}

/**
 * Returns the standings as they would be if the race ended now. A single race counts as a cup of
 * one. An entrant whose index is past the karts' is sitting this race out.
 */
export function cupStandingsOf({ live, cup, entrants }: ActiveRace): CupStanding[] {
  const places = placesIn(live.confirmed);
  if (!cup) return cupStandings([places]);
  const standIns = entrants?.()?.standIns ?? [];
  const earned = (cup.earlierPlaces[0] ?? places).map((_, entrant) =>
    standIns.includes(entrant) ? NO_PLACE : (places[entrant] ?? NO_PLACE),
  );
  return cupStandings([...cup.earlierPlaces, earned]);
}

/** A podium follows a single race or the last race of a cup, if the first three have karts in it. */
export function hasPodium(activeRace: ActiveRace): boolean {
  const { live, cup } = activeRace;
  if (cup && cup.earlierPlaces.length + 1 < cup.races) return false;
  const best = cupStandingsOf(activeRace).slice(0, PODIUM_PLACES);
  return best.filter(({ entrant }) => entrant < live.race.karts.length).length === PODIUM_PLACES;
}

/** Lists every kart, best first. Returns nothing while the first three can still change. */
export function podiumOrder(activeRace: ActiveRace): number[] | undefined {
  const { live, cup } = activeRace;
  const { karts } = live.confirmed;
  const finished = karts.filter(({ progress }) => progress.finished);
  const isSettled = live.isOver || (!cup && finished.length >= PODIUM_PLACES);
  if (!isSettled) return undefined;
  return cupStandingsOf(activeRace).flatMap(({ entrant }) =>
    entrant < karts.length ? entrant : [],
  );
}
