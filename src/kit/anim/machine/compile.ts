// Turns a layer's names into indices once, so that a step looks nothing up by name.
import type { BoundClip, Controller } from '../format.ts';
import { ANY_STATE, type Condition, entryOf, type Layer, type State } from '../graph.ts';
import type { Parameters } from './parameters.ts';

/** This is used in place of a parameter's index when the value is a constant. */
export const CONSTANT = -1;

export interface Point {
  readonly at: number;
  readonly clip: BoundClip | undefined;
}

export interface Test {
  readonly parameter: number;
  /** The value that the parameter must have, or NaN if it is tested against the range. */
  readonly is: number;
  readonly above: number;
  readonly below: number;
}

export interface Exit {
  readonly to: number;
  readonly tests: readonly Test[];
  readonly needsTrigger: boolean;
  readonly afterPasses: number;
  readonly fadeSeconds: number;
}

export interface CompiledState {
  readonly name: string;
  /** A single clip is a blend of one point. */
  readonly points: readonly Point[];
  readonly blendParameter: number;
  readonly loops: boolean;
  /** The length of one pass, or 0 to use the clips' own length. */
  readonly seconds: number;
  readonly speed: number;
  readonly speedParameter: number;
  readonly events: NonNullable<State['events']>;
  readonly exits: Exit[];
}

/** The slot's own clip, or else its fallback's. */
export function clipOfSlot({ clips, fallbacks }: Controller, slot = ''): BoundClip | undefined {
  return entryOf(clips, slot) ?? entryOf(clips, entryOf(fallbacks, slot) ?? '');
}

function compileState(state: State, controller: Controller, parameters: Parameters): CompiledState {
  const { blend, speed } = state;
  const points = blend?.points ?? [{ at: 0, clip: state.clip }];
  return {
    name: state.name,
    points: points.map(({ at, clip }) => ({ at, clip: clipOfSlot(controller, clip) })),
    blendParameter: blend ? parameters.indexOf(blend.parameter) : CONSTANT,
    loops: state.loop,
    seconds: state.seconds ?? 0,
    speed: typeof speed === 'number' ? speed : 1,
    speedParameter: typeof speed === 'number' ? CONSTANT : parameters.indexOf(speed),
    events: state.events ?? [],
    exits: [],
  };
}

function compileTest({ parameter, is, above, below }: Condition, parameters: Parameters): Test {
  const hasRange = above !== undefined || below !== undefined;
  return {
    parameter: parameters.indexOf(parameter),
    is: hasRange ? Number.NaN : Number(is ?? true),
    above: above ?? -Infinity,
    below: below ?? Infinity,
  };
}

export function compileStates(
  layer: Layer,
  controller: Controller,
  parameters: Parameters,
): CompiledState[] {
  const states = layer.states.map((state) => compileState(state, controller, parameters));
  for (const { from, to, when = [], afterPasses = 0, fadeSeconds } of layer.transitions ?? []) {
    const tests = when.map((condition) => compileTest(condition, parameters));
    const needsTrigger = tests.some(({ parameter }) => parameters.isTrigger(parameter));
    const target = states.findIndex(({ name }) => name === to);
    const exit = { to: target, tests, needsTrigger, afterPasses, fadeSeconds };
    const sources = new Set([from].flat());
    for (const { name, exits } of states) {
      // A flag that stays up must not restart its state at every step, but a trigger should.
      const isSource = from === ANY_STATE ? name !== to || needsTrigger : sources.has(name);
      if (isSource) exits.push(exit);
    }
  }
  return states;
}
