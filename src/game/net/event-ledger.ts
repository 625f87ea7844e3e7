import { type RaceEvent, TICKS_PER_SECOND } from '../race/index.ts';

/**
 * An event that was predicted and never happened leaves its id to the next of its kind. One that
 * comes this much later is taken to be that, and not the same event moved by a rollback.
 */
const SAME_EVENT_TICKS = TICKS_PER_SECOND;
/** A sound this late would only confuse. */
const STALE_TICKS = TICKS_PER_SECOND / 2;

/** Lets each event through once, however often rollbacks replay it. */
export class EventLedger {
  readonly #seenAtTick = new Map<string, number>();
  #due: RaceEvent[] = [];

  add(events: readonly RaceEvent[], isConfirmed: boolean): void {
    for (const event of events) {
      if (event.type === 'finish' && !isConfirmed) continue;
      const seenAtTick = this.#seenAtTick.get(event.id) ?? -Infinity;
      this.#seenAtTick.set(event.id, event.tick);
      if (Math.abs(event.tick - seenAtTick) > SAME_EVENT_TICKS) this.#due.push(event);
    }
  }

  /** Nothing before the confirmed tick is replayed again. A hidden page gets no frames to do this in. */
  forgetBefore(tick: number): void {
    for (const [id, seenAtTick] of this.#seenAtTick)
      if (seenAtTick < tick - SAME_EVENT_TICKS) this.#seenAtTick.delete(id);
    this.#dropStale(tick);
  }

  take(nowTick: number): RaceEvent[] {
    this.#dropStale(nowTick);
    return this.#due.splice(0);
  }

  #dropStale(nowTick: number): void {
    this.#due = this.#due.filter(
      ({ type, tick }) => type === 'finish' || tick >= nowTick - STALE_TICKS,
    );
  }
}
