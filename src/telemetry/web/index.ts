import type { Adapter } from '../adapters.ts';

const ANSWER_MILLISECONDS = 20_000;
/** A page may have 64 kB on its way as it closes. A larger request is not sent at all. */
const KEEP_ALIVE_BYTES = 60_000;
const WORTH_RETRYING = [408, 429, 500, 502, 503, 504];

/** Posts `{ version: 1, events }` as JSON. A batch that is refused for good is dropped. */
export function httpAdapter(url: string | URL, name = 'http'): Adapter {
  return {
    name,
    async send(events): Promise<void> {
      const body = new Blob([JSON.stringify({ version: 1, events })], { type: 'application/json' });
      const { status } = await fetch(url, {
        method: 'POST',
        body,
        keepalive: body.size < KEEP_ALIVE_BYTES,
        signal: AbortSignal.timeout(ANSWER_MILLISECONDS),
      });
      if (WORTH_RETRYING.includes(status)) throw new Error(`the collector answered ${status}`);
    },
  };
}

/** Flushes on a timer, when the network is back and when the page hides. Returns how to stop. */
export function flushWithPage(
  tracker: { flush(options?: { isUrgent?: boolean }): Promise<void> },
  everySeconds = 15,
): () => void {
  const timer = setInterval(() => void tracker.flush(), everySeconds * 1000);
  const listening = new AbortController();
  const hurry = (): void => void tracker.flush({ isUrgent: true });
  document.addEventListener('visibilitychange', () => document.hidden && hurry(), listening);
  for (const type of ['pagehide', 'online']) addEventListener(type, hurry, listening);
  return () => {
    clearInterval(timer);
    listening.abort();
  };
}
