// PostHog's SDK makes each event, and we post it as the SDK would. Left to send for itself, the SDK
// drops events past its own rate limit and the server's without saying so, and it goes on retrying
// a failed request after the player has withdrawn.
import type { Adapter, Properties, TrackedEvent } from './adapters.ts';
import { request, requireNetwork } from './request.ts';

/** What we use of `posthog-js`. An object that has only `capture` does its own sending. */
export interface PostHogSdk {
  capture(
    name: string,
    properties: Properties,
    options: { uuid: string; timestamp: Date; skip_client_rate_limiting: boolean },
  ): unknown;
  readonly config?: {
    readonly token: string;
    readonly before_send?: unknown;
    readonly request_headers?: Record<string, string>;
    readonly advanced_disable_flags?: boolean;
  };
  readonly analyticsDefaultEndpoint?: string;
  readonly requestRouter?: { endpointFor(target: 'api', path?: string): string };
  set_config?(change: object): void;
  reset?(resetsDeviceId: boolean): void;
  get_explicit_consent_status?(): string;
  opt_in_capturing?(options: { captureEventName: false }): void;
  opt_out_capturing?(): void;
}

async function post(sdk: PostHogSdk, batch: readonly object[]): Promise<void> {
  const answer = await request({
    url: String(sdk.requestRouter?.endpointFor('api', sdk.analyticsDefaultEndpoint)),
    headers: { ...sdk.config?.request_headers, 'Content-Type': 'application/json' },
    body: JSON.stringify({ api_key: sdk.config?.token, batch, sent_at: new Date() }),
  });
  // A project that is over its quota gets status 200, and its events are thrown away.
  if (/"quota_limited"\s*:\s*\[[^\]]*"events"/.test(answer))
    throw new Error('the project is over its quota');
}

/**
 * Makes the SDK forget its id. That also erases any consent that the host gave it, so we restore
 * it.
 */
function forgetId(sdk: PostHogSdk): void {
  const answer = sdk.get_explicit_consent_status?.();
  sdk.reset?.(true);
  if (answer === 'denied') sdk.opt_out_capturing?.();
  if (answer === 'granted') sdk.opt_in_capturing?.({ captureEventName: false });
}

/** Creates an adapter for PostHog. `sdk` is `posthog-js`, after its `init` has been called. */
export function posthogAdapter(sdk: PostHogSdk): Adapter {
  /** Collects the SDK's events during `make`, and is undefined at other times. */
  let made: object[] | undefined;
  /** While consent is withdrawn, this holds the SDK's settings, to restore them later. */
  let settingsBeforeWithdrawal: object | undefined;

  function intercept(event: object): object | null {
    made?.push(event);
    return made || settingsBeforeWithdrawal ? null : event;
  }

  /** Our hook runs last, so that the host's own hooks can change or drop an event first. */
  function installHook(): void {
    const hooks = [sdk.config?.before_send ?? []].flat();
    if (!hooks.includes(intercept)) sdk.set_config?.({ before_send: [...hooks, intercept] });
  }

  function make(events: readonly TrackedEvent[]): object[] {
    installHook();
    made = [];
    try {
      for (const { id, name, atMilliseconds, properties } of events) {
        const timestamp = new Date(atMilliseconds);
        // The SDK's rate limit guards against runaway loops, and our queue already has a limit.
        sdk.capture(name, properties, { uuid: id, timestamp, skip_client_rate_limiting: true });
      }
      return made;
    } finally {
      made = undefined;
    }
  }

  return {
    name: 'posthog',
    // The SDK's properties bring an event to about 2 kB, and a closing page can send 64 kB in all.
    batchSize: 10,
    countsRepeats: true,
    async send(events): Promise<void> {
      requireNetwork();
      const batch = make(events);
      if (batch.length > 0) await post(sdk, batch);
    },
    onConsent(isGiven): void {
      if (isGiven) {
        if (settingsBeforeWithdrawal) sdk.set_config?.(settingsBeforeWithdrawal);
        settingsBeforeWithdrawal = undefined;
        return;
      }
      settingsBeforeWithdrawal = { advanced_disable_flags: !!sdk.config?.advanced_disable_flags };
      installHook();
      // Otherwise the reset, which forgets the SDK's id, would ask the server for feature flags.
      sdk.set_config?.({ advanced_disable_flags: true });
      forgetId(sdk);
    },
  };
}
