// The loosely typed values that map files in JSON share.
import type { Tags } from './way.ts';

export type Path = readonly (string | number)[];
export type Members = Record<string, unknown>;

/** Spreadsheet converters write numbers in quotes. */
export function numberOf(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

/** An object's plain values as text, under keys in lower case. */
export function tagsIn(value: unknown): Tags {
  const entries = Object.entries(typeof value === 'object' ? Object(value) : {});
  return Object.fromEntries(
    entries
      .filter(([, item]) => typeof item !== 'object' && item !== '')
      .map(([key, item]) => [key.toLowerCase(), String(item)]),
  );
}
