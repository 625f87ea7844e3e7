import { type LoadedBank, loadBank } from '../bank/index.ts';
import { foldPath, type MountOptions, mount, optionsFor } from '../mount/index.ts';
import { type FileSource, fileOf, type SourceFile } from '../source.ts';
import { gameFilesFor } from './game-files.ts';
import { type ReadModOptions, readMod } from './read-mod.ts';

/** `changed` is by paths in lower case. A path without a file is taken out. */
export function withFiles(
  source: FileSource,
  changed: ReadonlyMap<string, SourceFile | undefined>,
): FileSource {
  const kept = source.files.filter(({ path }) => !changed.has(foldPath(path)));
  const files = [...kept, ...[...changed.values()].filter((file) => file !== undefined)];
  return { ...source, files: files.sort((first, second) => (first.path < second.path ? -1 : 1)) };
}

/** Loads a mod or a game alone. The names of parts that it lacks are the other's, and are left out. */
export function loadAlone(source: FileSource, parts: MountOptions): LoadedBank {
  return loadBank(mount([source], optionsFor([source], parts)));
}

/** A game folder's bank as it would be with a mod installed. Missing sounds are no objection. */
export function previewInstall(
  mod: FileSource,
  folder: FileSource,
  parts: MountOptions,
  options: ReadModOptions = {},
): LoadedBank {
  const game = loadAlone(folder, parts);
  const loaded = loadAlone(mod, { ...parts, gp3: undefined });
  const contents = readMod(mod.name, loaded, { game, others: [] }, { ...options, force: true }, []);
  const { files } = gameFilesFor(folder, game, [contents]);
  const written = files.map(({ path, bytes }) => [foldPath(path), fileOf(path, bytes)] as const);
  return loadAlone(withFiles(folder, new Map(written)), parts);
}
