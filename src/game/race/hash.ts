import { scramble } from '../../base/math/index.ts';
import type { Race } from './state.ts';

type Tree = Record<string, unknown>;

const bits = new DataView(new ArrayBuffer(8));

const stir = (hash: number, word: number): number => (scramble(hash ^ word) + 0x632be5ab) | 0;

function hashValue(start: number, value: unknown): number {
  let hash = start;
  if (typeof value === 'string') {
    for (let index = 0; index < value.length; index++) hash = stir(hash, value.charCodeAt(index));
  } else if (typeof value === 'object') {
    for (const key in value) if (key !== 'events') hash = hashValue(hash, (value as Tree)[key]);
  } else {
    // Adding 0 turns -0 into 0, as JSON does.
    bits.setFloat64(0, Number(value) + 0);
    hash = stir(stir(hash, bits.getInt32(0)), bits.getInt32(4));
  }
  return hash;
}

/** Eight hexadecimal digits that depend on every bit of the state. */
export function hashRace(race: Race): string {
  return (hashValue(1, race) >>> 0).toString(16).padStart(8, '0');
}
