import { groupBy } from '../../base/math/index.ts';
import { decodeText, InputError } from '../../base/text/index.ts';
import {
  checkTdfSize,
  counted,
  describeSoundFile,
  type FileSystem,
  type FolderEntry,
  foldCase,
  foldPath,
  type LoadedBank,
  layerLabel,
  type MountedFile,
  nearestNames,
  type Problem,
  readDocument,
} from '../../kit/ta/index.ts';
import { print, printable, printTable } from '../output.ts';
import { describeSound } from './describe.ts';
import { showChain } from './explain.ts';
import { showUses } from './uses.ts';

export interface Shell {
  readonly files: FileSystem;
  /** What the mount left out or guessed. */
  readonly problems: readonly Problem[];
  /** The working folder, without a slash at either end. */
  folder: string;
  loadBank(): LoadedBank;
}

interface ShellCommand {
  readonly argument: string;
  readonly help: string;
  run(shell: Shell, argument: string): void;
}

const ROOT: FolderEntry = { name: '', path: '', file: undefined };

/** Follows a path from the working folder. The entry's path is spelt as the listings spell it. */
export function lookUp({ files, folder }: Shell, typed: string): FolderEntry {
  const trail = [ROOT];
  for (const part of (/^[\\/]/.test(typed) ? typed : `${folder}/${typed}`).split(/[\\/]/)) {
    if (part === '..' && trail.length > 1) trail.pop();
    if (['', '.', '..'].includes(part)) continue;
    const { path } = trail[trail.length - 1];
    const entries = files.list(path) ?? [];
    const entry = entries.find(({ name }) => foldCase(name) === foldCase(part));
    if (!entry) {
      const [nearest] = nearestNames(
        part,
        entries.map(({ name }) => name),
        1,
      );
      const remedy = nearest ? `did you mean ${nearest}?` : 'ls shows what there is';
      throw new InputError(`there is no ${part} in /${path}; ${remedy}`);
    }
    trail.push({ ...entry, path: path ? `${path}/${entry.name}` : entry.name });
  }
  return trail[trail.length - 1];
}

function lookUpFile(shell: Shell, typed: string): MountedFile {
  const { file, path } = lookUp(shell, typed);
  if (!file) throw new InputError(`/${path} is a folder; name a file`);
  return file;
}

function list(shell: Shell, argument: string): void {
  // The listing is always in the long form, but `-l` is accepted because people type it by habit.
  const target = lookUp(shell, argument.replace(/^-[al]+(?:\s+|$)/, ''));
  const keyOf = ({ name, file }: FolderEntry): string => `${file ? 1 : 0}${foldCase(name)}`;
  const rows = [...(target.file ? [target] : (shell.files.list(target.path) ?? []))]
    .sort((first, second) => (keyOf(first) < keyOf(second) ? -1 : 1))
    .map(({ name, path, file }) => {
      if (!file) return [`${name}/`, '', ''];
      const hidden = shell.files.copies(path).length - 1;
      const layer = layerLabel(file.layer.name) + (hidden > 0 ? `, hides ${hidden}` : '');
      return [name, String(file.size).padStart(9), layer];
    });
  if (rows.length > 0) printTable(rows);
}

function changeFolder(shell: Shell, argument: string): void {
  const { file, path } = lookUp(shell, argument || '/');
  if (file) throw new InputError(`/${path} is a file; name a folder`);
  shell.folder = path;
}

function printText(shell: Shell, argument: string): void {
  const file = lookUpFile(shell, argument);
  checkTdfSize(file.size, file.path);
  const text = decodeText(file.read());
  if (/\0[^\0]/.test(text.slice(0, 4096)) || /\.wav$/i.test(file.path)) {
    throw new InputError('this is not text; try describe', { file: file.path });
  }
  process.stdout.write(text.replace(/\n?$/, '\n').replace(/[^\t]+/g, printable));
}

