export type Properties = Readonly<Record<string, string | number | boolean>>;

export interface TrackedEvent {
  /** A UUID that stays the same through retries, so that a collector can count the event once. */
  readonly id: string;
  readonly name: string;
  readonly atMilliseconds: number;
  /** Random, and kept for as long as the player agrees. */
  readonly visitor: string;
  /** Random, and new each time that a tracker starts. */
  readonly session: string;
  readonly properties: Properties;
}

/** Takes events to one collector. */
export interface Adapter {
  /** Its queue is stored under this. */
  readonly name: string;
  /** The default is 50. */
  readonly batchSize?: number;
  /** Set this if the collector may count an event twice when it arrives twice. */
  readonly countsRepeats?: boolean;
  /** A batch is sent again later if this throws or rejects. */
  send(events: readonly TrackedEvent[]): unknown;
  /** Called when the player's answer changes. A refusal in another tab counts too. */
  onConsent?(isGiven: boolean): void;
}

/** The collector would refuse the batch again, so it is reported and dropped. */
export class BatchRefused extends Error {}
