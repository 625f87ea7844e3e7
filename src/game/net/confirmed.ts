import { copyRace, type Race, type RaceEvent, stepTick, type Tick } from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { hashNumberOf, type Snapshot } from './authority.ts';
import { createSettledTick, decodeTicks, type SettledTick } from './wire.ts';

/** A request for a snapshot may be refused or lost, so it is repeated after this many messages. */
const ASK_AGAIN_MESSAGES = 60;

export interface ConfirmedRaceListener {
  askForSnapshot(): void;
  beforeTick(race: Race, tick: Tick): void;
  afterTick(events: readonly RaceEvent[]): void;
}

/**
 * A client's copy of the race as the server has settled it. It is rebuilt from the server's inputs,
 * and checked against the server's hashes.
 */
export class ConfirmedRace {
  readonly race: Race;
  /** The latest tick's inputs, and whether it was the last. */
  readonly latest: SettledTick;
  desyncs = 0;
  readonly #track: Track;
  readonly #listener: ConfirmedRaceListener;
  /** How many messages have come since a snapshot was asked for, while one is awaited. */
  #messagesWaited: number | undefined;
  #hasGap = false;

  constructor(race: Race, track: Track, listener: ConfirmedRaceListener) {
    this.race = race;
    this.latest = createSettledTick(race.karts.length);
    this.#track = track;
    this.#listener = listener;
  }

  receive(bytes: Uint8Array): void {
    const { race, latest } = this;
    let isOutOfSync = this.#messagesWaited !== undefined;
    for (const tick of this.#hasGap ? [] : decodeTicks(bytes, latest, race.tick)) {
      this.#hasGap = tick !== race.tick;
      if (this.#hasGap) break;
      this.#listener.beforeTick(race, latest);
      this.#listener.afterTick(stepTick(race, latest, this.#track));
      if (isOutOfSync || latest.hash === undefined || latest.hash === hashNumberOf(race)) continue;
      this.desyncs++;
      isOutOfSync = true;
    }
    if (!isOutOfSync && !this.#hasGap) return;
    this.#messagesWaited = (this.#messagesWaited ?? -1) + 1;
    if (this.#messagesWaited % ASK_AGAIN_MESSAGES === 0) this.#listener.askForSnapshot();
  }

  restore({ race, inputs, isOver }: Snapshot): void {
    copyRace(this.race, race);
    this.latest.inputs.set(inputs);
    this.latest.isLast = isOver;
    this.#messagesWaited = undefined;
    this.#hasGap = false;
  }
}
