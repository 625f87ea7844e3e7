// Works out which game the studio's mod is installed into.
import { statSync } from 'node:fs';
import { realPathOf } from '../../base/files/index.ts';
import { unlessRefused } from '../../base/text/index.ts';
import { type BankInSetting, guessTarget, isArchiveName, whyEmpty } from '../../kit/ta/index.ts';
import { installedMods } from '../../kit/ta/node/index.ts';
import type { InstallPaths } from '../../studio/server/index.ts';
import { activeContext } from '../bank/contexts.ts';
import { type MountFlags, mountOptionsOf } from '../bank/open.ts';

const isFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function isGame(path: string, { files }: BankInSetting): boolean {
  if (!isFolder(path)) return false;
  if (files.find('TotalA.exe') || files.layers.some(({ name }) => /\.hpi$/i.test(name)))
    return true;
  return Boolean(unlessRefused(() => installedMods(path).length));
}

/** Whirlkart's tracks, drivers and effects are JSON, which TA has no use for. */
function isForWhirlkart(loaded: BankInSetting): boolean {
  const hasJson = loaded.files.files().some(({ path }) => /\.json$/i.test(path));
  const hasUnitsOfTa = loaded.documents.some(({ document }) =>
    document.sections.some(({ byKey }) => byKey.has('objectname')),
  );
  return (hasJson && !hasUnitsOfTa) || Boolean(whyEmpty(loaded)) || guessTarget(loaded) !== 'ta';
}

/**
 * The game is `--base`, or else the path itself, or else the current context. Browsing needs neither
 * a context nor a record of installs, so a faulty one counts as none.
 */
export function findInstallPaths(
  path: string,
  flags: MountFlags,
  loaded: BankInSetting,
): InstallPaths | undefined {
  const parts = mountOptionsOf(flags);
  if (flags.base) return { mod: path, game: flags.base.find(isFolder), parts };
  if (isGame(path, loaded)) return { mod: undefined, game: path, parts };
  if (isForWhirlkart(loaded)) return undefined;
  const context = unlessRefused(activeContext);
  if (!context || context.game === 'takingdoms') return { mod: path, game: undefined, parts };
  const ofContext = mountOptionsOf({ ...context, ...flags });
  if (realPathOf(context.path) !== realPathOf(path))
    return {
      mod: path,
      game: isArchiveName(context.path) ? undefined : context.path,
      parts: ofContext,
    };
  // The context is this very mod, which may name its game.
  return { mod: path, game: context.base?.find(isFolder), parts: ofContext };
}
