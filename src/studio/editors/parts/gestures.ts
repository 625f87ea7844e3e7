import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

/** A press that moves less than this is a click, and not a drag. */
const SLACK_PIXELS = 3;

export type Pixel = readonly [x: number, y: number];

export function pixelIn(element: Element, { clientX, clientY }: MouseEvent): Pixel {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** Follows the pointer until it lifts. `moved` is the whole way from where it went down. */
export function startDrag(
  down: PointerEvent,
  onMove: (moved: Pixel, event: PointerEvent) => void,
  onEnd?: (hasMoved: boolean, event: PointerEvent) => void,
): void {
  down.stopPropagation();
  const dragging = new AbortController();
  let hasMoved = false;
  const move = (event: PointerEvent): void => {
    const moved = [event.clientX - down.clientX, event.clientY - down.clientY] as const;
    hasMoved ||= Math.hypot(...moved) > SLACK_PIXELS;
    if (hasMoved) onMove(moved, event);
  };
  const end = (event: PointerEvent): void => {
    dragging.abort();
    onEnd?.(hasMoved, event);
  };
  addEventListener('pointermove', move, dragging);
  addEventListener('pointerup', end, dragging);
  addEventListener('pointercancel', end, dragging);
}

export function useSize(element: RefObject<Element | null>): Pixel {
  const [size, setSize] = useState<Pixel>([1, 1]);
  useLayoutEffect(() => {
    const target = element.current as Element;
    const measure = (): void => setSize([target.clientWidth || 1, target.clientHeight || 1]);
    const observer = new ResizeObserver(measure);
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}

/**
 * Returns the value once it has stopped changing for this long, and until then the previous one.
 */
export function useDebounced<Value>(value: Value, milliseconds: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/**
 * Calls `onFrame` in every animation frame, except while a dialog, which may hold the game, is
 * open.
 */
export function useFrames(onFrame: (seconds: number) => void): void {
  const latest = useRef(onFrame);
  latest.current = onFrame;
  useEffect(() => {
    let last: number | undefined;
    let request = requestAnimationFrame(function frame(now: number): void {
      request = requestAnimationFrame(frame);
      if (!document.querySelector('dialog[open]')) latest.current((now - (last ?? now)) / 1000);
      last = now;
    });
    return () => cancelAnimationFrame(request);
  }, []);
}

/** Calls `act` on any of these keys, unless something is being typed or a dialog is open. */
export function useKeys(keys: readonly string[], act: (() => void) | undefined): void {
  useLayoutEffect(() => {
    const onKey = ({ key, target }: KeyboardEvent): void => {
      const typing = key === 'Escape' ? 'dialog' : 'input, select, textarea, dialog';
      if (keys.includes(key) && !(target as Element).closest(typing)) act?.();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}

export const useDeleteKey = (remove: (() => void) | undefined): void =>
  useKeys(['Delete', 'Backspace'], remove);
