export type Properties = Readonly<Record<string, string | number | boolean>>;

export interface TrackedEvent {
  /** A UUID that stays the same through retries, so that a collector can count the event once. */
  readonly id: string;
  readonly name: string;
  readonly atMilliseconds: number;
  /** A random id for this browser, which is kept for as long as the player consents. */
  readonly visitor: string;
  /** A random id that is new each time a tracker is created. */
  readonly session: string;
  readonly properties: Properties;
}

/** Delivers events to one analytics service, which is called a collector. */
export interface Adapter {
  /** The adapter's queue of events is stored under this name. */
  readonly name: string;
  /** The most events in one call of `send`. The default is 50. */
  readonly batchSize?: number;
  /** Set this if the collector may count an event twice when it arrives twice. */
  readonly countsRepeats?: boolean;
  /** A batch is sent again later if this throws or rejects. */
  send(events: readonly TrackedEvent[]): unknown;
  /** Called when the player gives or withdraws consent, including a withdrawal in another tab. */
  onConsent?(isGiven: boolean): void;
}

/** Thrown when the collector would refuse the batch again, so it is dropped instead of retried. */
export class BatchRefused extends Error {}
