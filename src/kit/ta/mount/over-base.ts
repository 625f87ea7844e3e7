import type { Archive } from '../hpi/index.ts';
import { type FileSource, foldCase } from '../source.ts';
import { FileSystem } from './file-system.ts';
import { type Mount, type MountOptions, mount } from './mount.ts';
import { type Folders, renamedFolders } from './renamed-parts.ts';

const PARTS = ['units', 'weapons', 'gamedata'] as const;

/** A mod's layer, with the files of each usual folder moved to where a patched game reads them. */
function inFoldersOf(layer: FileSource, folders: Folders): FileSource {
  const files = layer.files.map((file) => {
    const part = PARTS.find((usual) => foldCase(file.path).startsWith(`${usual}/`));
    const path = part ? folders[part] + file.path.slice(part.length) : file.path;
    return foldCase(path) === foldCase(file.path)
      ? file
      : { path, size: file.size, read: () => file.read() };
  });
  return { ...layer, files };
}

/** For mounting a mod or its game alone: leaves out the names of parts that only the other has. */
export function optionsFor(
  sources: readonly (FileSource | Archive)[],
  options: MountOptions,
): MountOptions {
  const { files } = mount(sources, options);
  const ifThere = (name: string | undefined): string | undefined =>
    name && files.list(name) ? name : undefined;
  return {
    ...options,
    unitsFolder: ifThere(options.unitsFolder),
    weaponsFolder: ifThere(options.weaponsFolder),
    gamedataFolder: ifThere(options.gamedataFolder),
  };
}

/** Mounts a mod with the game that it is for. Either of them may have renamed parts. */
export function mountOverBase(
  mod: FileSource | Archive,
  bases: readonly (FileSource | Archive)[],
  options: MountOptions = {},
): Mount {
  // Beside the base game's usual parts, the mod's renamed ones could no longer be guessed.
  const alone = mount([mod], optionsFor([mod], options));
  const renamed = (part: keyof Folders): string | undefined =>
    alone.folders[part] === part ? undefined : alone.folders[part];
  const both = mount([mod, ...bases], {
    ...renamedFolders(alone.folders),
    gp3: options.gp3 ?? alone.files.layers.find(({ name }) => /\.gp3$/i.test(name))?.name,
    game: options.game,
  });
  const base = mount(bases, optionsFor(bases, options));
  const folders = { ...both.folders };
  for (const part of PARTS) folders[part] = renamed(part) ?? base.folders[part];

  const own = new Set(alone.files.layers.map(({ name }) => name));
  const moves = { ...folders };
  for (const part of PARTS) if (renamed(part)) moves[part] = part;
  const layers = both.files.layers.map((it) => (own.has(it.name) ? inFoldersOf(it, moves) : it));
  const isGuess = ({ code }: { readonly code: string }): boolean => code === 'renamed-part';
  const guesses = [...alone.problems, ...base.problems].filter(isGuess);
  const problems = [...guesses, ...both.problems.filter((problem) => !isGuess(problem))];
  return { files: new FileSystem(layers), folders, problems };
}
