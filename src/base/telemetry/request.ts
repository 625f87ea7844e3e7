import { BatchRefused } from './adapters.ts';

// Browsers and Node both have these, but this folder compiles without the types of either.
declare const fetch: (url: string, options: object) => Promise<Answer>;
declare const AbortSignal: { timeout(milliseconds: number): unknown };
declare const Blob: new (parts: string[]) => { readonly size: number };
declare const setTimeout: (callback: () => void) => unknown;
declare const navigator: { readonly onLine?: boolean } | undefined;

const ANSWER_MILLISECONDS = 20_000;
/** A page may have 64 kB on its way as it closes. A larger request is not sent at all. */
const KEEP_ALIVE_BYTES = 60_000;

interface Answer {
  readonly status: number;
  text(): Promise<string>;
}

export interface CollectorRequest {
  readonly url: string;
  /** With one the request is a POST, and without one a GET. */
  readonly body?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** `no-cors` reaches a collector that hides its answers from the page. Their status is then 0. */
  readonly mode?: 'cors' | 'no-cors';
}

/**
 * As a page closes, the browser reports its requests as failed, although they go on and arrive.
 * Such a page runs no more timers, so after one the failure is real.
 */
async function failUnlessClosing(error: unknown): Promise<never> {
  await new Promise<void>((resolve) => setTimeout(resolve));
  throw error;
}

/** Gives the answer's text, if the collector took the request. It outlives a page that closes. */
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

/** An SDK gets no events while they are sure to be lost. */
export function requireNetwork(): void {
  if (typeof navigator === 'object' && navigator.onLine === false)
    throw new Error('the browser is offline');
}
