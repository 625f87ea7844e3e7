import {
  cloneRace,
  type KartInput,
  type Race,
  type RaceEvent,
  TICK_SECONDS,
  TICKS_PER_SECOND,
} from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { LocalRace } from './local-race.ts';

/** A replay can begin at least this long ago. */
const CHECKPOINT_TICKS = 5 * TICKS_PER_SECOND;

/** The last few seconds of a race, as a copy of it and the player's inputs since. */
export class Rewind {
  readonly #track: Track;
  readonly #player: number;
  #older: Race;
  #newer: Race;
  #inputs: (KartInput | undefined)[] = [];
  #replay: LocalRace | undefined;

  constructor({ race, track }: LocalRace, player: number) {
    this.#track = track;
    this.#player = player;
    this.#older = this.#newer = cloneRace(race);
  }

  /** Before each tick. It stops at the finish, from where a bot drives. */
  note(race: Race, input: KartInput | undefined): void {
    if (race.karts[this.#player].progress.finished) return;
    if (race.tick - this.#newer.tick >= CHECKPOINT_TICKS) {
      this.#inputs = this.#inputs.slice(this.#newer.tick - this.#older.tick);
      [this.#older, this.#newer] = [this.#newer, cloneRace(race)];
    }
    this.#inputs[race.tick - this.#older.tick] = input && { ...input };
  }

  /** The race as it was at a tick, which need not be whole, and the events since the last call. */
  at(ticks: number): { local: LocalRace; events: RaceEvent[] } {
    const isFresh = !this.#replay || ticks < this.#replay.shownTicks - 1;
    if (isFresh) this.#replay = new LocalRace(cloneRace(this.#older), this.#track);
    const local = this.#replay as LocalRace;
    const events = local.advance(
      Math.max(0, ticks - local.shownTicks) * TICK_SECONDS,
      this.#player,
      () => this.#inputs[local.race.tick - this.#older.tick],
    );
    return { local, events: isFresh ? [] : events };
  }
}
