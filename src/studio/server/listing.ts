// What the editors are told of a mod's files, and of the tables beneath them.
import { type ModListing, WEAPON_TABLE } from '../../game/content/index.ts';
import { ALLSOUND_TDF, type BankInSetting, foldCase, tablePath } from '../../kit/ta/index.ts';
import { ifReadable } from './edited-mod.ts';
import type { ModContext } from './mod-context.ts';
import { dataOf } from './mod-folder.ts';

/** Over a patched game, a mod's usual folder is mounted under the game's name for it. */
function gamedataOf({ folders, loadBase }: BankInSetting, paths: readonly string[]): string {
  const isOwn =
    folders.gamedata !== loadBase?.().folders.gamedata ||
    paths.some((path) => foldCase(path).startsWith(`${foldCase(folders.gamedata)}/`));
  return isOwn ? folders.gamedata : 'gamedata';
}

export function listMod({ mod, support, loaded }: ModContext): ModListing {
  const listing = mod.list((paths) => gamedataOf(loaded, paths));
  const { files, folders } = loaded;
  const base = loaded.loadBase?.();
  const baseLayers = new Set(base?.files.layers.map(({ name }) => name));
  const voices = files.find(tablePath(folders));
  const tables = [
    voices && !baseLayers.has(voices.layer.name) ? voices : undefined,
    // The mod and its game may each have their own name for the folder.
    files.find(tablePath(folders, ALLSOUND_TDF)) ??
      base?.files.find(tablePath(base.folders, ALLSOUND_TDF)),
  ].flatMap((file) =>
    file ? { file, path: listing.gamedata + file.path.slice(file.path.indexOf('/')) } : [],
  );
  const weapons = files
    .files()
    .flatMap((file) => (WEAPON_TABLE.test(file.path) ? { file, path: file.path } : []));
  const archived = [...weapons, ...tables]
    .filter(({ file }) => file.layer.name !== support.folder)
    .flatMap(({ file, path }) =>
      ifReadable(() => ({ ...dataOf(file), path, isGames: baseLayers.has(file.layer.name) })),
    );
  return { ...listing, archived };
}
