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
  member: RoomMember | undefined;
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
      member: undefined,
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
      if (entry.member && !members.includes(entry.member)) entry.member = undefined;
    }
    for (const member of players) {
      if (!entries.some((entry) => entry.member === member)) this.#seat(member);
    }
    for (const entry of entries) {
      if (entry.member) entry.racer = racerFor(this.#content, entry.member);
    }
    entries.sort((first, second) => Number(!!first.member) - Number(!!second.member));
  }

  score({ karts }: Race): ResultRow[] {
    for (const [kart, { places }] of this.entries.entries())
      places.push(karts[kart].progress.place);
    this.racesDone++;
    return cupStandings(this.#placesByRace()).map(({ entrant, points }) => ({
      name: this.entries[entrant].racer.name,
      member: this.entries[entrant].member?.id ?? null,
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
  #seat(member: RoomMember): void {
    const { entries } = this;
    const bot = cupStandings(this.#placesByRace()).findLast(
      ({ entrant }) => !entries[entrant].member,
    );
    if (bot) entries[bot.entrant].member = member;
    else if (entries.length < MAX_KARTS) {
      const places = Array.from({ length: this.racesDone }, () => entries.length + 1);
      entries.push({ racer: racerFor(this.#content, member), member, places });
    }
  }
}
