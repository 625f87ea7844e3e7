import { clamp } from '../../base/math/index.ts';
import { createInput, type KartInput, type RaceEvent } from '../../game/race/index.ts';
import type { Action, Device } from './device.ts';
import type { ControlSettings } from './settings.ts';

/** All that a race needs of whoever drives a kart. */
export interface InputSource {
  /** The input for one tick. The record is reused. */
  read(): KartInput;
  isHeld(action: Action): boolean;
  /** Told of that kart's own events. */
  feel(event: RaceEvent): void;
}

const HARD_CRASH_METRES_PER_SECOND = 20;

function rumbleOf(event: RaceEvent): [strength: number, seconds: number] | undefined {
  if (event.type === 'hit') return event.shielded ? [0.4, 0.15] : [1, 0.45];
  if (event.type === 'boost') return [0.55, 0.3];
  if (event.type === 'drift' && event.tier > 0) return [0.2 + event.tier * 0.1, 0.08];
  if (!('metresPerSecond' in event)) return undefined;
  const strength = Math.min(1, event.metresPerSecond / HARD_CRASH_METRES_PER_SECOND);
  return strength > 0.2 ? [strength, 0.14] : undefined;
}

/** One person, who may move between several devices at any time. */
export class Pilot implements InputSource {
  readonly #devices: readonly Device[];
  readonly #settings: () => ControlSettings;
  readonly #input = createInput();

  constructor(devices: readonly Device[], settings: () => ControlSettings) {
    this.#devices = devices;
    this.#settings = settings;
  }

  /** The one used last. */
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

  /** Now, or at any time since the last tick. */
  wasDown(action: Action): boolean {
    return this.#devices.some((device) => device.tapped.has(action) || device.isHeld(action));
  }

  read(): KartInput {
    const input = this.#input;
    // A thumb cannot be on the throttle and another button at once.
    const isByThumb = this.device.kind === 'touch' && (this.isHeld('drift') || this.isHeld('item'));
    const isOpen = this.acceleratesItself || isByThumb || this.wasDown('accelerate');
    const held = this.#devices.reduce((sum, device) => sum + device.steering(), 0);
    input.throttle = this.wasDown('brake') ? -1 : Number(isOpen);
    input.steer = clamp(held || +this.wasDown('left') - +this.wasDown('right'), -1, 1);
    input.drift = this.wasDown('drift');
    input.item = this.wasDown('item');
    input.rescue = this.wasDown('rescue');
    this.forgetTaps();
    return input;
  }

  /** For while the race stands still, or old taps would act when it goes on. */
  forgetTaps(): void {
    for (const device of this.#devices) device.tapped.clear();
  }

  feel(event: RaceEvent): void {
    const rumble = this.#settings().rumble ? rumbleOf(event) : undefined;
    if (rumble) this.device.rumble?.(...rumble);
  }
}
