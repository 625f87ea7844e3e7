import type { Adapter, TrackedEvent } from './adapters.ts';
import type { Shelf } from './shelf.ts';

const USUAL_BATCH_SIZE = 50;
const FIRST_WAIT_MILLISECONDS = 5000;
const LONGEST_WAIT_MILLISECONDS = 300_000;
/** An adapter that has not answered by now is taken to have failed. */
const PATIENCE_MILLISECONDS = 60_000;

export interface OutboxOptions {
  readonly shelf: Shelf;
  readonly mostQueued: number;
  now(): number;
  onFault(error: unknown): void;
}

function isEvent(value: Partial<TrackedEvent> | null): value is TrackedEvent {
  return typeof value?.id === 'string' && typeof value.name === 'string' && !!value.properties;
}

/** The events that one adapter has yet to deliver. Each has its own, so none holds up another. */
export class Outbox {
  readonly #adapter: Adapter;
  readonly #options: OutboxOptions;
  readonly #key: string;
  #waiting: TrackedEvent[];
  /** Those that an adapter has in hand, and since when. */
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
    this.#change((events) => [...events, event].slice(-this.#options.mostQueued));
  }

  clear(): void {
    this.#change(() => []);
  }

  /** `isUrgent` cuts short the wait after a failure. It never rejects. */
  async flush(isUrgent: boolean): Promise<void> {
    const { now, onFault } = this.#options;
    if (!isUrgent && now() < this.#retryAtMilliseconds) return;
    for (let batch = this.#takeBatch(); batch.length > 0; batch = this.#takeBatch()) {
      try {
        await this.#adapter.send(batch);
        const delivered = new Set(batch.map(({ id }) => id));
        this.#change((events) => events.filter(({ id }) => !delivered.has(id)));
        this.#failures = this.#retryAtMilliseconds = 0;
      } catch (error) {
        const wait = FIRST_WAIT_MILLISECONDS * 2 ** this.#failures++;
        this.#retryAtMilliseconds = now() + Math.min(wait, LONGEST_WAIT_MILLISECONDS);
        return onFault(error);
      } finally {
        for (const event of batch) this.#sentAt.delete(event);
      }
    }
  }

  #takeBatch(): TrackedEvent[] {
    const now = this.#options.now();
    for (const [event, at] of this.#sentAt)
      if (now - at > PATIENCE_MILLISECONDS) this.#sentAt.delete(event);
    const batch = this.#waiting
      .filter((event) => !this.#sentAt.has(event))
      .slice(0, this.#adapter.batchSize ?? USUAL_BATCH_SIZE);
    for (const event of batch) this.#sentAt.set(event, now);
    return batch;
  }

  #stored(): TrackedEvent[] {
    const stored = this.#options.shelf.read(this.#key);
    return Array.isArray(stored) ? stored.filter(isEvent).slice(-this.#options.mostQueued) : [];
  }

  /** What is stored is changed, not replaced, since another tab may have added to it. */
  #change(change: (events: TrackedEvent[]) => TrackedEvent[]): void {
    this.#waiting = change(this.#waiting);
    const stored = change(this.#stored());
    this.#options.shelf.write(this.#key, stored.length > 0 ? stored : undefined);
  }
}
