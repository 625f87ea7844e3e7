import { hashRace, type Race, stepTick, TICKS_PER_SECOND, type Tick } from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { InputQueue } from './input-queue.ts';
import { createSettledTick, encodeReport, type SettledTick, TickWriter } from './wire.ts';

const HASH_EVERY_TICKS = TICKS_PER_SECOND;
const REPORT_EVERY_TICKS = TICKS_PER_SECOND / 4;

/** A race in full, for a client that has joined it late or has gone astray. Plain JSON. */
export interface Snapshot {
  readonly race: Race;
  /** Those of the tick before, which the next message's changes build on. */
  readonly inputs: readonly number[];
  readonly isOver: boolean;
}

export interface Outlet {
  toAll(bytes: Uint8Array): void;
  toDriver(kart: number, bytes: Uint8Array): void;
  /** 32 bits that no client can foresee. It is asked every tick, so it must be quick. */
  drawEntropy(): number;
}

export const hashNumberOf = (race: Race): number => Number.parseInt(hashRace(race), 16);

/** The server's race. It never waits and never rewinds: it settles each tick on what it has. */
export class Authority {
  readonly race: Race;
  readonly #track: Track;
  readonly #outlet: Outlet;
  readonly #queues: readonly InputQueue[];
  readonly #settled: SettledTick;
  readonly #writer = new TickWriter();

  constructor(race: Race, track: Track, outlet: Outlet) {
    this.race = race;
    this.#track = track;
    this.#outlet = outlet;
    this.#queues = race.karts.map(() => new InputQueue());
    this.#settled = createSettledTick(race.karts.length);
  }

  /** A message from whoever drives this kart. Throws an InputError if it is malformed. */
  receive(kart: number, bytes: Uint8Array): void {
    this.#queues[kart].receive(bytes, this.race.tick);
  }

  /** Its driver has gone, so a bot takes over at once. Their next input takes the kart back. */
  vacate(kart: number): void {
    this.#queues[kart].vacate();
  }

  /** Runs one tick and sends what is due. What it returns is reused. */
  step(isLast = false): Tick {
    const { race } = this;
    const { tick, random } = race;
    const settled = this.#settled;
    for (let kart = 0; kart < this.#queues.length; kart++)
      settled.inputs[kart] = this.#queues[kart].inputFor(tick);

    // Every tick gets fresh entropy, but it is kept and sent only if an item roll used it.
    const stateBefore = random.state;
    settled.entropy = this.#outlet.drawEntropy() | 0;
    stepTick(race, settled, this.#track);
    if (random.state === settled.entropy)
      [random.state, settled.entropy] = [stateBefore, undefined];

    settled.isLast = isLast;
    settled.hash = isLast || race.tick % HASH_EVERY_TICKS === 0 ? hashNumberOf(race) : undefined;
    const message = this.#writer.add(tick, settled);
    if (message) this.#outlet.toAll(message);
    this.#report(tick);
    return settled;
  }

  /** It holds the live race, so serialise it before the next step. */
  snapshot(): Snapshot {
    return { race: this.race, inputs: [...this.#settled.inputs], isOver: this.#settled.isLast };
  }

  /** One kart a tick, to spread the sending. */
  #report(tick: number): void {
    const kart = tick % REPORT_EVERY_TICKS;
    const report = this.#queues[kart]?.takeReport();
    if (report) this.#outlet.toDriver(kart, encodeReport(report));
  }
}
