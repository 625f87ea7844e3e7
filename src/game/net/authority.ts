import { hashRace, type Race, stepTick, TICKS_PER_SECOND, type Tick } from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { InputQueue } from './input-queue.ts';
import { createSettledTick, encodeReport, type SettledTick, TickWriter } from './wire.ts';

const HASH_EVERY_TICKS = TICKS_PER_SECOND;
const REPORT_EVERY_TICKS = TICKS_PER_SECOND / 4;

/** The whole race as plain JSON, for a client that has joined late or has got out of sync. */
export interface Snapshot {
  readonly race: Race;
  /**
   * The inputs of the previous tick. The client needs them because a message holds only changes.
   */
  readonly inputs: readonly number[];
  readonly isOver: boolean;
}

/** What an `Authority` needs from its room: ways to send to clients, and secret random numbers. */
export interface AuthorityHooks {
  toAll(bytes: Uint8Array): void;
  toDriver(kart: number, bytes: Uint8Array): void;
  /** Returns 32 bits that no client can foresee. It is called every tick, so it must be quick. */
  drawEntropy(): number;
}

export const hashNumberOf = (race: Race): number => Number.parseInt(hashRace(race), 16);

/**
 * The server's copy of the race. It never waits for a client and never rewinds: it settles each
 * tick with the inputs that have arrived.
 */
export class Authority {
  readonly race: Race;
  readonly #track: Track;
  readonly #hooks: AuthorityHooks;
  readonly #queues: readonly InputQueue[];
  readonly #settled: SettledTick;
  readonly #writer = new TickWriter();

  constructor(race: Race, track: Track, hooks: AuthorityHooks) {
    this.race = race;
    this.#track = track;
    this.#hooks = hooks;
    this.#queues = race.karts.map(() => new InputQueue());
    this.#settled = createSettledTick(race.karts.length);
  }

  /** Takes a message of inputs from this kart's player. Throws an InputError if it is malformed. */
  receive(kart: number, bytes: Uint8Array): void {
    this.#queues[kart].receive(bytes, this.race.tick);
  }

  /**
   * Lets a bot drive at once, because the kart's player has gone. Their next input takes the kart
   * back.
   */
  vacate(kart: number): void {
    this.#queues[kart].vacate();
  }

  /** Runs one tick and sends what is due. The next call reuses the record that is returned. */
  step(isLast = false): Tick {
    const { race } = this;
    const { tick, random } = race;
    const settled = this.#settled;
    for (let kart = 0; kart < this.#queues.length; kart++)
      settled.inputs[kart] = this.#queues[kart].inputFor(tick);

    // Every tick gets fresh entropy, but it is kept and sent only if an item roll used it.
    const stateBefore = random.state;
    settled.entropy = this.#hooks.drawEntropy() | 0;
    stepTick(race, settled, this.#track);
    if (random.state === settled.entropy)
      [random.state, settled.entropy] = [stateBefore, undefined];

    settled.isLast = isLast;
    settled.hash = isLast || race.tick % HASH_EVERY_TICKS === 0 ? hashNumberOf(race) : undefined;
    const message = this.#writer.add(tick, settled);
    if (message) this.#hooks.toAll(message);
    this.#report(tick);
    return settled;
  }

  /** The snapshot refers to the live race, so serialise it before the next step. */
  snapshot(): Snapshot {
    return { race: this.race, inputs: [...this.#settled.inputs], isOver: this.#settled.isLast };
  }

  /**
   * Tells a player how late their inputs arrive. Karts take turns, one a tick, to spread the
   * sending.
   */
  #report(tick: number): void {
    const kart = tick % REPORT_EVERY_TICKS;
    const report = this.#queues[kart]?.takeReport();
    if (report) this.#hooks.toDriver(kart, encodeReport(report));
  }
}
