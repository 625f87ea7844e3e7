// Works the menus from a gamepad, by sending the keys that a keyboard would.
import { createPads, type Pad, readGamepads } from './gamepad.ts';
import type { ControlSettings } from './settings.ts';

const REPEAT = { firstMilliseconds: 380, everyMilliseconds: 130 };
const TILT = 0.6;
const [CONFIRM, BACK] = [0, 1];
const ARROWS = [
  { key: 'ArrowUp', button: 12, axis: 1, sign: -1 },
  { key: 'ArrowDown', button: 13, axis: 1, sign: 1 },
  { key: 'ArrowLeft', button: 14, axis: 0, sign: -1 },
  { key: 'ArrowRight', button: 15, axis: 0, sign: 1 },
] as const;

/** Whether the event was sent by this file for a gamepad, and not by a real keyboard. */
export const isFromPad = (event: KeyboardEvent): boolean => event.detail === -1;

export function sendMenuKey(key: string): void {
  const target = document.activeElement ?? document.body;
  const options = { key, code: key, bubbles: true, cancelable: true, detail: -1 };
  const isLeftAlone = target.dispatchEvent(new KeyboardEvent('keydown', options));
  // A browser clicks the focused button only for a real key, so we click it ourselves.
  if (isLeftAlone && key === 'Enter' && target.matches('button, a[href]'))
    (target as HTMLElement).click();
  target.dispatchEvent(new KeyboardEvent('keyup', options));
}

export class PadMenus {
  #arrow: string | undefined;
  #dueMilliseconds = 0;

  /** While `isActive` is false it only watches, so a stick still held from a race does nothing. */
  update(pad: Pad, fresh: readonly number[], nowMilliseconds: number, isActive: boolean): void {
    const { stick } = pad;
    const arrow = ARROWS.find(
      ({ button, axis, sign }) =>
        pad.isPressed(button) || stick[axis] * sign > Math.max(TILT, Math.abs(stick[1 - axis])),
    )?.key;
    const isNew = arrow !== this.#arrow;
    this.#arrow = arrow;
    if (!isActive) {
      this.#dueMilliseconds = Infinity;
      return;
    }
    if (arrow && (isNew || nowMilliseconds >= this.#dueMilliseconds)) {
      const waitMilliseconds = isNew ? REPEAT.firstMilliseconds : REPEAT.everyMilliseconds;
      this.#dueMilliseconds = nowMilliseconds + waitMilliseconds;
      sendMenuKey(arrow);
    }
    if (fresh.includes(CONFIRM)) sendMenuKey('Enter');
    else if (fresh.includes(BACK)) sendMenuKey('Escape');
  }
}

/** Lets pads work a page that has panels but no race, and so no `Controls`. Returns a function that ends that. */
export function startPadMenus(settings: () => ControlSettings): () => void {
  let isOver = false;
  const slots = createPads().map((pad) => ({ pad, menus: new PadMenus() }));
  requestAnimationFrame(function onFrame(nowMilliseconds: number): void {
    if (isOver) return;
    const states = readGamepads();
    for (const [slot, { pad, menus }] of slots.entries()) {
      // The press that led to this page may still be held when the pad is first seen.
      const wasThere = pad.state !== undefined;
      if (!wasThere && !states[slot]) continue;
      pad.configure(settings());
      menus.update(pad, pad.poll(states[slot], nowMilliseconds), nowMilliseconds, wasThere);
    }
    requestAnimationFrame(onFrame);
  });
  return () => {
    isOver = true;
  };
}
