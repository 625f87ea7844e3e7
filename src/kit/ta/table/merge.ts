import { firstByName } from '../bank/index.ts';
import { foldCase } from '../source.ts';
import { commentsIn, encodeTdf, type TdfDocument } from '../tdf/index.ts';
import { applyChanges, type Conflict } from './apply.ts';
import { checkReplaced, type ReplaceOptions } from './changes.ts';
import { checkedChanges, forGame, inGameAlphabet, refuseIfMisread } from './readable.ts';

export interface Merged {
  /** Windows-1252 with CRLF, as the game wants it. */
  readonly bytes: Uint8Array;
  /** In the order that gives them their numbers. */
  readonly sections: readonly string[];
  /** Those that the game's table lacked. */
  readonly added: readonly string[];
  readonly conflicts: readonly Conflict[];
}

/** A file's comments, under the name of the section that they are in, beside or above. */
function commentsBySection({ source, sections }: TdfDocument): Map<string | undefined, string[]> {
  const [text] = source.text.split('\0');
  const comments = new Map<string | undefined, string[]>();
  const sameLine = /[ \t]*\/\/[^\r\n]*/y;
  let from = 0;
  for (const { name, end } of sections) {
    sameLine.lastIndex = end;
    const to = end + (sameLine.exec(text)?.[0].length ?? 0);
    const earlier = comments.get(foldCase(name)) ?? [];
    comments.set(foldCase(name), [...earlier, ...commentsIn(text.slice(from, to))]);
    from = to;
  }
  return comments.set(undefined, commentsIn(text.slice(from)));
}

/** The table's text, with each comment that only a mod has put above its section. */
function withComments(table: TdfDocument, mods: readonly TdfDocument[]): string {
  const [text] = table.source.text.split('\0');
  const known = new Set(commentsIn(text));
  const others = mods.map(commentsBySection);
  const missing = (name: string | undefined): string =>
    others
      .flatMap((comments) => comments.get(name) ?? [])
      .map(inGameAlphabet)
      .filter((comment) => !known.has(comment) && known.add(comment))
      .map((comment) => `${comment}\n`)
      .join('');
  let [result, from] = ['', 0];
  for (const [name, { start }] of firstByName(table.sections)) {
    result += text.slice(from, start) + missing(name);
    from = start;
  }
  const rest = text.slice(from);
  return result + (rest.endsWith('\n') ? rest : `${rest}\n`) + missing(undefined);
}

/**
 * Merges mods' copies of sound.tdf or allsound.tdf into the game's, by key. `game` has the full
 * table and then any older versions of it. The mods are in rising order.
 */
export function mergeTables(
  game: readonly TdfDocument[],
  mods: readonly TdfDocument[],
  options: ReplaceOptions = {},
): Merged {
  refuseIfMisread(game[0], []);
  checkReplaced(mods, options);
  const changes = mods.map((mod) => ({ file: mod.file, ...checkedChanges(mod, game, options) }));
  const { document, added, conflicts } = applyChanges(forGame(game[0]), changes);
  const text = withComments(document, mods).replace(/\r\n?|\n/g, '\r\n');
  const sections = document.sections.map(({ name }) => name);
  return { bytes: encodeTdf(forGame(document, text)), sections, added, conflicts };
}
