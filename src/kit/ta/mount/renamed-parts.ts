// Mods with a patched executable rename the folders that the game reads.
import type { Problem } from '../problem.ts';
import { foldCase } from '../source.ts';
import type { FileSystem, MountedFile } from './file-system.ts';

/** The only .gp3 that the game mounts, unless it is patched. */
export const PATCH = 'rev31.gp3';

/** Without a name, the only candidate is taken. */
export interface FolderNames {
  readonly unitsFolder?: string | undefined;
  readonly weaponsFolder?: string | undefined;
  readonly gamedataFolder?: string | undefined;
}

export interface Folders {
  readonly units: string;
  readonly weapons: string;
  readonly guis: string;
  readonly gamedata: string;
}

/** How the files that mark each folder end, and what a new name for the folder keeps of the old. */
const SIGNS = {
  units: { ending: '.fbi', stem: '' },
  weapons: { ending: '.tdf', stem: 'weapon' },
  guis: { ending: '.gui', stem: '' },
  gamedata: { ending: 'sound.tdf', stem: 'gamedat' },
} as const;

export function guessed(file: string, layer: string, message: string): Problem {
  return { severity: 'note', code: 'renamed-part', file, line: null, layer, message };
}

function isInRenamedPatch({ layer }: MountedFile): boolean {
  return /\.gp3$/i.test(layer.name) && !foldCase(layer.name).endsWith(PATCH);
}

/**
 * The usual folder if it is in use, or else the one other that is like it. A patched game still has
 * the usual one in its retail archives, so a folder that its own patch brings comes first.
 */
function chooseFolder(files: FileSystem, usual: keyof Folders, problems: Problem[]): string {
  const { ending, stem } = SIGNS[usual];
  const copiesIn = (folder: string): MountedFile[] =>
    files.filesIn(folder, ending).flatMap(({ path }) => files.copies(path));
  const others = (files.list('') ?? [])
    .map(({ name }) => name)
    .filter((name) => foldCase(name) !== usual && foldCase(name).includes(stem))
    .filter((name) => copiesIn(name).length > 0);
  const isPatched = (folder: string): boolean => copiesIn(folder).some(isInRenamedPatch);
  const patched = others.filter(isPatched);
  const unpatched = copiesIn(usual).length > 0 ? [] : others;
  const candidates = patched.length > 0 && !isPatched(usual) ? patched : unpatched;
  const chosen = candidates.length === 1 ? candidates[0] : usual;
  for (const name of usual === 'guis' ? [] : others) {
    const message =
      name === chosen
        ? `it is taken as the ${usual} folder, but only a patched game reads it`
        : `${ending} files here are not read; if this is the ${usual} folder, name it with --${usual}-dir`;
    problems.push(guessed(name, copiesIn(name)[0].layer.name, message));
  }
  return chosen;
}

export function chooseFolders(files: FileSystem, names: FolderNames, problems: Problem[]): Folders {
  return {
    units: names.unitsFolder ?? chooseFolder(files, 'units', problems),
    weapons: names.weaponsFolder ?? chooseFolder(files, 'weapons', problems),
    guis: chooseFolder(files, 'guis', problems),
    gamedata: names.gamedataFolder ?? chooseFolder(files, 'gamedata', problems),
  };
}

/** The names of the folders that are not the usual ones, for mounting something else in the same way. */
export function renamedFolders({ units, weapons, gamedata }: Folders): FolderNames {
  return {
    unitsFolder: units === 'units' ? undefined : units,
    weaponsFolder: weapons === 'weapons' ? undefined : weapons,
    gamedataFolder: gamedata === 'gamedata' ? undefined : gamedata,
  };
}
