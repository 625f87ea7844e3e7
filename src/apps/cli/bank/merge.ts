import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { isSameFile, notAsInput, onFile, readFile, realPathOf } from '../../../files/index.ts';
import {
  ALLSOUND_TDF,
  checkTdfSize,
  counted,
  excerpt,
  isArchiveName,
  type MergeConflict,
  type MountedFile,
  mergeTables,
  parseTdf,
  retailLayers,
  SOUND_TDF,
  someOf,
  TDF_LIMITS,
  type TdfDocument,
} from '../../../ta/index.ts';
import { InputError } from '../../../text/index.ts';
import { jsonOption, writingCommand } from '../options.ts';
import { print, printJson } from '../output.ts';
import { isAsWritten, OutputFile, type OutputKind, writeWhole } from '../writing/index.ts';
import { mergeInPlace } from './merge-in-place.ts';
import { openMount } from './open.ts';
import { warnOfOmissions } from './words.ts';

interface MergeFlags {
  out: string;
  gp3?: string;
  allsound?: boolean;
  keepEvents?: boolean;
  force?: boolean;
  json?: boolean;
}

interface Input {
  /** From the weakest to the strongest. */
  readonly documents: readonly TdfDocument[];
  /** The one that the game reads now. */
  readonly current: TdfDocument;
}

const nameOf = (copy: MountedFile): string => join(copy.layer.name, copy.path);

/** A table that is also the output is not guarded as an input, since `mergeInPlace` keeps it. */
function readTable(file: string, read: () => Uint8Array, { out }: MergeFlags): TdfDocument {
  return parseTdf(isSameFile(file, out) ? notAsInput(read) : read(), file);
}

function readCopy(copy: MountedFile, flags: MergeFlags): TdfDocument {
  checkTdfSize(copy.size, nameOf(copy));
  return readTable(nameOf(copy), () => copy.read(), flags);
}

/** With `isRemade`, the output is what this merge wrote before, and is no source of the new one. */
function readInput(path: string, flags: MergeFlags, isRemade: boolean): Input {
  if (!onFile(path, () => statSync(path)).isDirectory() && !isArchiveName(path)) {
    const current = readTable(path, () => readFile(path, TDF_LIMITS.bytes), flags);
    return { documents: [current], current };
  }
  const table = flags.allsound ? ALLSOUND_TDF : SOUND_TDF;
  const { files, problems } = openMount(path, { gp3: isArchiveName(path) ? undefined : flags.gp3 });
  warnOfOmissions(
    problems.filter(({ code }) => code !== 'renamed-part'),
    files,
  );
  const copies = files
    .copies(table)
    .filter((copy) => !(isRemade && isSameFile(nameOf(copy), flags.out)))
    .map((copy) => ({ copy, document: readCopy(copy, flags) }));
  if (copies.length === 0) {
    throw new InputError(`there is no ${table} in it; name the file itself`, { file: path });
  }
  // The game's own patches hide a mod's table, which is the very thing that a merge undoes.
  const retail = retailLayers(files);
  const rankOf = ({ copy }: (typeof copies)[number]): number =>
    Number(!retail.includes(copy.layer.name));
  const rising = [...copies].reverse().sort((first, second) => rankOf(first) - rankOf(second));
  return { documents: rising.map(({ document }) => document), current: copies[0].document };
}

function printConflict({ name, winner, losers, keys, lostEvents }: MergeConflict): void {
  const [first, ...others] = [winner, ...losers].map(({ file, line }) => `${file}:${line}`);
  print(`conflict: [${excerpt(name)}] differs in ${someOf(keys.map(excerpt), 6)}`);
  print(`    ${first} wins over ${others.join(', ')}`);
  if (lostEvents.length > 0) {
    print(`    it has no ${someOf(lostEvents, 6)}; --keep-events takes those from the others`);
  }
}

function runMerge(paths: string[], flags: MergeFlags): void {
  const { out, keepEvents } = flags;
  // An earlier result of other sources may hold lines that these lack, so it is another kind.
  const kind: OutputKind = { name: `merge of ${paths.map(realPathOf).sort().join('\n')}` };
  const isRemade = isAsWritten(out, kind);
  const inputs = paths.map((path) => readInput(path, flags, isRemade));
  const documents = inputs.flatMap((input) => input.documents);
  const sources = documents.map(({ file }) => file);
  if (isArchiveName(out)) {
    throw new InputError('the result is a text file; name a .tdf, then pack its folder', {
      file: out,
    });
  }
  const output = new OutputFile(out, kind, flags);
  const layout = inputs[0].current;
  const { bytes, sections, added, conflicts } = mergeTables(documents, { layout, keepEvents });
  let backup: string | undefined;
  if (sources.some((source) => isSameFile(source, out))) backup = mergeInPlace(out, bytes, flags);
  else writeWhole([[output, bytes]]);
  if (flags.json) {
    printJson({ file: out, backup, sources, sections, added, conflicts });
    return;
  }
  conflicts.forEach(printConflict);
  if (added.length > 0) print(`added: ${someOf(added.map(excerpt), 12)}`);
  const total = flags.allsound
    ? counted(sections.length, 'section')
    : counted(sections.length, 'category', 'categories');
  print(
    `Wrote ${out}: ${total} from ${counted(sources.length, 'file')}, with ${counted(conflicts.length, 'conflict')}.`,
  );
  if (backup) print(`The table that was there is kept as ${backup}.`);
  if (flags.allsound || sections.length === 0) return;
  print(`Category 0 is [${excerpt(sections[0])}], and the numbers are those of ${layout.file}.`);
}

export function addMergeCommand(sounds: Command): void {
  writingCommand(
    sounds.command('merge'),
    'replace an edited --out; if it is a source, keep it as a .bak file',
  )
    .description('make one sound.tdf from several, since TA reads only one')
    .argument('<sources...>', 'files, folders or archives; the last to change a category wins it')
    .requiredOption('--out <file>', 'the file to write')
    .option('--keep-events', 'give a winning category the events that only the others have')
    .option('--allsound', 'take allsound.tdf from folders and archives, not sound.tdf')
    .option('--gp3 <name>', 'the patch that a game folder mounts in place of rev31.gp3')
    .addOption(jsonOption())
    .action(runMerge);
}
