/** The whole state of a generator, as plain data that can sit inside a race. */
export interface Random {
  state: number;
}

export function createRandom(seed: number): Random {
  return { state: scramble(seed | 0) };
}

/** Spreads each bit of a 32-bit integer over all the others. */
export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** Uniform in [0, 1). */
export function nextRandom(random: Random): number {
  random.state = (random.state + 0x9e3779b9) | 0;
  return (scramble(random.state) >>> 0) / 0x100000000;
}

export function randomBetween(random: Random, low: number, high: number): number {
  return low + (high - low) * nextRandom(random);
}

export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  const rest = [...items];
  return items.flatMap(() => rest.splice(Math.floor(nextRandom(random) * rest.length), 1));
}
