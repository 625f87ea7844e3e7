import { useLayoutEffect } from 'preact/hooks';

const CALM_MILLISECONDS = 400;

/** Swallows Enter and Space until they have paused, so that skipping scenes presses no button. */
export function useMashGuard(): void {
  useLayoutEffect(() => {
    const guard = new AbortController();
    let lastMilliseconds = performance.now();
    const onKey = (event: KeyboardEvent): void => {
      const isPress = event.key === 'Enter' || event.key === ' ';
      if (isPress && event.timeStamp - lastMilliseconds < CALM_MILLISECONDS) {
        lastMilliseconds = event.timeStamp;
        event.preventDefault();
        event.stopImmediatePropagation();
      } else if (!event.repeat) guard.abort();
    };
    window.addEventListener('keydown', onKey, { capture: true, signal: guard.signal });
    return () => guard.abort();
  }, []);
}
