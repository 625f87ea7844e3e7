import { createHash } from 'node:crypto';

/** Makes an id of twenty hexadecimal digits from the values that identify a row. */
export function digestOf(...values: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 20);
}
