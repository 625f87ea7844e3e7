import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { isSameFile, notAsInput, onFile, readFile, realPathOf } from '../../base/files/index.ts';
import { groupBy } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  ALLSOUND_TDF,
  checkTdfSize,
  counted,
  describeConflict,
  excerpt,
  gameTables,
  isArchiveName,
  type MountedFile,
  mergeTables,
  mount,
  optionsFor,
  parseTdf,
  SOUND_TDF,
  someOf,
  type TableCopy,
  TDF_LIMITS,
  type TdfDocument,
  tablePath,
} from '../../kit/ta/index.ts';
import { openSource } from '../../kit/ta/node/index.ts';
import { jsonOption, writingCommand } from '../options.ts';
import { print, printJson } from '../output.ts';
import { isAsWritten, OutputFile, type OutputKind, writeWhole } from '../writing/index.ts';
import { warnOfOmissions } from './describe.ts';
import { mergeInPlace } from './merge-in-place.ts';
import { checkNamedParts, type MountFlags, mountOptionsOf, withPartOptions } from './open.ts';
import { type ReplaceFlags, replaceOptionsOf, withReplaceOptions } from './replace-options.ts';

interface MergeFlags extends MountFlags, ReplaceFlags {
  out: string;
  allsound?: boolean;
  force?: boolean;
  json?: boolean;
}

const nameOf = (copy: MountedFile): string => join(copy.layer.name, copy.path);

/** A table that is also the output is not guarded as an input, since `mergeInPlace` keeps it. */
function readTable(file: string, read: () => Uint8Array, { out }: MergeFlags): TdfDocument {
  return parseTdf(isSameFile(file, out) ? notAsInput(read) : read(), file);
}

/**
 * A source's tables, the one that wins first. With `isRemade`, the output is what this merge wrote
 * before, and is no source of the new one.
 */
function readInput(path: string, flags: MergeFlags, isRemade: boolean): TableCopy[] {
  if (!onFile(path, () => statSync(path)).isDirectory() && !isArchiveName(path)) {
    return [{ document: readTable(path, () => readFile(path, TDF_LIMITS.bytes), flags) }];
  }
  const source = openSource(path);
  const mounted = mount([source], optionsFor([source], mountOptionsOf(flags)));
  const { files, folders, problems } = mounted;
  // A mod's folder may be a source too, and has no patch.
  if (files.layers.length > 1) checkNamedParts(mounted, flags, path);
  warnOfOmissions(
    problems.filter(({ code }) => code !== 'renamed-part'),
    files,
  );
  const table = tablePath(folders, flags.allsound ? ALLSOUND_TDF : SOUND_TDF);
  const copies = files
    .copies(table)
    .filter((copy) => !(isRemade && isSameFile(nameOf(copy), flags.out)))
    .map((copy) => {
      checkTdfSize(copy.size, nameOf(copy));
      return { layer: copy.layer, document: readTable(nameOf(copy), () => copy.read(), flags) };
    });
  if (copies.length > 0) return copies;
  throw new InputError(`there is no ${table} in it; name the file itself`, { file: path });
}

/** The game's own tables, the full one first, and the mods' from the weakest to the strongest. */
function sortTables(inputs: readonly TableCopy[][]): [game: TdfDocument[], mods: TdfDocument[]] {
  const fileOf = ({ document }: TableCopy): string => realPathOf(document.file);
  // An archive that is named again after its game takes that later place.
  const falling = [...groupBy(inputs.toReversed().flat(), fileOf).values()].map(([last]) => last);
  const firstFiles = new Set(inputs[0].map(fileOf));
  const game = gameTables(
    falling,
    falling.filter((copy) => firstFiles.has(fileOf(copy))),
  );
  const mods = falling.filter((copy) => !game.includes(copy)).reverse();
  return [game.map(({ document }) => document), mods.map(({ document }) => document)];
}

function runMerge(paths: string[], flags: MergeFlags): void {
  const { out } = flags;
  // An earlier result of other sources may hold lines that these lack, so it is another kind.
  const kind: OutputKind = { name: `merge of ${paths.map(realPathOf).sort().join('\n')}` };
  const isRemade = isAsWritten(out, kind);
  const [game, mods] = sortTables(paths.map((path) => readInput(path, flags, isRemade)));
  const sources = [...game.toReversed(), ...mods].map(({ file }) => file);
  if (isArchiveName(out)) {
    throw new InputError('the result is a text file; name a .tdf, then pack its folder', {
      file: out,
    });
  }
  const output = new OutputFile(out, kind, flags);
  const { bytes, sections, added, conflicts } = mergeTables(game, mods, replaceOptionsOf(flags));
  let backup: string | undefined;
  if (sources.some((source) => isSameFile(source, out))) backup = mergeInPlace(out, bytes, flags);
  else writeWhole([[output, bytes]]);
  if (flags.json) {
    printJson({ file: out, backup, base: game[0].file, sources, sections, added, conflicts });
    return;
  }
  for (const conflict of conflicts) print(`conflict: ${describeConflict(conflict)}`);
  if (added.length > 0) print(`added: ${someOf(added.map(excerpt), 12)}`);
  const total = flags.allsound
    ? counted(sections.length, 'section')
    : counted(sections.length, 'category', 'categories');
  print(
    `Wrote ${out}: ${total} from ${counted(sources.length, 'file')}, with ${counted(conflicts.length, 'conflict')}.`,
  );
  if (backup) print(`The table that was there is kept as ${backup}.`);
  if (flags.allsound || sections.length === 0) return;
  print(`Category 0 is [${excerpt(sections[0])}], and the numbers are those of ${game[0].file}.`);
}

export function addMergeCommand(sounds: Command): void {
  const merge = writingCommand(
    sounds.command('merge'),
    'replace an edited --out; if it is a source, keep it as a .bak file',
  )
    .description("merge mods' copies of sound.tdf into the game's, since TA reads only one")
    .argument('<sources...>', 'files, folders or archives; in a conflict, the later one wins')
    .requiredOption('--out <file>', 'the file to write')
    .option('--allsound', 'take allsound.tdf from folders and archives, not sound.tdf');
  withPartOptions(withReplaceOptions(merge)).addOption(jsonOption()).action(runMerge);
}
