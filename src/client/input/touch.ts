import { type Action, type Device, HELD_STEER } from './device.ts';

/** What the fingers are doing. The controls on the screen keep it up to date. */
export class TouchPad implements Device {
  readonly kind = 'touch';
  readonly tapped = new Set<Action>();
  usedMilliseconds = 0;
  steer = 0;
  /** By pointer, so that two fingers on one button hold it until both have gone. */
  readonly #fingers = new Map<number, Action>();

  /** With no action, the finger has lifted or slid off. */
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

  /** Its buttons bear pictures. */
  labelsFor(): string[] {
    return [];
  }

  rumble(strength: number, seconds: number): void {
    // A phone has one strength, and buzzes only once the page has been touched.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(strength * seconds * 300);
  }
}
