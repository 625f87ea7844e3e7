// What a host keeps of an online race. docs/online.md describes the routes.
import type { ClassChoice, RacePlan } from '../content/index.ts';

interface Entrant {
  readonly name: string;
  readonly isBot: boolean;
}

export interface RacePlace extends Entrant {
  /** The kart's index in the replay. */
  readonly kart: number;
  readonly colour: string;
  /** The race time, or null for a kart that had not finished when the race ended. */
  readonly seconds: number | null;
  /** The score, or null in a mode that gives none. */
  readonly score: number | null;
}

/** The answer to `GET /api/races/ID`. */
export interface RaceResults {
  /** The name of the track. */
  readonly track: string;
  /** A race that was kept before there were classes has none. */
  readonly classChoice?: ClassChoice;
  /** What the mode calls its score, if it has one. */
  readonly scoreLabel: string | null;
  /** Every kart, best first. */
  readonly places: readonly RacePlace[];
  readonly cup: {
    readonly name: string;
    readonly round: number;
    readonly rounds: number;
    /** The standings after this race, best first. */
    readonly standings: readonly (Entrant & { readonly points: number })[];
  } | null;
  /** When the race ended, and when the host deletes it, in ISO 8601. */
  readonly date: string;
  readonly expires: string;
  readonly hasReplay: boolean;
}

/** What a room hands over to be kept. */
export interface FinishedRace {
  readonly results: Omit<RaceResults, 'date' | 'expires' | 'hasReplay'>;
  /** All that is needed to run the race again. */
  readonly inputs: {
    readonly plan: RacePlan;
    readonly ticks: number;
    readonly inputs: readonly ArrayLike<number>[];
    readonly entropy: ReadonlyMap<number, number>;
  };
}

export interface KeptRace {
  readonly id: string;
  /** How long the host keeps it. */
  readonly days: number;
}
