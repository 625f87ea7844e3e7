import type { Parameter } from '../graph.ts';
import { suggest } from '../nearest.ts';

/** Every parameter as a number: a flag is 0 or 1, and a trigger is 1 until the next step ends. */
export class Parameters {
  readonly values: Float64Array;
  readonly #indices: ReadonlyMap<string, number>;
  readonly #definitions: readonly Parameter[];
  readonly #triggers: readonly number[];

  constructor(definitions: Readonly<Record<string, Parameter>>) {
    this.#definitions = Object.values(definitions);
    this.#indices = new Map(Object.keys(definitions).map((name, index) => [name, index]));
    this.#triggers = [...this.#indices.values()].filter((index) => this.isTrigger(index));
    this.values = new Float64Array(this.#definitions.length);
    this.reset();
  }

  has(name: string): boolean {
    return this.#indices.has(name);
  }

  indexOf(name: string): number {
    const index = this.#indices.get(name);
    if (index !== undefined) return index;
    throw new RangeError(`there is no parameter "${name}"; ${suggest(name, this.#indices.keys())}`);
  }

  isNumber(index: number): boolean {
    return this.#definitions[index].type === 'number';
  }

  isTrigger(index: number): boolean {
    return this.#definitions[index].type === 'trigger';
  }

  clearTriggers(): void {
    for (let at = 0; at < this.#triggers.length; at++) this.values[this.#triggers[at]] = 0;
  }

  reset(): void {
    for (const [index, definition] of this.#definitions.entries())
      this.values[index] = 'initial' in definition ? Number(definition.initial ?? 0) : 0;
  }
}
