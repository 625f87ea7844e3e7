// The Sensors Data SDK makes each event, and we send it as the SDK would. Left to send for itself,
// the SDK never says that a request failed, and loses the beacons that a browser turns down once
// 64 kB are on their way. With `batch_send`, it would go on sending after the player has withdrawn.
import { type Adapter, BatchRefused, type TrackedEvent } from './adapters.ts';
import { type CollectorRequest, request, requireNetwork } from './request.ts';

/** Our interceptor runs after the SDK's bridges to native apps, and before its senders, at 100. */
const INTERCEPTOR_PRIORITY = 99;

interface MadeEvent {
  readonly server_url: string | readonly string[];
  readonly data: object;
}

/** What we use of `sa-sdk-javascript`. An object that has only `track` does its own sending. */
export interface SensorsSdk {
  track(name: string, properties: object): unknown;
  readonly para?: { readonly send_type?: string; readonly batch_send?: unknown };
  readonly kit?: { encodeTrackData(data: object): string };
  registerInterceptor?(stage: 'sendDataStage', interceptors: object): void;
  resetAnonymousIdentity?(id?: string): void;
}

function requestFor({ para }: SensorsSdk, url: string, form: string): CollectorRequest {
  const headers = { 'Content-Type': 'application/x-www-form-urlencoded' };
  // These two modes need a collector that allows CORS, so only they can read its answers.
  if (para?.send_type === 'ajax' || para?.batch_send) return { url, headers, body: form };
  if (para?.send_type === 'beacon') return { url, body: form, mode: 'no-cors' };
  return { url: `${url}${url.includes('?') ? '&' : '?'}${form}`, mode: 'no-cors' };
}

/** Creates an adapter for Sensors Data. `sdk` is `sa-sdk-javascript`, after its `init`. */
export function sensorsAdapter(sdk: SensorsSdk): Adapter {
  /** Collects the SDK's events during `make`, and is undefined at other times. */
  let made: MadeEvent[] | undefined;
  let isWithdrawn = false;
  /** Each event is a request, so a batch can half fail. Those that arrived are not sent again. */
  const arrived = new WeakSet<TrackedEvent>();

  function entry(event: MadeEvent, context: { cancellationToken: { stop(): void } }): void {
    made?.push(event);
    if (made || isWithdrawn) context.cancellationToken.stop();
  }
  sdk.registerInterceptor?.('sendDataStage', { send: { priority: INTERCEPTOR_PRIORITY, entry } });

  function make({ id, name, atMilliseconds, properties }: TrackedEvent): MadeEvent[] {
    made = [];
    try {
      sdk.track(name, { ...properties, whirlkart_event_id: id, $time: new Date(atMilliseconds) });
      return made;
    } finally {
      made = undefined;
    }
  }

  async function sendOne(event: TrackedEvent): Promise<void> {
    // The SDK's own `_track_id` is random, and would make a retry look like another event.
    const _track_id = Number.parseInt(event.id.slice(0, 7), 16);
    const requests = make(event).flatMap(({ server_url, data }) => {
      const form = String(sdk.kit?.encodeTrackData({ ...data, _track_id }));
      const urls = [server_url].flat().filter(Boolean);
      return urls.map((url) => request(requestFor(sdk, url, form)));
    });
    await Promise.all(requests);
    arrived.add(event);
  }

  return {
    name: 'sensors',
    batchSize: 10,
    countsRepeats: true,
    async send(events): Promise<void> {
      requireNetwork();
      const sending = events.filter((event) => !arrived.has(event)).map(sendOne);
      const results = await Promise.allSettled(sending);
      const errors = results.flatMap((it) => (it.status === 'rejected' ? [it.reason] : []));
      // A refusal drops the whole batch, so an error that allows a retry is thrown in preference.
      if (errors.length > 0) throw errors.find((it) => !(it instanceof BatchRefused)) ?? errors[0];
    },
    onConsent(isGiven): void {
      isWithdrawn = !isGiven;
      if (isWithdrawn) sdk.resetAnonymousIdentity?.();
    },
  };
}
