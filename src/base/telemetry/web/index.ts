import type { Adapter } from '../adapters.ts';
import { request } from '../request.ts';

/** Posts `{ version: 1, events }` as JSON. A batch that is refused for good is dropped. */
export function httpAdapter(url: string | URL, name = 'http'): Adapter {
  return {
    name,
    async send(events): Promise<void> {
      const body = JSON.stringify({ version: 1, events });
      await request({ url: String(url), headers: { 'Content-Type': 'application/json' }, body });
    },
  };
}

/**
 * Flushes on a timer, on reconnecting and when the page hides. Returns a function that stops it.
 */
export function flushWithPage(
  tracker: { flush(options?: { isUrgent?: boolean }): Promise<void> },
  everySeconds = 15,
): () => void {
  const timer = setInterval(() => void tracker.flush(), everySeconds * 1000);
  const listening = new AbortController();
  const flushNow = (): void => void tracker.flush({ isUrgent: true });
  document.addEventListener('visibilitychange', () => document.hidden && flushNow(), listening);
  for (const type of ['pagehide', 'online']) addEventListener(type, flushNow, listening);
  return () => {
    clearInterval(timer);
    listening.abort();
  };
}
