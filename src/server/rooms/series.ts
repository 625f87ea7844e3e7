// The entrants and the points of a series, which is one race or all the races of a cup.
import {
  type Content,
  type Cup,
  drawRivals,
  type Racer,
  racerOf,
} from '../../game/content/index.ts';
import { findMode } from '../../game/modes/index.ts';
import type { LobbyState, RaceStart, ResultRow } from '../../game/net/index.ts';
import { cupStandings, finishSeconds, MAX_KARTS, type Race } from '../../game/race/index.ts';
import type { RoomMember } from './members.ts';

export interface Entry {
  racer: Racer;
  /** The member who drives this kart. A bot's kart has none. */
  guest: RoomMember | undefined;
  /** The entry's place in each race so far. */
  readonly places: number[];
}

function racerFor(content: Content, { profile: { name, kart, driver, voice } }: RoomMember): Racer {
  return { ...racerOf(content, kart, driver), name, voice };
}

export class Series {
  readonly mode: string;
  readonly cup: Cup | undefined;
  /** The entries, in grid order. */
  readonly entries: Entry[];
  racesDone = 0;
  readonly #content: Content;

  constructor(
    content: Content,
    mode: string,
    cup: Cup | undefined,
    botCount: number,
    seed: number,
  ) {
    this.#content = content;
    this.mode = mode;
    this.cup = cup;
    this.entries = drawRivals(content, botCount, seed).map((racer) => ({
      racer,
      guest: undefined,
      places: [],
    }));
  }

  get isOver(): boolean {
    return this.racesDone >= (this.cup?.tracks.length ?? 1);
  }

  /**
   * Gives karts to as many of `players` as fit. A bot takes over from anyone who is no longer in
   * `members`.
   */
  lineUp(players: readonly RoomMember[], members: readonly RoomMember[]): void {
    const { entries } = this;
    for (const entry of entries) {
      if (entry.guest && !members.includes(entry.guest)) entry.guest = undefined;
    }
    for (const guest of players) {
      if (!entries.some((entry) => entry.guest === guest)) this.#seat(guest);
    }
    for (const entry of entries) {
      if (entry.guest) entry.racer = racerFor(this.#content, entry.guest);
    }
    entries.sort((first, second) => Number(!!first.guest) - Number(!!second.guest));
  }

  score({ karts }: Race): ResultRow[] {
    for (const [kart, { places }] of this.entries.entries())
      places.push(karts[kart].progress.place);
    this.racesDone++;
    return cupStandings(this.#placesByRace()).map(({ entrant, points }) => ({
      name: this.entries[entrant].racer.name,
      member: this.entries[entrant].guest?.id ?? null,
      seconds: finishSeconds(karts[entrant]) ?? null,
      score: findMode(this.mode).scoreLabel ? karts[entrant].progress.score : null,
      points: this.cup ? points : null,
    }));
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
      this.entries.map(({ places }) => places[race]),
    );
  }

  /** In a cup under way, a newcomer takes over the bot with the fewest points, or else comes last. */
  #seat(guest: RoomMember): void {
    const { entries } = this;
    const bot = cupStandings(this.#placesByRace()).findLast(
      ({ entrant }) => !entries[entrant].guest,
    );
    if (bot) entries[bot.entrant].guest = guest;
    else if (entries.length < MAX_KARTS) {
      const places = Array.from({ length: this.racesDone }, () => entries.length + 1);
      entries.push({ racer: racerFor(this.#content, guest), guest, places });
    }
  }
}
