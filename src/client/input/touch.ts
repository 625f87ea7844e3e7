import { type Action, type Device, HELD_STEER } from './device.ts';

/** The state of the touch controls, which their components on the screen keep up to date. */
export class TouchPad implements Device {
  readonly kind = 'touch';
  readonly tapped = new Set<Action>();
  usedMilliseconds = 0;
  steer = 0;
  /** Each finger's action by pointer id, so that a button is held until its last finger lifts. */
  readonly #fingers = new Map<number, Action>();

  /** Records which button a finger is on. With no action, the finger has lifted or slid off. */
  put(pointer: number, action: Action | undefined): void {
    if (action && !this.isHeld(action)) this.tapped.add(action);
    if (action) this.#fingers.set(pointer, action);
    else this.#fingers.delete(pointer);
  }

  releaseAll(): void {
    this.#fingers.clear();
    this.tapped.clear();
    this.steer = 0;
  }

  isHeld(action: Action): boolean {
    if (action === 'left') return this.steer >= HELD_STEER;
    if (action === 'right') return this.steer <= -HELD_STEER;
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
