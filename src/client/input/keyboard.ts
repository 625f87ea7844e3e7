import type { Action, Device } from './device.ts';
import { keyLabel } from './labels.ts';
import { actionsOf, type Bindings } from './settings.ts';

/** A whole keyboard, or one person's half of it. */
export class Keyboard implements Device {
  readonly kind = 'keyboard';
  readonly tapped = new Set<Action>();
  usedMilliseconds = 0;
  bindings: Bindings<string>;
  layout: ReadonlyMap<string, string> | undefined;
  /** Keys that are down, in the order that they were pressed. */
  readonly #held = new Set<string>();

  constructor(bindings: Bindings<string>) {
    this.bindings = bindings;
  }

  /** Marks a key as held, and returns the actions that are bound to it. */
  press(code: string): Action[] {
    const actions = actionsOf(this.bindings, code);
    if (actions.length > 0) this.#held.add(code);
    return actions;
  }

  release(code: string): void {
    this.#held.delete(code);
  }

  releaseAll(): void {
    this.#held.clear();
    this.tapped.clear();
  }

  isHeld(action: Action): boolean {
    return this.bindings[action].some((code) => this.#held.has(code));
  }

  /** With both directions down the later one wins, so rolling from key to key has no dead spot. */
  steering(): number {
    let steer = 0;
    for (const code of this.#held) {
      if (this.bindings.left.includes(code)) steer = 1;
      if (this.bindings.right.includes(code)) steer = -1;
    }
    return steer;
  }

  labelsFor(action: Action): string[] {
    return [...new Set(this.bindings[action].map((code) => keyLabel(code, this.layout)))];
  }
}
