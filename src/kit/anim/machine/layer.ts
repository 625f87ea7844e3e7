import type { Controller } from '../format.ts';
import type { Layer } from '../graph.ts';
import { CONSTANT, type CompiledState, compileStates, type Exit } from './compile.ts';
import type { EventLog } from './event-log.ts';
import type { Parameters } from './parameters.ts';
import { ROUNDING_PASSES, type Span, StatePlayback } from './state-playback.ts';

/** The most states that fade at once. Beyond it, the faintest gives its weight to another. */
const MOST_PLAYING = 12;
const MOST_TRANSITIONS_A_STEP = 4096;

/** One clip at one moment, with its share of its layer. */
export interface Sample {
  /** The clip's name in the model. */
  readonly clip: string;
  readonly seconds: number;
  readonly weight: number;
}

export interface ActiveState {
  readonly name: string;
  /** Its share of the layer. The shares add up to 1. */
  readonly weight: number;
  /** Where in its clips it is, from 0 to 1. */
  readonly phase: number;
}

/** What a layer plays now: all that a renderer or an editor needs. */
export interface LayerStatus {
  readonly name: string;
  readonly weight: number;
  /** The state that it is in, or is fading to. */
  readonly state: string;
  /**
   * The array is reused, and only the first `sampleCount` are valid. Weights may total less than 1.
   */
  readonly samples: readonly Sample[];
  readonly sampleCount: number;
  /** Returns a new list of the states that are fading out, followed by the current state. */
  activeStates(): ActiveState[];
}

/** Runs one layer's state machine, and cross-fades between its states. */
export class LayerMachine implements LayerStatus {
  readonly name: string;
  weight = 0;
  readonly samples: { clip: string; seconds: number; weight: number }[];
  sampleCount = 0;

  readonly #values: Float64Array;
  readonly #states: readonly CompiledState[];
  readonly #fixedWeight: number;
  readonly #weightParameter: number;
  /** The states that are playing, oldest first. Entries past the count are kept for reuse. */
  readonly #playing: StatePlayback[];
  #playingCount = 1;
  readonly #fade = { seconds: 0, elapsedSeconds: 0 };
  readonly #span: Span = { fromSeconds: 0, seconds: 0 };
  /**
   * The instant at which each state was last entered, so that a circle of transitions cannot loop.
   */
  readonly #visitedAt: Float64Array;
  #instant = 0;
  #mayTakeTrigger = false;

  constructor(layer: Layer, controller: Controller, parameters: Parameters) {
    const { name, weight, transitions } = layer;
    this.name = name;
    this.#values = parameters.values;
    this.#states = compileStates(layer, controller, parameters);
    this.#visitedAt = new Float64Array(this.#states.length);
    this.#fixedWeight = typeof weight === 'number' ? weight : 1;
    this.#weightParameter = typeof weight === 'number' ? CONSTANT : parameters.indexOf(weight);
    const length = transitions?.length ? MOST_PLAYING : 1;
    this.#playing = Array.from({ length }, () => new StatePlayback(this.#states[0]));
    this.samples = Array.from({ length: length * 2 }, () => ({ clip: '', seconds: 0, weight: 0 }));
    this.reset();
  }

  get state(): string {
    return this.#current.state.name;
  }

