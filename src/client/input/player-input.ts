import { clamp } from '../../base/math/index.ts';
import { createInput, type KartInput, type RaceEvent } from '../../game/race/index.ts';
import type { Action, Device } from './device.ts';
import type { ControlSettings } from './settings.ts';

/** All that a race needs of whoever drives a kart. */
export interface InputSource {
  /** Returns the input for one tick, in an object that the next call reuses. */
  read(): KartInput;
  isHeld(action: Action): boolean;
  /** Is called with each race event of this kart, so that a device can rumble. */
  onKartEvent(event: RaceEvent): void;
}

const HARD_CRASH_METRES_PER_SECOND = 20;

function rumbleOf(event: RaceEvent): [strength: number, seconds: number] | undefined {
  if (event.type === 'hit') return event.shielded ? [0.4, 0.15] : [1, 0.45];
  if (event.type === 'block') return [0.4, 0.15];
  if (event.type === 'targeted') return [0.3, 0.4];
  if (event.type === 'trick') return [0.3, 0.08];
  if (event.type === 'boost') return [0.55, 0.3];
  if (event.type === 'drift' && event.tier > 0) return [0.2 + event.tier * 0.1, 0.08];
  if (!('metresPerSecond' in event)) return undefined;
  const strength = Math.min(1, event.metresPerSecond / HARD_CRASH_METRES_PER_SECOND);
  return strength > 0.2 ? [strength, 0.14] : undefined;
}

/** Combines one person's devices into a kart's input. They may switch device at any time. */
export class PlayerInput implements InputSource {
  /** Whether the steering assist is on. The screen that reads this input decides that. */
  hasAssist = false;
  readonly #devices: readonly Device[];
  readonly #settings: () => ControlSettings;
  readonly #input = createInput();

  constructor(devices: readonly Device[], settings: () => ControlSettings) {
    this.#devices = devices;
    this.#settings = settings;
  }

  /** The device that was used last. */
  get device(): Device {
    return this.#devices.reduce((latest, device) =>
      device.usedMilliseconds > latest.usedMilliseconds ? device : latest,
    );
  }

  get acceleratesItself(): boolean {
    const { autoAccelerate } = this.#settings();
    return autoAccelerate === 'always' || autoAccelerate === this.device.kind;
  }

  isHeld(action: Action): boolean {
    return this.#devices.some((device) => device.isHeld(action));
  }

  /** Whether the action is held now, or was pressed at any time since the last tick. */
  wasDown(action: Action): boolean {
    return this.#devices.some((device) => device.tapped.has(action) || device.isHeld(action));
  }

  read(): KartInput {
    const input = this.#input;
    // One thumb cannot hold the throttle and another button, so those buttons accelerate too.
    const isTouchAction =
      this.device.kind === 'touch' && (this.isHeld('drift') || this.isHeld('item'));
    const isOpen = this.acceleratesItself || isTouchAction || this.wasDown('accelerate');
    const held = this.#devices.reduce((sum, device) => sum + device.steering(), 0);
    input.throttle = this.wasDown('brake') ? -1 : Number(isOpen);
    input.steer = clamp(held || +this.wasDown('left') - +this.wasDown('right'), -1, 1);
    input.drift = this.wasDown('drift');
    input.item = this.wasDown('item');
    input.rescue = this.wasDown('rescue');
    input.assist = this.hasAssist;
    this.forgetTaps();
    return input;
  }

  /** Call this while the race is paused, or old taps would take effect when it resumes. */
  forgetTaps(): void {
    for (const device of this.#devices) device.tapped.clear();
  }

  onKartEvent(event: RaceEvent): void {
    const rumble = this.#settings().rumble ? rumbleOf(event) : undefined;
    if (rumble) this.device.rumble?.(...rumble);
  }
}
