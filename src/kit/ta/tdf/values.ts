import { foldCase } from '../source.ts';
import type { TdfField, TdfSection } from './parse.ts';

/** Finds a key in any letter case. If it is repeated, the last one counts. */
export function findField(section: TdfSection, key: string): TdfField | undefined {
  return section.byKey.get(foldCase(key));
}

/** Finds a section in any letter case. If it is repeated, the first one counts. */
export function findSection(parent: TdfSection, name: string): TdfSection | undefined {
  const folded = foldCase(name);
  return parent.sections.find((section) => foldCase(section.name) === folded);
}

/** Reads an integer as the game does: `12abc` is 12, `NONE` is 0, and it wraps at 32 bits. */
export function readInteger(value = ''): number {
  const [, sign, digits] = /^([+-]?)(\d*)/.exec(value) as RegExpExecArray;
  let whole = 0;
  for (const digit of digits) whole = (Math.imul(whole, 10) + Number(digit)) | 0;
  return sign === '-' ? -whole | 0 : whole;
}

/** Reads a number as the game does, which never fails. The exponent may follow a `d`. */
export function readFloat(value = ''): number {
  const [number] = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:[ed][+-]?\d+)?/i.exec(value) ?? ['0'];
  const float = Number(number.replace(/d/i, 'e'));
  return Number.isFinite(float) ? float : 0;
}

/** Reads a flag as the game does. Only the lowest bit counts, so `2` and `true` are false. */
export function readFlag(value = ''): boolean {
  return (readInteger(value) & 1) === 1;
}
