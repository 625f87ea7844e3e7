// Gives the variants that never play the next free numbers. A key that plays is never moved.
import { groupBy } from '../../../base/math/index.ts';
import type { Splice } from '../../../base/text/index.ts';
import { excerpt, type Found } from '../audit/finding.ts';
import { deadKeysOf, VOICE_KEY } from '../audit/keys.ts';
import { isStray, runsOn } from '../audit/syntax.ts';
import { foldCase } from '../source.ts';
import { findSection, type TdfDocument, type TdfField, type TdfSection } from '../tdf/index.ts';
import type { TextEdit } from './repair.ts';

/** `unknown` is for a table that adds to a game which is not at hand. */
export type GameTable = TdfSection | 'unknown' | undefined;

/** Changes only the digits, in the key, its repeats and its caption. */
function renumbered(
  written: ReadonlyMap<string, readonly TdfField[]>,
  { key }: TdfField,
  event: string,
  number: number,
): Splice[] {
  return [foldCase(key), `${foldCase(key)}text`]
    .flatMap((name) => written.get(name) ?? [])
    .map(({ start }) => ({
      start: start + event.length,
      end: start + key.length,
      insert: String(number),
    }));
}

function renumberEvent(
  section: TdfSection,
  event: string,
  dead: TdfField[],
  gameTable: GameTable,
): TextEdit[] {
  const leave = (message: string): TextEdit[] =>
    dead.map(({ line }) => ({ line, message, splices: [] }));
  if (gameTable === 'unknown' && !section.byKey.has(`${event}1`)) {
    return leave("a new number might replace one of the game's lines; give --base");
  }
  if (section.fields.some((field) => isStray(field.key) || runsOn(field))) {
    return leave(
      'a key of this category is swallowed, and may be the missing one; mend that first',
    );
  }
  const games =
    gameTable === 'unknown' ? undefined : gameTable && findSection(gameTable, section.name);
  if (gameTable && !games && !section.byKey.has(`${event}1`)) {
    return leave(
      `the game has no [${excerpt(section.name)}]; if the name is right, number it from 1`,
    );
  }
  const moving = new Set(dead.map(({ key }) => foldCase(key)));
  const isTaken = (key: string): boolean =>
    (section.byKey.has(key) && !moving.has(key)) || Boolean(games?.byKey.has(key));
  // A misspelt key or a caption with no line shows that the number was meant for another line.
  const claims = deadKeysOf(section, games).filter(
    (it) => it.event === event && it.code === 'unknown-key' && !moving.has(foldCase(it.field.key)),
  );
  const claimed = new Map(
    claims.map(({ field }) => [/(\d+)(?:text)?$/i.exec(field.key)?.[1], field]),
  );
  const numberOf = ({ key }: TdfField): number => Number(key.slice(event.length));
  const written = groupBy(section.fields, ({ key }) => foldCase(key));
  const edits: TextEdit[] = [];
  let number = 0;
  for (const field of [...dead].sort((first, second) => numberOf(first) - numberOf(second))) {
    do number++;
    while (isTaken(`${event}${number}`));
    const claim = claimed.get(String(number));
    if (claim)
      return leave(
        `${excerpt(claim.key)} on line ${claim.line} may be meant for ${event}${number}; mend that first`,
      );
    if (foldCase(field.key) === `${event}${number}`) continue;
    const splices = renumbered(written, field, event, number);
    const caption = section.byKey.has(`${foldCase(field.key)}text`) ? ', with its caption' : '';
    const message = `rename ${excerpt(field.key)} to ${event}${number} in [${excerpt(section.name)}]${caption}`;
    edits.push({ line: field.line, message, splices });
  }
  return edits;
}

export function repairNumbers(
  document: TdfDocument,
  found: readonly Found[],
  gameTable: GameTable,
): TextEdit[] {
  const reported = new Set(found.map(({ field }) => field));
  return document.sections.flatMap((section) => {
    const dead = section.fields.flatMap((field) => {
      const [, event, , isCaption] =
        (reported.has(field) && VOICE_KEY.exec(foldCase(field.key))) || [];
      return event && !isCaption ? [{ event, field }] : [];
    });
    // The rest of a category that was cut short may hold the missing numbers.
    if (!section.isClosed) return [];
    return [...groupBy(dead, ({ event }) => event)].flatMap(([event, all]) =>
      renumberEvent(
        section,
        event,
        all.map(({ field }) => field),
        gameTable,
      ),
    );
  });
}
