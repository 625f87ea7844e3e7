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

/** The bare key first, then by number. Those behind a gap, which never play, are among them. */
function keysOf(section: TdfSection | undefined, event: string): string[] {
  const pattern = new RegExp(`^${event}([1-9]\\d*)?$`);
  const numberOf = (key: string): number => Number(key.slice(event.length));
  return [...(section?.byKey.keys() ?? [])]
    .filter((key) => pattern.test(key))
    .sort((first, second) => numberOf(first) - numberOf(second));
}

export function linesOf(section: TdfSection | undefined, event: string): Line[] {
  const valueAt = (key: string): string => (section && findField(section, key)?.value) ?? '';
  return keysOf(section, event).map((key) => ({
    sound: valueAt(key),
    caption: valueAt(`${key}text`),
  }));
}

/** Touches only the keys whose values change. */
export function withLines(
  document: TdfDocument,
  category: string,
  event: string,
  lines: readonly Line[],
): TdfDocument {
  const section = findSection(document, category);
  const oldKeys = keysOf(section, event);
  const firstNumber = oldKeys[0] === event ? 0 : 1;
  const keys = lines.map((_, index) => `${event}${firstNumber + index || ''}`);
  const wanted = new Map<string, string | undefined>(
    oldKeys.flatMap((key) => [
      [key, undefined],
      [`${key}text`, undefined],
    ]),
  );
  for (const [index, { sound, caption }] of lines.entries()) {
    const hasEmptyCaption = section && findField(section, `${keys[index]}text`)?.value === '';
    wanted
      .set(keys[index], sound)
      .set(`${keys[index]}text`, caption || (hasEmptyCaption ? '' : undefined));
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
