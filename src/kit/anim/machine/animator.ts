import type { Controller } from '../format.ts';
import { EventLog } from './event-log.ts';
import { LayerMachine, type LayerStatus } from './layer.ts';
import { Parameters } from './parameters.ts';
import type { Span } from './state-playback.ts';

/** Runs a controller. It knows no renderer and no clock: it says which clips play, and how much. */
export class Animator {
  readonly controller: Controller;
  readonly #parameters: Parameters;
  readonly #layers: readonly LayerMachine[];
  readonly #log = new EventLog();
  readonly #step: Span = { fromSeconds: 0, seconds: 0 };

  constructor(controller: Controller) {
    this.controller = controller;
    this.#parameters = new Parameters(controller.parameters);
    this.#layers = controller.layers.map(
      (layer) => new LayerMachine(layer, controller, this.#parameters),
    );
  }

  /** Each layer's status, lowest first, as in the controller. */
  get layers(): readonly LayerStatus[] {
    return this.#layers;
  }

  has(parameter: string): boolean {
    return this.#parameters.has(parameter);
  }

  /** Returns a number parameter's value, or whether a flag is set or a trigger is waiting. */
  get(parameter: string): number | boolean {
    const value = this.#parameters.values[this.#parameters.indexOf(parameter)];
    return this.controller.parameters[parameter].type === 'number' ? value : value !== 0;
  }

  set(parameter: string, value: number | boolean): void {
    const index = this.#parameters.indexOf(parameter);
    const number = Number(value);
    if (!Number.isFinite(number)) throw new RangeError(`"${parameter}" cannot be ${value}`);
    this.#parameters.values[index] = this.#parameters.isNumber(index) ? number : number && 1;
  }

  /**
   * Fires a trigger. Every layer sees it in the next step that takes time, and then it is cleared.
   */
  trigger(parameter: string): void {
    const index = this.#parameters.indexOf(parameter);
    if (!this.#parameters.isTrigger(index))
      throw new RangeError(`"${parameter}" is not a trigger; use set()`);
    this.#parameters.values[index] = 1;
  }

  /**
   * Moves time on, and returns the events that it passed, in order, in a list that is reused.
   * A step of 0 follows the parameters of blends and weights, and does nothing else.
   */
  update(seconds: number): readonly string[] {
    if (!Number.isFinite(seconds)) throw new RangeError(`a step cannot last ${seconds} seconds`);
    // The first timestamp of a browser's frame can be earlier than a clock read before it.
    this.#step.seconds = Math.max(0, seconds);
    this.#log.clear();
    for (let index = 0; index < this.#layers.length; index++)
      this.#layers[index].update(this.#step, this.#log);
    if (seconds > 0) this.#parameters.clearTriggers();
    return this.#log.names;
  }

  /** Puts every layer in its first state, and every parameter at its initial value. */
  reset(): void {
    this.#parameters.reset();
    for (const layer of this.#layers) layer.reset();
  }
}
