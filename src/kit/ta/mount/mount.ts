import { type Archive, isArchiveName, openArchive } from '../hpi/index.ts';
import { attempt, type Problem } from '../problem.ts';
import { baseNameOf, type FileSource, foldCase } from '../source.ts';
import { FileSystem } from './file-system.ts';
import { chooseFolders, type FolderNames, type Folders, guessed, PATCH } from './renamed-parts.ts';

export interface MountOptions extends FolderNames {
  /** The patch that a patched executable mounts. Without a name, the only candidate is taken. */
  readonly gp3?: string | undefined;
  /** Without it, Kingdoms' order is used where every archive is of version 2. */
  readonly game?: 'totala' | 'takingdoms' | undefined;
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
export const KINGDOMS_OBJECTION =
  'this is a Kingdoms archive, which TA does not mount; pack it with --format v1';

const extensionOf = (name: string): string => foldCase(name.slice(-4));
const compare = (first: string, second: string): number =>
  Number(first > second) - Number(first < second);

/** Only the top of a folder is searched. */
function findArchives(source: FileSource | Archive, problems: Problem[]): Candidate[] {
  if ('version' in source)
    return [{ archive: source, fileName: baseNameOf(source.name), folder: undefined }];
  return source.files
    .filter(({ path }) => !path.includes('/') && isArchiveName(path))
    .flatMap((file) => {
      const where = { code: 'bad-archive', file: file.path, layer: source.name };
      const name = `${source.name.replace(/[\\/]$/, '')}/${file.path}`;
      const archive = attempt(problems, where, () => openArchive(file, name));
      return archive ? [{ archive, fileName: file.path, folder: source }] : [];
    });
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
      : `${baseNameOf(gp3).replace(/\.gp3$/i, '')}.gp3`;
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
  return { files, folders: chooseFolders(files, options, problems), problems };
}
