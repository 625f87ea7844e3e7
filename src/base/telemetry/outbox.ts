import { type Adapter, BatchRefused, type TrackedEvent } from './adapters.ts';
import type { JsonStorage } from './json-storage.ts';

const USUAL_BATCH_SIZE = 50;
const FIRST_WAIT_MILLISECONDS = 5000;
const LONGEST_WAIT_MILLISECONDS = 300_000;
/** An adapter that has not answered by now is taken to have failed. */
const SEND_TIMEOUT_MILLISECONDS = 60_000;

export interface OutboxOptions {
  readonly jsonStorage: JsonStorage;
  readonly mostQueued: number;
  now(): number;
  /** Returns the visitor's id, or undefined without consent. It is called before every batch. */
  visitor(): string | undefined;
  onFault(error: unknown): void;
}

function isEvent(value: Partial<TrackedEvent> | null): value is TrackedEvent {
  return typeof value?.id === 'string' && typeof value.name === 'string' && !!value.properties;
}

function without(events: readonly TrackedEvent[], gone: readonly TrackedEvent[]): TrackedEvent[] {
  const ids = new Set(gone.map(({ id }) => id));
  return events.filter(({ id }) => !ids.has(id));
}

/**
 * The events that one adapter has yet to deliver. Each adapter has its own outbox, so a failing one
 * does not hold up the others. All tabs share the stored queue. A tab sends its own events, and
 * those that were stored when it started.
 */
export class Outbox {
  readonly #adapter: Adapter;
  readonly #options: OutboxOptions;
  readonly #key: string;
  #waiting: TrackedEvent[];
  /**
   * Events that are not in storage. Any other event that is missing there was sent by another tab.
   */
  readonly #unstored = new WeakSet<TrackedEvent>();
  /** The events that the adapter is sending now, each with the time when it began. */
  readonly #sentAt = new Map<TrackedEvent, number>();
  #failures = 0;
  #retryAtMilliseconds = 0;

  constructor(adapter: Adapter, options: OutboxOptions) {
    this.#adapter = adapter;
    this.#options = options;
    this.#key = `queue.${adapter.name}`;
    this.#waiting = this.#stored();
  }

  get size(): number {
    return this.#waiting.length;
  }

  add(event: TrackedEvent): void {
    this.#waiting = [...this.#waiting, event].slice(-this.#options.mostQueued);
    if (!this.#store([...this.#stored(), event])) this.#unstored.add(event);
  }

  /** Drops every event but this visitor's, here and in storage. */
  keepOnly(visitor: string | undefined): void {
    const isKept = (event: TrackedEvent): boolean => !!visitor && event.visitor === visitor;
    this.#waiting = this.#waiting.filter(isKept);
    this.#store(this.#stored().filter(isKept));
  }

  /** Sends the waiting events, and never rejects. `isUrgent` skips the wait after a failure. */
  async flush(isUrgent: boolean): Promise<void> {
    const { now, onFault } = this.#options;
    if (!isUrgent && now() < this.#retryAtMilliseconds) return;
    for (let batch = this.#takeBatch(); batch.length > 0; batch = this.#takeBatch()) {
      try {
        await this.#send(batch);
        this.#failures = this.#retryAtMilliseconds = 0;
      } catch (error) {
        if (!(error instanceof BatchRefused)) {
          const wait = FIRST_WAIT_MILLISECONDS * 2 ** this.#failures++;
          this.#retryAtMilliseconds = now() + Math.min(wait, LONGEST_WAIT_MILLISECONDS);
          this.#storeAgain(batch);
          return onFault(error);
        }
        onFault(error);
      } finally {
        for (const event of batch) this.#sentAt.delete(event);
      }
      this.#waiting = without(this.#waiting, batch);
      this.#store(without(this.#stored(), batch));
    }
  }

  /**
   * A request outlives a page that closes, but its answer is lost, so the next visit resends
   * whatever is still stored. If the collector would count such an event twice, the batch is
   * removed from storage as it is sent. While the collector is failing the batch stays stored,
   * because a loss is then likelier than a repeat.
   */
  #send(batch: readonly TrackedEvent[]): unknown {
    if (this.#adapter.countsRepeats && this.#failures === 0) {
      this.#store(without(this.#stored(), batch));
      for (const event of batch) this.#unstored.add(event);
    }
    return this.#adapter.send(batch);
  }

  /**
   * Puts a failed batch back in storage, unless the player withdrew consent while it was being
   * sent.
   */
  #storeAgain(batch: readonly TrackedEvent[]): void {
    const visitor = this.#options.visitor();
    const events = batch.filter((event) => this.#unstored.has(event) && event.visitor === visitor);
    if (events.length > 0 && this.#store([...events, ...without(this.#stored(), events)]))
      for (const event of events) this.#unstored.delete(event);
  }

  #takeBatch(): TrackedEvent[] {
    if (this.#options.visitor() === undefined) return [];
    const now = this.#options.now();
    for (const [event, at] of this.#sentAt)
      if (now - at > SEND_TIMEOUT_MILLISECONDS) this.#sentAt.delete(event);
    const stored = new Set(this.#stored().map(({ id }) => id));
    this.#waiting = this.#waiting.filter((it) => stored.has(it.id) || this.#unstored.has(it));
    const batch = this.#waiting
      .filter((event) => !this.#sentAt.has(event))
      .slice(0, this.#adapter.batchSize ?? USUAL_BATCH_SIZE);
    for (const event of batch) this.#sentAt.set(event, now);
    return batch;
  }

  #stored(): TrackedEvent[] {
    const stored = this.#options.jsonStorage.read(this.#key);
    return Array.isArray(stored) ? stored.filter(isEvent).slice(-this.#options.mostQueued) : [];
  }

  #store(events: readonly TrackedEvent[]): boolean {
    const newest = events.slice(-this.#options.mostQueued);
    return this.#options.jsonStorage.write(this.#key, newest.length > 0 ? newest : undefined);
  }
}
