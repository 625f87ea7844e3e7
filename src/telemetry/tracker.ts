import type { Adapter, Properties } from './adapters.ts';
import { Outbox } from './outbox.ts';
import { Shelf, type TextStorage } from './shelf.ts';

export interface TrackerOptions {
  readonly adapters: readonly Adapter[];
  /** A function, since merely naming `localStorage` can throw. Without it nothing outlasts a visit. */
  readonly storage?: () => TextStorage;
  /** The start of its keys in storage. */
  readonly prefix?: string;
  /** For each adapter. Past it, the oldest go. The default is 500. */
  readonly mostQueued?: number;
  readonly now?: () => number;
  onFault?(adapter: string, error: unknown): void;
}

/** Not from `crypto.randomUUID`, which a page served over plain http lacks. */
function randomId(): string {
  const digit = (base: number, span: number): string =>
    (base + Math.floor(Math.random() * span)).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (kind) =>
    kind === 'x' ? digit(0, 16) : digit(8, 4),
  );
}

/** `Events` maps each event's name to its properties. It does nothing until the player agrees. */
export class Tracker<Events extends { [Name in keyof Events]: Properties }> {
  readonly #shelf: Shelf;
  readonly #outboxes: readonly Outbox[];
  readonly #now: () => number;
  readonly #session = randomId();
  #visitor: string | undefined;

  constructor(options: TrackerOptions) {
    const { storage, prefix = 'whirlkart.telemetry', mostQueued = 500, now = Date.now } = options;
    const shelf = new Shelf(storage, prefix);
    this.#shelf = shelf;
    this.#now = now;
    this.#outboxes = options.adapters.map((adapter) => {
      const onFault = (error: unknown): void => options.onFault?.(adapter.name, error);
      return new Outbox(adapter, { shelf, mostQueued, now, onFault });
    });
  }

  /** The most that any adapter has yet to deliver. */
  get queued(): number {
    return Math.max(0, ...this.#outboxes.map(({ size }) => size));
  }

  /** A refusal also forgets the visitor's id, and all that is queued. */
  setConsent(isGiven: boolean): void {
    const stored = this.#shelf.read('visitor');
    const known = typeof stored === 'string' && /^[\da-f-]{36}$/.test(stored) ? stored : undefined;
    this.#visitor = isGiven ? (this.#visitor ?? known ?? randomId()) : undefined;
    this.#shelf.write('visitor', this.#visitor);
    if (!isGiven) for (const outbox of this.#outboxes) outbox.clear();
  }

  track<Name extends keyof Events & string>(name: Name, properties: Events[Name]): void {
    if (this.#visitor === undefined) return;
    const who = { visitor: this.#visitor, session: this.#session };
    const event = { id: randomId(), name, atMilliseconds: this.#now(), ...who };
    for (const outbox of this.#outboxes) outbox.add({ ...event, properties: { ...properties } });
  }

  /** An adapter that has failed is left alone for a growing time, unless `isUrgent`. */
  async flush({ isUrgent = false } = {}): Promise<void> {
    if (this.#visitor === undefined) return;
    await Promise.all(this.#outboxes.map((outbox) => outbox.flush(isUrgent)));
  }
}
