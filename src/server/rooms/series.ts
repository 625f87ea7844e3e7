// The entrants and the points of a series, which is one race or all the races of a cup.
import { type Content, type Cup, drawRivals, type Racer } from '../../game/content/index.ts';
import type { LobbyState, RaceStart } from '../../game/net/index.ts';
import { type CupStanding, cupStandings, MAX_KARTS, NO_PLACE } from '../../game/race/index.ts';
import type { RoomMember } from './member.ts';

/** A member or a bot. Neither ever takes over another's places. */
export type Entrant = (
  | { readonly member: RoomMember; readonly bot?: undefined }
  | { readonly member?: undefined; readonly bot: Racer }
) & {
  /** The entrant's place in each race so far. */
  readonly places: number[];
};

export class Series {
  readonly mode: string;
  readonly cup: Cup | undefined;
  /** The latest race's entrants in grid order, and then those who were only in earlier races. */
  entrants: readonly Entrant[] = [];
  racesDone = 0;
  /** The bots that have not been needed yet. */
  readonly #spareBots: Racer[];

  constructor(content: Content, mode: string, cup: Cup | undefined, seed: number) {
    this.mode = mode;
    this.cup = cup;
    this.#spareBots = drawRivals(content, MAX_KARTS, seed);
  }

  get isOver(): boolean {
    return this.racesDone >= (this.cup?.tracks.length ?? 1);
  }

  /** The entrants by their index, best first. */
  get standings(): CupStanding[] {
    return cupStandings(this.#placesByRace());
  }

  /** Returns the next race's grid. If it needs fewer bots than before, those with the fewest points sit out. */
  lineUp(drivers: readonly RoomMember[], botCount: number): Entrant[] {
    const earlier = this.entrants;
    const missed = (): number[] => Array(this.racesDone).fill(NO_PLACE);
    const bestBots = this.standings
      .map(({ entrant }) => earlier[entrant])
      .filter(({ bot }) => bot)
      .slice(0, botCount);
    const grid = earlier.filter((entrant) => bestBots.includes(entrant));
    for (const bot of this.#spareBots.splice(0, botCount - grid.length))
      grid.push({ bot, places: missed() });
    for (const member of drivers)
      grid.push(
        earlier.find((entrant) => entrant.member === member) ?? { member, places: missed() },
      );
    this.entrants = [...grid, ...earlier.filter((entrant) => !grid.includes(entrant))];
    return grid;
  }

  /** Takes the place that each kart has earned for its entrant. */
  score(places: readonly number[]): void {
    for (const [index, entrant] of this.entrants.entries())
      entrant.places.push(places[index] ?? NO_PLACE);
    this.racesDone++;
  }

  cupForLobby(): LobbyState['cup'] {
    const { cup, racesDone } = this;
    return cup ? { name: cup.name, racesDone, races: cup.tracks.length } : null;
  }

  cupForRace(): RaceStart['cup'] {
    const { cup } = this;
    if (!cup) return null;
    return { name: cup.name, races: cup.tracks.length, earlierPlaces: this.#placesByRace() };
  }

  #placesByRace(): number[][] {
    return Array.from({ length: this.racesDone }, (_, race) =>
      this.entrants.map(({ places }) => places[race]),
    );
  }
}
