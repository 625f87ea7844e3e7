import { createInput, type KartInput } from '../race/index.ts';

/** By physical key, so WASD is the same four keys on AZERTY or with a Cyrillic layout. */
const BINDINGS = {
  accelerate: ['ArrowUp', 'KeyW'],
  brake: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  drift: ['Space', 'ShiftLeft', 'ShiftRight'],
  item: ['KeyE', 'KeyX'],
  rescue: ['KeyR'],
  lookBack: ['KeyC'],
  pause: ['Escape', 'KeyP'],
  skip: ['Enter', 'NumpadEnter'],
  mute: ['KeyM'],
  debug: ['Backquote', 'F3'],
} as const;

export type Action = keyof typeof BINDINGS;

const ACTION_OF_KEY = new Map(
  Object.entries(BINDINGS).flatMap(([action, codes]) =>
    codes.map((code): [string, Action] => [code, action as Action]),
  ),
);

export class Keyboard {
  /** While true, driving keys do not also scroll the page or press a focused button. */
  isDriving = false;
  /** Keys that are down, in the order that they were pressed. */
  readonly #held = new Set<string>();
  /** Pressed since the last tick, so a tap that ends within one frame still counts. */
  readonly #tapped = new Set<Action>();
  readonly #input = createInput();
  readonly #listeners = new AbortController();

  constructor(target: Window, onPress: (action: Action) => void) {
    const options = { signal: this.#listeners.signal };
    target.addEventListener('keydown', (event) => this.#press(event, onPress), options);
    target.addEventListener('keyup', (event) => this.#held.delete(event.code), options);
    // The release of a key goes to whichever window has the focus by then.
    target.addEventListener('blur', () => this.#releaseAll(), options);
  }

  #press(event: KeyboardEvent, onPress: (action: Action) => void): void {
    const action = ACTION_OF_KEY.get(event.code);
    // macOS sends no release for a key that is let go while Command is down.
    if (event.metaKey) this.#releaseAll();
    if (event.target instanceof HTMLInputElement && event.target.type === 'text') return;
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.isDriving || action === 'debug') event.preventDefault();
    this.#held.add(event.code);
    if (event.repeat) return;
    if (this.isDriving) this.#tapped.add(action);
    onPress(action);
  }

  #releaseAll(): void {
    this.#held.clear();
    this.#tapped.clear();
  }

  isDown(action: Action): boolean {
    return this.#tapped.has(action) || BINDINGS[action].some((code) => this.#held.has(code));
  }

  /** With both directions down the later one wins, so rolling from key to key has no dead spot. */
  #steering(): number {
    let steer = Number(this.isDown('left')) - Number(this.isDown('right'));
    for (const code of this.#held) {
      const action = ACTION_OF_KEY.get(code);
      if (action === 'left' || action === 'right') steer = action === 'left' ? 1 : -1;
    }
    return steer;
  }

  /** The input for one tick. The record is reused. */
  read(): KartInput {
    const input = this.#input;
    input.throttle = this.isDown('brake') ? -1 : Number(this.isDown('accelerate'));
    input.steer = this.#steering();
    input.drift = this.isDown('drift');
    input.item = this.isDown('item');
    input.rescue = this.isDown('rescue');
    this.#tapped.clear();
    return input;
  }

  dispose(): void {
    this.#listeners.abort();
  }
}
