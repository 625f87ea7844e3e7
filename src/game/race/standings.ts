// How the karts stand, in terms that need no knowledge of the mode.
import { modeOf } from '../modes/index.ts';
import {
  finishSeconds,
  type Kart,
  type KartStatus,
  lapSeconds,
  type Race,
} from '../simulation/index.ts';
import type { Track } from '../track/index.ts';

export interface Standing extends KartStatus {
  readonly kart: number;
  /** 1 for the leader. */
  readonly place: number;
  /** The kart's race time, once it has finished. */
  readonly seconds: number | undefined;
  readonly score: number;
  /** The time of each lap that the kart has done, in a mode that has laps. */
  readonly splitSeconds: readonly number[];
}

export function standingOf(race: Race, kart: Kart, track: Track): Standing {
  return {
    ...modeOf(race).statusOf(race, kart, track),
    kart: kart.index,
    place: kart.progress.place,
    seconds: finishSeconds(kart),
    score: kart.progress.score,
    splitSeconds: lapSeconds(kart),
  };
}

/** Returns every kart's standing, with the leader first. */
export function standingsOf(race: Race, track: Track): Standing[] {
  return race.karts
    .map((kart) => standingOf(race, kart, track))
    .sort((first, second) => first.place - second.place);
}
