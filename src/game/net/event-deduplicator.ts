import { type RaceEvent, TICKS_PER_SECOND } from '../race/index.ts';

/**
 * If a predicted event never happens, the kart's next event of that type gets the same id. So an id
 * that returns after more than this long is a new event, and not the old one moved by a rollback.
 */
const SAME_EVENT_TICKS = TICKS_PER_SECOND;
/** An event older than this is dropped, because a sound that late would only confuse the player. */
const STALE_TICKS = TICKS_PER_SECOND / 2;

/** Lets each event through once, however often rollbacks replay it. */
export class EventDeduplicator {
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

  /**
   * Forgets the events before the confirmed tick, which no rollback replays. It also drops stale
   * events, because a hidden page gets no frames and so never calls `take`.
   */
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
