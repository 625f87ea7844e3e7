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
  /** A batch is sent again later if this throws or rejects. */
  send(events: readonly TrackedEvent[]): unknown;
}

/** An SDK does not say whether an event arrived, so it gets none while they are sure to be lost. */
function requireNetwork(): void {
  const { navigator } = globalThis as { navigator?: { onLine?: boolean } };
  if (navigator?.onLine === false) throw new Error('the browser is offline');
}

/** `sdk` is `sa-sdk-javascript`, after its `init`. */
export function sensorsAdapter(sdk: { track(name: string, properties: object): unknown }): Adapter {
  return {
    name: 'sensors',
    // The SDK batches for itself, and a fault half way through ours would send some twice.
    batchSize: 1,
    send([{ id, name, atMilliseconds, properties }]): unknown {
      requireNetwork();
      const $time = new Date(atMilliseconds);
      return sdk.track(name, { ...properties, whirlkart_event_id: id, $time });
    },
  };
}

/** `sdk` is `posthog-js`, after its `init`. */
export function posthogAdapter(sdk: {
  capture(
    name: string,
    properties: Properties,
    options: { uuid: string; timestamp: Date; send_instantly: boolean },
  ): unknown;
}): Adapter {
  return {
    name: 'posthog',
    batchSize: 1,
    send([{ id, name, atMilliseconds, properties }]): unknown {
      requireNetwork();
      const timestamp = new Date(atMilliseconds);
      // As a page closes, the SDK sends its last batch before our last events can join it.
      return sdk.capture(name, properties, { uuid: id, timestamp, send_instantly: true });
    },
  };
}