  get #current(): StatePlayback {
    return this.#playing[this.#playingCount - 1];
  }

  activeStates(): ActiveState[] {
    return this.#playing
      .slice(0, this.#playingCount)
      .map(({ state, weight, phase }) => ({ name: state.name, weight, phase: Math.max(0, phase) }));
  }

  reset(): void {
    this.#playingCount = 1;
    this.#current.start(this.#states[0], this.#values);
    this.#current.weight = 1;
    this.#sample();
  }

  /**
   * Splits the step at each transition, so that the result does not depend on the step's length.
   */
  update(step: Readonly<Span>, log: EventLog): void {
    for (let index = 0; index < this.#playingCount; index++)
      this.#playing[index].read(this.#values);
    const span = this.#span;
    span.fromSeconds = 0;
    this.#mayTakeTrigger = true;
    let isLast = step.seconds === 0;
    if (!isLast) this.#takeExits();
    this.#mayTakeTrigger = false;
    for (let turn = 0; !isLast; turn++) {
      const leftSeconds = step.seconds - span.fromSeconds;
      span.seconds = leftSeconds;
      if (turn < MOST_TRANSITIONS_A_STEP) this.#endSpanAtExit();
      isLast = span.seconds === leftSeconds;
      this.#advance(log);
      span.fromSeconds += span.seconds;
      // A transition at the very end of a step waits for the next step, and uses its parameters.
      if (!isLast) this.#takeExits();
    }
    this.#sample();
  }

  #holds({ tests, needsTrigger }: Exit): boolean {
    if (needsTrigger && !this.#mayTakeTrigger) return false;
    for (let index = 0; index < tests.length; index++) {
      const { parameter, is, above, below } = tests[index];
      const value = this.#values[parameter];
      if (Number.isNaN(is) ? value <= above || value >= below : value !== is) return false;
    }
    return true;
  }

  #dueExit(): Exit | undefined {
    const { state, passes } = this.#current;
    for (let index = 0; index < state.exits.length; index++) {
      const exit = state.exits[index];
      if (passes + ROUNDING_PASSES < exit.afterPasses || !this.#holds(exit)) continue;
      if (exit.needsTrigger || this.#visitedAt[exit.to] !== this.#instant) return exit;
    }
    return undefined;
  }

  #takeExits(): void {
    this.#instant++;
    for (let exit = this.#dueExit(); exit; exit = this.#dueExit()) {
      this.#visitedAt[exit.to] = this.#instant;
      this.#enter(exit);
      // What a trigger starts is not undone in the same instant by another trigger.
      if (exit.needsTrigger) this.#mayTakeTrigger = false;
    }
  }

  #endSpanAtExit(): void {
    const { state, passes, passesPerSecond } = this.#current;
    const pace = Math.abs(passesPerSecond);
    for (let index = 0; index < state.exits.length; index++) {
      const exit = state.exits[index];
      const leftPasses = exit.afterPasses - passes;
      const isInSpan =
        leftPasses > ROUNDING_PASSES && leftPasses + ROUNDING_PASSES < pace * this.#span.seconds;
      if (isInSpan && this.#holds(exit)) this.#span.seconds = leftPasses / pace;
    }
  }

  /** All that is playing fades out from the weight that it has now, so nothing jumps. */
  #enter({ to, fadeSeconds }: Exit): void {
    if (this.#current.weight === 0) this.#playingCount--;
    if (this.#playingCount === this.#playing.length) this.#dropFaintest();
    for (let index = 0; index < this.#playingCount; index++)
      this.#playing[index].fadingFrom = this.#playing[index].weight;
    this.#playingCount++;
    this.#current.start(this.#states[to], this.#values);
    this.#fade.seconds = fadeSeconds;
    this.#fade.elapsedSeconds = 0;
    this.#weigh();
  }

  #dropFaintest(): void {
    const playing = this.#playing;
    let faintest = 0;
    for (let index = 1; index < playing.length; index++)
      if (playing[index].weight < playing[faintest].weight) faintest = index;
    const spare = playing[faintest];
    playing.copyWithin(faintest, faintest + 1);
    playing[--this.#playingCount] = spare;
    // The weight goes to a later playback of the same state if there is one, as that looks most
    // alike.
    let receiver = Math.min(faintest, this.#playingCount - 1);
    for (let index = this.#playingCount - 1; index >= faintest; index--)
      if (playing[index].state === spare.state) receiver = index;
    playing[receiver].weight += spare.weight;
  }

  #advance(log: EventLog): void {
    const last = this.#playingCount - 1;
    for (let index = 0; index <= last; index++)
      this.#playing[index].advance(this.#span, index === last ? log : undefined);
    if (last === 0) return;
    this.#fade.elapsedSeconds += this.#span.seconds;
    this.#weigh();
  }

  #weigh(): void {
    const { seconds, elapsedSeconds } = this.#fade;
    const current = this.#current;
    const last = this.#playingCount - 1;
    const share = elapsedSeconds < seconds ? elapsedSeconds / seconds : 1;
    current.weight = share * share * (3 - 2 * share);
    for (let index = 0; index < last; index++)
      this.#playing[index].weight = this.#playing[index].fadingFrom * (1 - current.weight);
    if (share < 1) return;
    this.#playing[last] = this.#playing[0];
    this.#playing[0] = current;
    this.#playingCount = 1;
  }

  #sample(): void {
    const parameter = this.#weightParameter;
    const given = parameter === CONSTANT ? this.#fixedWeight : this.#values[parameter];
    this.weight = Math.max(0, Math.min(1, given));
    this.sampleCount = 0;
    for (let index = 0; index < this.#playingCount; index++) {
      const { state, phase, weight, lowerPoint, upperShare } = this.#playing[index];
      for (let side = 0; side < 2; side++) {
        const share = weight * (side === 0 ? 1 - upperShare : upperShare);
        const clip = share > 0 ? state.points[lowerPoint + side].clip : undefined;
        if (!clip) continue;
        const sample = this.samples[this.sampleCount++];
        sample.clip = clip.name;
        sample.seconds = Math.max(0, phase) * clip.seconds;
        sample.weight = share;
      }
    }
  }
}
