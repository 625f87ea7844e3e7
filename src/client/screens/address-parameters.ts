import { InputError } from '../../base/text/index.ts';

const ON = ['on', 'true', '1'];
const OFF = ['off', 'false', '0'];

/** Reads the values of a page's address. One that is absent gives nothing, and a wrong one throws. */
export class AddressParameters {
  readonly #parameters: URLSearchParams;

  constructor(search: string) {
    this.#parameters = new URLSearchParams(search);
  }

  has(name: string): boolean {
    return this.#parameters.has(name);
  }

  text(name: string): string | undefined {
    return this.#parameters.get(name)?.trim() || undefined;
  }

  whole(name: string, least: number, most: number): number | undefined {
    const text = this.text(name);
    if (!text) return undefined;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InputError(`${name} is "${text}"; give a whole number from ${least} to ${most}`);
  }

  oneOf<Value extends string>(name: string, values: readonly Value[]): Value | undefined {
    const text = this.text(name)?.toLowerCase();
    const value = values.find((candidate) => candidate.toLowerCase() === text);
    if (value || !text) return value;
    throw new InputError(`${name} is "${text}"; choose from ${values.join(', ')}`);
  }

  idOf(name: string, entries: readonly { id: string }[]): string | undefined {
    return this.oneOf(
      name,
      entries.map(({ id }) => id),
    );
  }

  /** A name with no value, as in `?mirror`, switches it on. */
  isOn(name: string): boolean | undefined {
    if (!this.has(name)) return undefined;
    const value = this.oneOf(name, [...ON, ...OFF]);
    return value === undefined || ON.includes(value);
  }
}
