// What a schema cannot say: that every name in a template or controller means something.
import type { z } from 'zod';
import {
  ANY_STATE,
  type Condition,
  entryOf,
  type Layer,
  type Parameter,
  type State,
  type Transition,
} from './graph.ts';
import { suggest } from './nearest.ts';

type Path = readonly (string | number)[];

interface Graph {
  readonly parameters: Readonly<Record<string, Parameter>>;
  readonly masks: object;
  readonly layers: readonly Layer[];
}

/** Reports the first fault only, since only that one is shown. */
export class ReferenceCheck {
  readonly #context: z.RefinementCtx;
  readonly #graph: Graph;
  readonly #slots: ReadonlySet<string>;
  #hasFailed = false;

  constructor(context: z.RefinementCtx, graph: Graph, slots: Iterable<string>) {
    this.#context = context;
    this.#graph = graph;
    this.#slots = new Set(slots);
  }

  refuse(path: Path, input: unknown, message: string): void {
    if (!this.#hasFailed)
      this.#context.addIssue({ code: 'custom', path: [...path], input, message });
    this.#hasFailed = true;
  }

  known(path: Path, name: string | undefined, kind: string, names: ReadonlySet<string>): void {
    if (name === undefined || names.has(name) || this.#hasFailed) return;
    this.refuse(path, name, `no ${kind} has this name; ${suggest(name, names)}`);
  }

  slot(path: Path, name: string | undefined): void {
    this.known(path, name, 'slot', this.#slots);
  }

  layers(): void {
    const masks = new Set(Object.keys(this.#graph.masks));
    this.#distinct(['layers'], this.#graph.layers);
    for (const [index, layer] of this.#graph.layers.entries()) {
      const path = ['layers', index];
      this.known([...path, 'mask'], layer.mask, 'mask', masks);
      this.#parameter([...path, 'weight'], layer.weight, ['number', 'flag']);
      if (layer.relativeTo && layer.mode !== 'additive')
        this.refuse([...path, 'relativeTo'], layer.relativeTo, 'this needs "mode": "additive"');
      const states = this.#distinct([...path, 'states'], layer.states);
      for (const [at, state] of layer.states.entries()) this.#state([...path, 'states', at], state);
      for (const [at, transition] of (layer.transitions ?? []).entries())
        this.#transition([...path, 'transitions', at], transition, states);
    }
  }

  #distinct(path: Path, entries: readonly { name: string }[]): Set<string> {
    const names = new Set<string>();
    for (const [index, { name }] of entries.entries()) {
      if (names.has(name))
        this.refuse([...path, index, 'name'], name, 'an earlier entry has this name; change one');
      names.add(name);
    }
    return names;
  }

  #parameter(path: Path, name: string | number, types: readonly Parameter['type'][]): void {
    if (typeof name === 'number' || this.#hasFailed) return;
    const { parameters } = this.#graph;
    const type = entryOf(parameters, name)?.type;
    if (!type) this.known(path, name, 'parameter', new Set(Object.keys(parameters)));
    else if (!types.includes(type))
      this.refuse(path, name, `this is a ${type}; name a ${types.join(' or ')} parameter`);
  }

  #state(path: Path, { clip, blend, speed }: State): void {
    this.slot([...path, 'clip'], clip);
    this.#parameter([...path, 'speed'], speed, ['number']);
    if (!blend) return;
    if (clip) this.refuse([...path, 'clip'], clip, 'give "clip" or "blend", not both');
    this.#parameter([...path, 'blend', 'parameter'], blend.parameter, ['number']);
    for (const [index, point] of blend.points.entries()) {
      const pointPath = [...path, 'blend', 'points', index];
      this.slot([...pointPath, 'clip'], point.clip);
      if (index > 0 && point.at <= blend.points[index - 1].at)
        this.refuse([...pointPath, 'at'], point.at, 'put the points in rising order');
    }
  }

  #transition(path: Path, transition: Transition, states: ReadonlySet<string>): void {
    const { from, to, when = [], afterPasses } = transition;
    for (const name of from === ANY_STATE ? [] : [from].flat())
      this.known([...path, 'from'], name, 'state of this layer', states);
    this.known([...path, 'to'], to, 'state of this layer', states);
    if (when.length === 0 && afterPasses === undefined)
      this.refuse(path, undefined, 'it would be taken at once; add "when" or "afterPasses"');
    for (const [index, condition] of when.entries())
      this.#condition([...path, 'when', index], condition);
  }

  #condition(path: Path, { parameter, is, above, below }: Condition): void {
    this.#parameter([...path, 'parameter'], parameter, ['number', 'flag', 'trigger']);
    const type = entryOf(this.#graph.parameters, parameter)?.type;
    const hasRange = above !== undefined || below !== undefined;
    const refuse = (advice: string): void =>
      this.refuse(path, undefined, `"${parameter}" is a ${type}; ${advice}`);
    if (type === 'trigger' && (hasRange || is !== undefined)) refuse('give its name alone');
    if (type === 'flag' && (hasRange || typeof is === 'number'))
      refuse('give its name alone, or "is": false');
    if (type === 'number' && (typeof is === 'boolean' || hasRange === (is !== undefined)))
      refuse('give "above", "below" or both, or else a number in "is"');
    if ((above ?? -Infinity) >= (below ?? Infinity)) refuse('make "above" less than "below"');
  }
}
