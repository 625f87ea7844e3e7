import { BatchRefused } from './adapters.ts';

// Browsers and Node both have these, but this folder compiles without the types of either.
declare const fetch: (url: string, options: object) => Promise<Answer>;
declare const AbortSignal: { timeout(milliseconds: number): unknown };
declare const Blob: new (parts: string[]) => { readonly size: number };
declare const setTimeout: (callback: () => void) => unknown;
declare const navigator: { readonly onLine?: boolean } | undefined;

const ANSWER_MILLISECONDS = 20_000;
/** A browser allows 64 kB of keep-alive requests at once, and refuses to send a larger one. */
const KEEP_ALIVE_BYTES = 60_000;

interface Answer {
  readonly status: number;
  text(): Promise<string>;
}

export interface CollectorRequest {
  readonly url: string;
  /** The request is a POST if it has a body, and otherwise a GET. */
  readonly body?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** `no-cors` reaches a collector that hides its answers from the page. Their status is then 0. */
  readonly mode?: 'cors' | 'no-cors';
}

/**
 * As a page closes, the browser reports its requests as failed, although they still arrive. A
 * closing page runs no more timers, so waiting for a timer lets only real failures through.
 */
async function failUnlessClosing(error: unknown): Promise<never> {
  await new Promise<void>((resolve) => setTimeout(resolve));
  throw error;
}

/**
 * Sends a request that outlives the page. Returns the answer's text, or throws if it is refused.
 */
export async function request({ url, ...options }: CollectorRequest): Promise<string> {
  const answer = await fetch(url, {
    ...options,
    method: options.body === undefined ? 'GET' : 'POST',
    keepalive: new Blob([options.body ?? '']).size < KEEP_ALIVE_BYTES,
    signal: AbortSignal.timeout(ANSWER_MILLISECONDS),
  }).catch(failUnlessClosing);
  // A request counts against the page's 64 kB until its answer has been read.
  const [text, { status }] = [await answer.text().catch(failUnlessClosing), answer];
  if (status === 408 || status === 429 || status >= 500)
    throw new Error(`the collector answered ${status}`);
  if (status >= 400) throw new BatchRefused(`the collector refused a batch with ${status}`);
  return text;
}

/** Throws while the browser is offline, so that an SDK is not given events that would be lost. */
export function requireNetwork(): void {
  if (typeof navigator === 'object' && navigator.onLine === false)
    throw new Error('the browser is offline');
}
