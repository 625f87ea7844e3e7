// How a room's race ended, for the lobby to show and for the host to keep.
import { findMode } from '../../game/modes/index.ts';
import {
  type FinishedRace,
  type RacePlace,
  type ResultRow,
  STAND_IN_NAME,
} from '../../game/net/index.ts';
import { type CupStanding, finishSeconds, NO_PLACE } from '../../game/race/index.ts';
import type { HostedRace } from './hosted-race.ts';
import type { RoomMember } from './member.ts';
import type { Entrant, Series } from './series.ts';

type NameOf = (member: RoomMember) => string;

export const entrantName = ({ member, bot }: Entrant, nameOf: NameOf): string =>
  member ? nameOf(member) : bot.name;

export class RaceOutcome {
  readonly #race: HostedRace;
  readonly #entrants: readonly Entrant[];
  readonly #standings: readonly CupStanding[];
  readonly #standIns: readonly number[];

  /** Adds the race to the series' points. */
  constructor(race: HostedRace, series: Series) {
    this.#race = race;
    this.#standIns = race.standIns;
    series.score(
      race.race.karts.map(({ index, progress }) =>
        this.#standIns.includes(index) ? NO_PLACE : progress.place,
      ),
    );
    this.#entrants = series.entrants;
    this.#standings = series.standings;
  }

  /** In a cup these are the standings, with a row for everyone who has raced in it. */
  rows(nameOf: NameOf): ResultRow[] {
    const places = this.#places(nameOf);
    const idOf = (entrant: number): string | null => this.#entrants[entrant].member?.id ?? null;
    if (!this.#race.start.cup)
      return places.map(({ kart, name, isBot, seconds, score }) => ({
        name,
        member: isBot ? null : idOf(kart),
        seconds,
        score,
        points: null,
      }));
    return this.#standings.map(({ entrant, points }) => {
      const place = places.find(({ kart }) => kart === entrant && !this.#standIns.includes(kart));
      const { seconds = null, score = null } = place ?? {};
      return {
        name: entrantName(this.#entrants[entrant], nameOf),
        member: idOf(entrant),
        seconds,
        score,
        points,
      };
    });
  }

  /** Names are kept even if they are hidden just now, since that can be undone. */
  toKeep(): FinishedRace {
    const nameOf: NameOf = ({ name }) => name;
    const { plan, cup } = this.#race.start;
    const places = this.#places(nameOf);
    const racers = places
      .toSorted((first, second) => first.kart - second.kart)
      .map(({ kart, name }) => ({ ...plan.racers[kart], name }));
    const standings = this.#standings.map(({ entrant, points }) => ({
      name: entrantName(this.#entrants[entrant], nameOf),
      isBot: !this.#entrants[entrant].member,
      points,
    }));
    return {
      inputs: { ...this.#race.inputs.read(), plan: { ...plan, racers } },
      results: {
        track: plan.track.name,
        classChoice: { speedClass: plan.speedClass, mirror: plan.mirror },
        scoreLabel: findMode(plan.mode).scoreLabel ?? null,
        places,
        cup: cup && {
          name: cup.name,
          round: cup.earlierPlaces.length + 1,
          rounds: cup.races,
          standings,
        },
      },
    };
  }

  #places(nameOf: NameOf): RacePlace[] {
    const { race, start } = this.#race;
    const hasScore = findMode(start.plan.mode).scoreLabel !== undefined;
    return race.karts
      .toSorted((first, second) => first.progress.place - second.progress.place)
      .map((kart) => {
        const entrant = this.#entrants[kart.index];
        const isStandIn = this.#standIns.includes(kart.index);
        return {
          kart: kart.index,
          name: isStandIn ? STAND_IN_NAME : entrantName(entrant, nameOf),
          isBot: isStandIn || !entrant.member,
          colour: start.plan.racers[kart.index].kart.colour,
          seconds: finishSeconds(kart) ?? null,
          score: hasScore ? kart.progress.score : null,
        };
      });
  }
}
