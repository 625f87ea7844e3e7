import { useState } from 'preact/hooks';
import { sentence } from './sentence.ts';

export interface Request {
  readonly isDone: boolean;
  /** Why the latest try failed, as a sentence. */
  readonly fault: string | undefined;
  /** Does nothing while an earlier try is under way. */
  send(work: () => Promise<void>): void;
}

/** Follows a request that a button sends to the host. */
export function useRequest(): Request {
  const [state, setState] = useState<'idle' | 'busy' | 'done' | Error>('idle');
  return {
    isDone: state === 'done',
    fault: state instanceof Error ? sentence(state.message) : undefined,
    send(work): void {
      if (state === 'busy') return;
      setState('busy');
      work().then(() => setState('done'), setState);
    },
  };
}
