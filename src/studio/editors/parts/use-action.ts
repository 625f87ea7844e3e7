import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../shell/requests.ts';

export interface Action {
  readonly isBusy: boolean;
  /** Why the last run failed, if it did. */
  readonly fault: string | undefined;
  /** Does nothing while another is under way, so that a double click counts once. */
  run(work: () => Promise<unknown>): Promise<void>;
}

export function useAction(): Action {
  const isRunning = useRef(false);
  const [state, setState] = useState<{ isBusy: boolean; fault?: string }>({ isBusy: false });
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    try {
      await work();
      setState({ isBusy: false });
    } catch (error) {
      setState({ isBusy: false, fault: messageOf(error) });
    }
    isRunning.current = false;
  }
  return { isBusy: state.isBusy, fault: state.fault, run };
}
