import type { Action, Device } from './device.ts';
import { Pad } from './gamepad.ts';
import { Keyboard } from './keyboard.ts';
import { isFromPad, PadMenus } from './pad-menus.ts';
import { PlayerInput } from './player-input.ts';
import {
  actionsOf,
  type ControlSettings,
  KEYBOARD_HALVES,
  USUAL_BUTTONS,
  USUAL_KEYS,
} from './settings.ts';
import { TouchPad } from './touch.ts';

const MOST_PADS = 4;

export interface ControlListener {
  onPress(action: Action, device: Device): void;
  onUnplugged(pad: Pad): void;
}

/** Listens to every input device of the page, and reports presses to the game. */
export class Controls {
  /** While true, keys and buttons drive, and do not also scroll the page or work a menu. */
  isDriving = false;
  /** While this is set, it receives the next key or button in place of the game, for rebinding. */
  onCapture: ((control: string | number) => void) | undefined;
  readonly keyboard = new Keyboard(USUAL_KEYS);
  readonly halves = [new Keyboard(KEYBOARD_HALVES.left), new Keyboard(KEYBOARD_HALVES.right)];
  readonly touch = new TouchPad();
  readonly pads = Array.from({ length: MOST_PADS }, () => new Pad());
  /** The input of someone who plays alone, and may use any of the devices. */
  readonly solo = this.inputFrom(this.keyboard, this.touch, ...this.pads);
  readonly #keyboards = [this.keyboard, ...this.halves];
  readonly #menus = this.pads.map(() => new PadMenus());
  readonly #listener: ControlListener;
  #settings: ControlSettings;

  constructor(settings: ControlSettings, listener: ControlListener) {
    this.#listener = listener;
    this.#settings = settings;
    this.configure(settings);
    if (matchMedia('(pointer: coarse)').matches) this.touch.usedMilliseconds = 1;
    addEventListener('keydown', (event) => this.#capture(event), { capture: true });
    addEventListener('keydown', (event) => this.#pressKey(event));
    addEventListener('keyup', (event) => this.#releaseKey(event), { capture: true });
    addEventListener('pointerdown', (event) => this.#notePointer(event), { capture: true });
    // A key that is released in another window sends us no event, so all are released on blur.
    addEventListener('blur', () => this.#releaseAll());
    void this.#learnLayout();
  }

  configure(settings: ControlSettings): void {
    this.#settings = settings;
    this.keyboard.bindings = { ...USUAL_KEYS, ...settings.keys };
    for (const pad of this.pads) {
      pad.bindings = { ...USUAL_BUTTONS, ...settings.buttons };
      pad.deadZone = settings.deadZone;
    }
  }

  inputFrom(...devices: Device[]): PlayerInput {
    return new PlayerInput(devices, () => this.#settings);
  }

  /** Call this once a frame, because gamepads send no events for their buttons. */
  poll(nowMilliseconds: number): void {
    const states = readGamepads();
    for (const [slot, pad] of this.pads.entries()) {
      const [wasThere, state] = [pad.state !== undefined, states[slot] ?? undefined];
      if (!wasThere && !state) continue;
      const fresh = pad.poll(state?.connected ? state : undefined, performance.now());
      if (wasThere && !pad.state) this.#listener.onUnplugged(pad);
      const { isDriving, onCapture } = this;
      if (onCapture && fresh.length > 0) onCapture(fresh[0]);
      // Actions come before the menus, or a press that starts a race would also skip its intro.
      for (const button of onCapture ? [] : fresh)
        for (const action of actionsOf(pad.bindings, button)) this.#press(action, pad);
      this.#menus[slot].update(pad, fresh, nowMilliseconds, !isDriving && !onCapture);
    }
  }

  #press(action: Action, device: Device): void {
    if (this.isDriving) device.tapped.add(action);
    this.#listener.onPress(action, device);
  }

  #capture(event: KeyboardEvent): void {
    if (!this.onCapture || event.repeat || isFromPad(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.onCapture(event.code);
  }

  #pressKey(event: KeyboardEvent): void {
    if (isFromPad(event)) return;
    // macOS sends no release for a key that is let go while Command is down.
    if (event.metaKey) this.#releaseAll();
    if (event.target instanceof HTMLInputElement && event.target.type === 'text') return;
    const isShortcut = (event.ctrlKey || event.altKey) && !this.#isModifierBound();
    if (event.metaKey || isShortcut) return;
    const [actions, ...ofHalves] = this.#keyboards.map((keyboard) => keyboard.press(event.code));
    const isBound = [actions, ...ofHalves].some(({ length }) => length > 0);
    if ((this.isDriving && isBound) || actions.includes('debug')) event.preventDefault();
    this.keyboard.usedMilliseconds = performance.now();
    if (event.repeat) return;
    for (const [half, { tapped }] of this.halves.entries())
      for (const action of this.isDriving ? ofHalves[half] : []) tapped.add(action);
    for (const action of actions) this.#press(action, this.keyboard);
  }

  /** With Control or Alt bound to an action, other keys must still work while it is down. */
  #isModifierBound(): boolean {
    const codes = Object.values(this.#settings.keys).flat();
    return this.isDriving && codes.some((code) => /^(Control|Alt)/.test(code));
  }

  #releaseKey(event: KeyboardEvent): void {
    if (!isFromPad(event)) for (const keyboard of this.#keyboards) keyboard.release(event.code);
  }

  #notePointer({ pointerType }: PointerEvent): void {
    if (pointerType !== 'mouse') this.touch.usedMilliseconds = performance.now();
  }

  #releaseAll(): void {
    for (const device of [...this.#keyboards, this.touch]) device.releaseAll();
  }

  async #learnLayout(): Promise<void> {
    const { keyboard } = navigator as {
      keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
    };
    const layout = await keyboard?.getLayoutMap().catch(() => undefined);
    for (const each of this.#keyboards) each.layout = layout;
  }
}

/** Some browsers have no gamepads over plain http, and the call may throw inside an iframe. */
function readGamepads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads?.() ?? [];
  } catch {
    return [];
  }
}
