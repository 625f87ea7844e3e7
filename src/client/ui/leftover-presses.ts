import { useLayoutEffect } from 'preact/hooks';

const PAUSE_MILLISECONDS = 400;

/**
 * Ignores Enter and Space until the player has stopped pressing them for a moment, so that presses
 * meant to skip a cutscene do not press a button.
 */
export function useIgnoreLeftoverPresses(): void {
  useLayoutEffect(() => {
    const guard = new AbortController();
    let lastMilliseconds = performance.now();
    const onKey = (event: KeyboardEvent): void => {
      const isPress = event.key === 'Enter' || event.key === ' ';
      if (isPress && event.timeStamp - lastMilliseconds < PAUSE_MILLISECONDS) {
        lastMilliseconds = event.timeStamp;
        event.preventDefault();
        event.stopImmediatePropagation();
      } else if (!event.repeat) guard.abort();
    };
    window.addEventListener('keydown', onKey, { capture: true, signal: guard.signal });
    return () => guard.abort();
  }, []);
}
