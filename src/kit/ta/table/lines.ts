// An event's lines in sound.tdf, rewritten so that their numbers never have a gap.
import {
  findField,
  findSection,
  removeTdfKey,
  setTdfValue,
  type TdfDocument,
  type TdfSection,
} from '../tdf/index.ts';

export interface Line {
  readonly sound: string;
  readonly caption: string;
}

/** The bare key counts as 0. */
const numberOf = (key: string, event: string): number => Number(key.slice(event.length));

/** The bare key first, then by number. Those behind a gap, which never play, are among them. */
export function keysOf(section: TdfSection | undefined, event: string): string[] {
  const pattern = new RegExp(`^${event}([1-9]\\d*)?$`);
  return [...(section?.byKey.keys() ?? [])]
    .filter((key) => pattern.test(key))
    .sort((first, second) => numberOf(first, event) - numberOf(second, event));
}

/** The keys up to the first gap. */
export function playingKeysOf(section: TdfSection | undefined, event: string): string[] {
  const keys = keysOf(section, event);
  const firstNumber = keys[0] === event ? 0 : 1;
  return keys.filter((key, index) => numberOf(key, event) === firstNumber + index);
}

export function lineOf(section: TdfSection | undefined, key: string): Line {
  const valueAt = (at: string): string => (section && findField(section, at)?.value) ?? '';
  return { sound: valueAt(key), caption: valueAt(`${key}text`) };
}

export function linesOf(section: TdfSection | undefined, event: string): Line[] {
  return keysOf(section, event).map((key) => lineOf(section, key));
}

function keysFor(section: TdfSection | undefined, event: string, count: number): string[] {
  const firstNumber = section?.byKey.has(event) ? 0 : 1;
  return Array.from({ length: count }, (_, index) => `${event}${firstNumber + index || ''}`);
}

/** Touches only the keys whose values change. */
function withKeys(
  document: TdfDocument,
  category: string,
  event: string,
  lines: readonly (readonly [key: string, line: Line])[],
): TdfDocument {
  const section = findSection(document, category);
  const wanted = new Map<string, string | undefined>(
    keysOf(section, event).flatMap((key) => [
      [key, undefined],
      [`${key}text`, undefined],
    ]),
  );
  for (const [key, { sound, caption }] of lines) {
    const hasEmptyCaption = section && findField(section, `${key}text`)?.value === '';
    wanted.set(key, sound).set(`${key}text`, caption || (hasEmptyCaption ? '' : undefined));
  }
  let edited = document;
  for (const [key, value] of wanted) {
    if (value === (section && findField(section, key)?.value)) continue;
    edited =
      value === undefined
        ? removeTdfKey(edited, category, key)
        : setTdfValue(edited, category, key, value);
  }
  return edited;
}

/** Makes these the event's only lines. */
export function withLines(
  document: TdfDocument,
  category: string,
  event: string,
  lines: readonly Line[],
): TdfDocument {
  const keys = keysFor(findSection(document, category), event, lines.length);
  return withKeys(
    document,
    category,
    event,
    lines.map((line, index) => [keys[index], line]),
  );
}

/** As `withLines`, but lines behind a gap are kept, and stay behind one, since they were silent. */
export function withPlayingLines(
  document: TdfDocument,
  category: string,
  event: string,
  lines: readonly Line[],
): TdfDocument {
  const section = findSection(document, category);
  const dead = keysOf(section, event).slice(playingKeysOf(section, event).length);
  const keys = keysFor(section, event, lines.length);
  const gap = numberOf(keys.at(-1) ?? event, event) + 1;
  const shift = Math.max(0, gap + 1 - numberOf(dead[0] ?? event, event));
  return withKeys(document, category, event, [
    ...lines.map((line, index) => [keys[index], line] as const),
    ...dead.map(
      (key) => [`${event}${numberOf(key, event) + shift}`, lineOf(section, key)] as const,
    ),
  ]);
}
