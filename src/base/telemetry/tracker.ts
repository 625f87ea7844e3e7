import type { Adapter, Properties } from './adapters.ts';
import { JsonStorage, type TextStorage } from './json-storage.ts';
import { Outbox } from './outbox.ts';

export interface TrackerOptions {
  readonly adapters: readonly Adapter[];
  /**
   * Where to keep the queue between visits. It is a function because merely reading `localStorage`
   * can throw. Without it, nothing is kept.
   */
  readonly storage?: () => TextStorage;
  /** The prefix of the tracker's keys in storage. */
  readonly prefix?: string;
  /** The most events queued for each adapter, beyond which the oldest go. The default is 500. */
  readonly mostQueued?: number;
  readonly now?: () => number;
  onFault?(adapter: string, error: unknown): void;
}

/** Makes a UUID without `crypto.randomUUID`, which a page served over plain http lacks. */
function randomId(): string {
  const digit = (base: number, span: number): string =>
    (base + Math.floor(Math.random() * span)).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (kind) =>
    kind === 'x' ? digit(0, 16) : digit(8, 4),
  );
}

/**
 * Queues analytics events, and sends them through its adapters. It does nothing until the player
 * consents. `Events` maps each event's name to its properties. Trackers that share a storage and a
 * prefix share a visitor, and a refusal in one stops them all.
 */
export class Tracker<Events extends { [Name in keyof Events]: Properties }> {
  readonly #options: TrackerOptions;
  readonly #storage: JsonStorage;
  readonly #outboxes: readonly Outbox[];
  readonly #now: () => number;
  readonly #session = randomId();
  #visitor: string | undefined;
  #isVisitorStored = false;
  #lastTold: boolean | undefined;

  constructor(options: TrackerOptions) {
    const { storage, prefix = 'whirlkart.telemetry', mostQueued = 500, now = Date.now } = options;
    const jsonStorage = new JsonStorage(storage, prefix);
    const visitor = (): string | undefined => this.#currentVisitor();
    this.#options = options;
    this.#storage = jsonStorage;
    this.#now = now;
    this.#outboxes = options.adapters.map((adapter) => {
      const onFault = (error: unknown): void => options.onFault?.(adapter.name, error);
      return new Outbox(adapter, { jsonStorage, mostQueued, now, visitor, onFault });
    });
  }

  /** The length of the longest queue among the adapters. */
  get queued(): number {
    this.#currentVisitor();
    return Math.max(0, ...this.#outboxes.map(({ size }) => size));
  }

  /** Withdrawing consent also forgets the visitor's id and every queued event. */
  setConsent(isGiven: boolean): void {
    const stored = this.#storedVisitor();
    const visitor = isGiven ? (this.#currentVisitor() ?? stored ?? randomId()) : undefined;
    this.#isVisitorStored = visitor === stored || this.#storage.write('visitor', visitor);
    this.#setVisitor(visitor);
  }

  track<Name extends keyof Events & string>(name: Name, properties: Events[Name]): void {
    const visitor = this.#currentVisitor();
    if (visitor === undefined) return;
    const who = { visitor, session: this.#session };
    const event = { id: randomId(), name, atMilliseconds: this.#now(), ...who };
    for (const outbox of this.#outboxes) outbox.add({ ...event, properties: { ...properties } });
  }

  /** Sends the queued events. After a failure an adapter waits ever longer, unless `isUrgent`. */
  async flush({ isUrgent = false } = {}): Promise<void> {
    if (this.#currentVisitor() === undefined) return;
    await Promise.all(this.#outboxes.map((outbox) => outbox.flush(isUrgent)));
  }

  #storedVisitor(): string | undefined {
    const stored = this.#storage.read('visitor');
    return typeof stored === 'string' && /^[\da-f-]{36}$/.test(stored) ? stored : undefined;
  }

  /**
   * A refusal in another tab removes the stored id. We read storage every time, because a tab that
   * is frozen or closing may run its last flush before it gets the storage event.
   */
  #currentVisitor(): string | undefined {
    if (this.#visitor === undefined || !this.#isVisitorStored) return this.#visitor;
    const stored = this.#storedVisitor();
    if (stored !== this.#visitor) this.#setVisitor(stored);
    return stored;
  }

  /**
   * If one id replaces another, the player withdrew and consented again, and adapters hear both.
   */
  #setVisitor(visitor: string | undefined): void {
    const before = this.#visitor;
    this.#visitor = visitor;
    for (const outbox of this.#outboxes) outbox.keepOnly(visitor);
    if (before !== undefined && visitor !== before) this.#tellAdapters(false);
    this.#tellAdapters(visitor !== undefined);
  }

  #tellAdapters(isGiven: boolean): void {
    if (isGiven === this.#lastTold) return;
    this.#lastTold = isGiven;
    for (const adapter of this.#options.adapters) {
      try {
        adapter.onConsent?.(isGiven);
      } catch (error) {
        this.#options.onFault?.(adapter.name, error);
      }
    }
  }
}
