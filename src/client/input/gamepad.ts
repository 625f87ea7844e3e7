import { type Action, type Device, HELD_STEER } from './device.ts';
import { buttonLabel } from './labels.ts';
import { type Bindings, USUAL_BUTTONS } from './settings.ts';

/** This tilt counts as full, because a worn stick does not reach its rim. */
const FULL_TILT = 0.95;
const TRIGGER_PRESSED = 0.25;
/** A smaller tilt does not mark the pad as in use, because a stick may drift. */
const DELIBERATE_TILT = 0.5;

/** Rescales a tilt so that it runs from 0 at the edge of the dead zone to 1 near the rim. */
export function pastDeadZone(tilt: number, deadZone: number): number {
  const share = (Math.abs(tilt) - deadZone) / (FULL_TILT - deadZone);
  return share > 0 ? Math.sign(tilt) * Math.min(1, share) : 0;
}

/** One of the browser's gamepad slots. It outlives the pad, which may be plugged in again. */
export class Pad implements Device {
  readonly kind = 'gamepad';
  readonly tapped = new Set<Action>();
  usedMilliseconds = 0;
  bindings: Bindings<number> = USUAL_BUTTONS;
  deadZone = 0;
  state: Gamepad | undefined;
  readonly #held = new Set<number>();

  /** Takes the pad's latest state, and returns the buttons that have just been pressed. */
  poll(state: Gamepad | undefined, nowMilliseconds: number): number[] {
    this.state = state;
    const down = (state?.buttons ?? []).flatMap(({ pressed, value }, button) =>
      pressed || value > TRIGGER_PRESSED ? button : [],
    );
    const fresh = down.filter((button) => !this.#held.has(button));
    this.#held.clear();
    for (const button of down) this.#held.add(button);
    if (fresh.length > 0 || Math.hypot(...this.stick) > DELIBERATE_TILT)
      this.usedMilliseconds = nowMilliseconds;
    return fresh;
  }

  /** The left stick's tilt to the right and downwards, each from -1 to 1. */
  get stick(): [number, number] {
    return [this.state?.axes[0] ?? 0, this.state?.axes[1] ?? 0];
  }

  isPressed(button: number): boolean {
    return this.#held.has(button);
  }

  isHeld(action: Action): boolean {
    if (action === 'left') return this.steering() >= HELD_STEER;
    if (action === 'right') return this.steering() <= -HELD_STEER;
    return this.#isButtonHeld(action);
  }

  #isButtonHeld(action: Action): boolean {
    return this.bindings[action].some((button) => this.#held.has(button));
  }

  steering(): number {
    const byButtons = Number(this.#isButtonHeld('left')) - Number(this.#isButtonHeld('right'));
    return byButtons || pastDeadZone(-this.stick[0], this.deadZone);
  }

  labelsFor(action: Action): string[] {
    return this.bindings[action].map((button) => buttonLabel(button, this.state?.id ?? ''));
  }

  rumble(strength: number, seconds: number): void {
    const effect = {
      duration: seconds * 1000,
      strongMagnitude: strength * strength,
      weakMagnitude: strength,
    };
    // Firefox has no actuator, and the call is rejected while the page is hidden.
    this.state?.vibrationActuator?.playEffect('dual-rumble', effect).catch(() => undefined);
  }
}
