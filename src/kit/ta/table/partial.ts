import { firstByName } from '../bank/index.ts';
import type { TdfDocument } from '../tdf/index.ts';

/** Whether a table is some sections taken from another, and so does not start as that does. */
export function isExtract(table: TdfDocument, full: TdfDocument): boolean {
  const [own, others] = [firstByName(table.sections), firstByName(full.sections)];
  const [first] = others.keys();
  return first !== undefined && !own.has(first) && [...own.keys()].every((it) => others.has(it));
}

/** Whether a table is an extract of another, or has no more than half of its sections or keys. */
export function isPartialTable(table: TdfDocument, full: TdfDocument): boolean {
  const sections = firstByName(table.sections);
  const wanted = [...firstByName(full.sections)];
  const heldKeys = wanted.flatMap(([name, { byKey }]) =>
    [...byKey.keys()].map((key) => Boolean(sections.get(name)?.byKey.has(key))),
  );
  const isFew = (held: readonly boolean[]): boolean =>
    held.length > 0 && held.filter(Boolean).length <= held.length / 2;
  return (
    isExtract(table, full) || isFew(wanted.map(([name]) => sections.has(name))) || isFew(heldKeys)
  );
}