function describe(shell: Shell, argument: string): void {
  const file = lookUpFile(shell, argument);
  const rows = [
    ['Path', file.path],
    ['Size', counted(file.size, 'byte')],
    ['From', file.layer.name],
  ];
  for (const { layer, size } of shell.files.copies(file.path).slice(1)) {
    rows.push(['Hides', `${layer.name} (${counted(size, 'byte')})`]);
  }
  if (/\.wav$/i.test(file.path)) {
    const { info, fault } = describeSoundFile(file);
    if (info) rows.push(['Sound', describeSound(info)]);
    if (fault) rows.push(['Fault', fault]);
  } else if (/\.(?:tdf|fbi|gui|ota)$/i.test(file.path)) {
    const faults: Problem[] = [];
    const document = readDocument(file, faults);
    if (document) rows.push(['Text', counted(document.sections.length, 'section')]);
    for (const { line, message } of faults) rows.push(['Fault', `line ${line ?? 1}: ${message}`]);
  }
  printTable(rows);
}

function listLayers({ files, problems }: Shell): void {
  const wins = groupBy(files.files(), ({ layer }) => layer);
  const rows = files.layers.map((layer, index) => {
    const hidden = layer.files.length - (wins.get(layer)?.length ?? 0);
    return [`${index + 1}`, layer.kind, `${layer.files.length}`, `${hidden}`, layer.name];
  });
  printTable([['Order', 'Kind', 'Files', 'Hidden', 'Path'], ...rows]);
  for (const { file, message } of problems) print(`${file}: ${message}`);
}

function printStats({ files }: Shell): void {
  const winners = files.files();
  const stored = files.layers.reduce((sum, layer) => sum + layer.files.length, 0);
  const bytesIn = (some: MountedFile[]): number => some.reduce((sum, { size }) => sum + size, 0);
  const kinds = groupBy(winners, ({ path }) => /\.[^./]+$/.exec(foldPath(path))?.[0] ?? 'other');
  const rows = [...kinds]
    .sort(([, first], [, second]) => second.length - first.length)
    .map(([kind, some]) => [kind, `${some.length}`, `${bytesIn(some)}`]);
  printTable([
    ['Kind', 'Files', 'Bytes'],
    ...rows,
    ['all', `${winners.length}`, `${bytesIn(winners)}`],
  ]);
  print(
    `${counted(files.layers.length, 'layer')}, ${counted(stored - winners.length, 'hidden file')}.`,
  );
}

function printHelp(): void {
  const rows = [...SHELL_COMMANDS].map(([name, { argument, help }]) => [
    `${name} ${argument}`,
    help,
  ]);
  printTable([...rows, ['exit', 'leave']]);
}

const command = (argument: string, help: string, run: ShellCommand['run']): ShellCommand => ({
  argument,
  help,
  run,
});

/** An argument in brackets may be left out. */
export const SHELL_COMMANDS: ReadonlyMap<string, ShellCommand> = new Map(
  Object.entries({
    ls: command('[PATH]', 'list a folder, with the layer that each file comes from', list),
    cd: command('[PATH]', 'change the working folder', changeFolder),
    pwd: command('', 'print the working folder', ({ folder }) => print(`/${folder}`)),
    cat: command('FILE', 'print a text file', printText),
    describe: command(
      'FILE',
      "show a file's layer, the copies that it hides, and its format",
      describe,
    ),
    archives: command('', 'list the layers, the winner first, and what is not mounted', listLayers),
    stats: command('', 'count the files by kind', printStats),
    explain: command('UNIT [EVENT]', "follow a unit's sounds to their files", (shell, words) =>
      showChain(shell.loadBank(), words.split(/\s+/)),
    ),
    uses: command('SOUND', 'list who plays a sound', (shell, name) =>
      showUses(shell.loadBank(), name),
    ),
    help: command('', 'show this list', printHelp),
  }),
);
