import { type Archive, isArchiveName, openArchive } from '../hpi/index.ts';
import { attempt, type Problem } from '../problem.ts';
import { type FileSource, foldCase } from '../source.ts';
import { FileSystem } from './file-system.ts';

export interface MountOptions {
  /** Mods with a patched executable rename these. Without a name, the only candidate is taken. */
  readonly unitsFolder?: string | undefined;
  readonly weaponsFolder?: string | undefined;
  readonly gp3?: string | undefined;
  /** Without it, Kingdoms' order is used where every archive is of version 2. */
  readonly game?: 'totala' | 'takingdoms' | undefined;
}

export interface Folders {
  readonly units: string;
  readonly weapons: string;
  readonly guis: string;
}

export interface Mount {
  readonly files: FileSystem;
  readonly folders: Folders;
  /** Archives that were left out, and names that were guessed. */
  readonly problems: readonly Problem[];
}

/** An archive, and how it came to be mounted. */
interface Candidate {
  readonly archive: Archive;
  readonly fileName: string;
  /** The folder that it lies in. One that was named directly has none, and is always mounted. */
  readonly folder: FileSource | undefined;
}

const GROUPS = ['.gp3', '.ccx', '.ufo', '.hpi'];
const PATCH = 'rev31.gp3';
export const KINGDOMS_OBJECTION =
  'this is a Kingdoms archive, which TA does not mount; pack it with --format v1';

const baseName = (path: string): string => path.replace(/^.*[\\/]/, '');
const extensionOf = (name: string): string => foldCase(name.slice(-4));
const compare = (first: string, second: string): number =>
  Number(first > second) - Number(first < second);

/** Only the top of a folder is searched. */
function findArchives(source: FileSource | Archive, problems: Problem[]): Candidate[] {
  if ('version' in source)
    return [{ archive: source, fileName: baseName(source.name), folder: undefined }];
  return source.files
    .filter(({ path }) => !path.includes('/') && isArchiveName(path))
    .flatMap((file) => {
      const where = { code: 'bad-archive', file: file.path, layer: source.name };
      const name = `${source.name.replace(/[\\/]$/, '')}/${file.path}`;
      const archive = attempt(problems, where, () => openArchive(file, name));
      return archive ? [{ archive, fileName: file.path, folder: source }] : [];
    });
}

function guessed(file: string, layer: string, message: string): Problem {
  return { severity: 'note', code: 'renamed-part', file, line: null, layer, message };
}

function choosePatch(candidates: readonly Candidate[], problems: Problem[]): string {
  const patches = candidates.filter(({ fileName }) => extensionOf(fileName) === '.gp3');
  if (patches.length !== 1 || foldCase(patches[0].fileName) === PATCH) return PATCH;
  const [{ fileName, archive }] = patches;
  const message = `it is taken as the patch, but only a patched game mounts a .gp3 other than ${PATCH}`;
  problems.push(guessed(fileName, archive.name, message));
  return fileName;
}

/** Why the game would pass over an archive, if it would. */
function objectionTo(
  { archive, fileName }: Candidate,
  patch: string,
): Omit<Problem, 'file' | 'line' | 'layer'> | undefined {
  const skipped = (message: string): Omit<Problem, 'file' | 'line' | 'layer'> => ({
    severity: 'warning',
    code: 'archive-not-mounted',
    message,
  });
  const extension = extensionOf(fileName);
  if (archive.version === 2) return skipped(KINGDOMS_OBJECTION);
  if (!archive.hasTrailer) {
    const message =
      'the copyright trailer is missing, so TA silently skips this archive; pack it again';
    return { severity: 'error', code: 'missing-trailer', message };
  }
  if (archive.mountProblem) return skipped(`${archive.mountProblem}; pack it again`);
  if (extension === '.gp3' && foldCase(fileName) !== foldCase(patch)) {
    return skipped(
      `TA mounts no .gp3 but ${patch}; if your game is patched, name this one with --gp3`,
    );
  }
  return GROUPS.includes(extension)
    ? undefined
    : skipped(`TA mounts only ${GROUPS.join(', ')}; rename it`);
}

function inTotalAnnihilationOrder(
  candidates: readonly Candidate[],
  gp3: string | undefined,
  problems: Problem[],
): Candidate[] {
  const patch =
    gp3 === undefined
      ? choosePatch(candidates, problems)
      : `${baseName(gp3).replace(/\.gp3$/i, '')}.gp3`;
  const groupOf = ({ fileName }: Candidate): number => GROUPS.indexOf(extensionOf(fileName));
  return candidates
    .filter((candidate) => {
      const objection = objectionTo(candidate, patch);
      const { fileName: file, archive, folder } = candidate;
      if (objection) problems.push({ ...objection, file, line: null, layer: archive.name });
      return !objection || !folder;
    })
    .sort(
      (first, second) =>
        groupOf(first) - groupOf(second) ||
        compare(first.fileName.toUpperCase(), second.fileName.toUpperCase()),
    );
}

/** The usual folder if it is in use, or else the one other whose name is like it. */
function chooseFolder(
  files: FileSystem,
  usual: string,
  ending: string,
  problems: Problem[],
): string {
  const stem = usual.slice(0, -1);
  const others = (files.list('') ?? []).filter(
    ({ name }) =>
      foldCase(name) !== usual &&
      (ending !== '.tdf' || foldCase(name).includes(stem)) &&
      files.filesIn(name, ending).length > 0,
  );
  const isUsed = files.filesIn(usual, ending).length > 0;
  const isGuessed = !isUsed && others.length === 1;
  for (const { name } of ending === '.gui' ? [] : others) {
    const message = isGuessed
      ? `it is taken as the ${usual} folder, but only a patched game reads it`
      : `${ending} files here are not read; if this is the ${usual} folder, name it with --${usual}-dir`;
    problems.push(guessed(name, files.filesIn(name, ending)[0].layer.name, message));
  }
  return isGuessed ? others[0].name : usual;
}

/**
 * Mounts folders and archives as the game would if they were all copied into one game folder:
 * loose files, then rev31.gp3, *.ccx, *.ufo and *.hpi. Among equals, an earlier source wins.
 */
export function mount(
  sources: readonly (FileSource | Archive)[],
  options: MountOptions = {},
): Mount {
  const problems: Problem[] = [];
  const candidates = sources.flatMap((source) => findArchives(source, problems));
  const isKingdoms = options.game
    ? options.game === 'takingdoms'
    : candidates.every(({ archive }) => archive.version === 2);
  const mounted = isKingdoms
    ? candidates.sort((first, second) =>
        compare(foldCase(second.fileName), foldCase(first.fileName)),
      )
    : inTotalAnnihilationOrder(candidates, options.gp3, problems);
  // The archives are layers of their own, not files of the tree.
  const loose = sources
    .filter((source) => !('version' in source))
    .map((source) => ({
      ...source,
      files: source.files.filter(({ path }) => path.includes('/') || !isArchiveName(path)),
    }));
  const files = new FileSystem([...loose, ...mounted.map(({ archive }) => archive)]);
  const folders = {
    units: options.unitsFolder ?? chooseFolder(files, 'units', '.fbi', problems),
    weapons: options.weaponsFolder ?? chooseFolder(files, 'weapons', '.tdf', problems),
    guis: chooseFolder(files, 'guis', '.gui', problems),
  };
  return { files, folders, problems };
}
