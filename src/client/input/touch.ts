import { type Action, type Device, HELD_STEER } from './device.ts';

/** The state of the touch controls, which their components on the screen keep up to date. */
export class TouchPad implements Device {
  readonly kind = 'touch';
  readonly tapped = new Set<Action>();
  usedMilliseconds = 0;
  steer = 0;
  /** Each finger's action by pointer id, so that a button is held until its last finger lifts. */
  readonly #fingers = new Map<number, Action>();
  /**
   * The fingers that landed on the item's button. They keep it held until they lift, so that one
   * thumb can drift with an item behind the kart, or slide to the brake and throw it.
   */
  readonly #carriers = new Set<number>();

  /** Records which button a finger is on. With no action, the finger has lifted. */
  put(pointer: number, action: Action | undefined): void {
    if (!action) {
      this.#lift(pointer);
      return;
    }
    // This button lies on the way from the item to the brake.
    if (action === 'lookBack' && this.#carriers.has(pointer)) return;
    if (!this.isHeld(action)) this.tapped.add(action);
    if (action === 'item' && !this.#fingers.has(pointer)) this.#carriers.add(pointer);
    this.#fingers.set(pointer, action);
  }

  #lift(pointer: number): void {
    // The brake must still be on in the tick that lets the item go.
    if (this.#carriers.delete(pointer) && this.#fingers.get(pointer) === 'brake')
      this.tapped.add('brake');
    this.#fingers.delete(pointer);
  }

  releaseAll(): void {
    this.#fingers.clear();
    this.#carriers.clear();
    this.tapped.clear();
    this.steer = 0;
  }

  isHeld(action: Action): boolean {
    if (action === 'left') return this.steer >= HELD_STEER;
    if (action === 'right') return this.steer <= -HELD_STEER;
    if (action === 'item' && this.#carriers.size > 0) return true;
    for (const held of this.#fingers.values()) if (held === action) return true;
    return false;
  }

  steering(): number {
    return this.steer;
  }

  /** Touch buttons show pictures, so they have no labels. */
  labelsFor(): string[] {
    return [];
  }

  rumble(strength: number, seconds: number): void {
    // A phone vibrates at one strength, so a weaker rumble is shorter. It needs a touch first.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(strength * seconds * 300);
  }
}
