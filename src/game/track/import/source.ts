import { InputError } from '../../../base/text/index.ts';

export const IMPORT_LIMITS = {
  /** Of a file, and of what it unpacks to. Garmin's TCX takes 700 bytes a point. */
  bytes: 150_000_000,
  points: 200_000,
  lapMetres: 80_000,
  crossings: 40,
} as const;

/** A point of a file's line. `east` and `north` are metres, or degrees on the globe. */
export interface SourcePoint {
  readonly east: number;
  readonly north: number;
  readonly elevationMetres?: number | undefined;
  readonly rightMetres?: number | undefined;
  readonly leftMetres?: number | undefined;
  /** Which road a map has on top where two cross: 1 on a bridge, and -1 in a tunnel. */
  readonly layer?: number | undefined;
}

/** A recording, a drawn line, or one way of a map. */
export interface SourceLine {
  readonly name?: string | undefined;
  readonly points: readonly SourcePoint[];
}

/** What a reader finds in a file. */
export interface Source {
  readonly isDegrees: boolean;
  readonly lines: readonly SourceLine[];
  /** What the reader assumed or left out. */
  readonly notes: readonly string[];
}

export function checkPointCount(count: number): void {
  if (count <= IMPORT_LIMITS.points) return;
  throw new InputError(`the file has over ${IMPORT_LIMITS.points} points; keep one lap of it`);
}

/** Refuses a file by its count of a global pattern, which is far quicker than parsing it. */
export function checkPointMarks(text: string, mark: RegExp): void {
  let count = 0;
  for (const _ of text.matchAll(mark)) checkPointCount(++count);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A user's text, cut to fit in a message. */
export function quoted(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return `"${line.length > 40 ? `${line.slice(0, 40)}…` : line}"`;
}

export function spanOf(values: readonly number[]): number {
  return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
}
