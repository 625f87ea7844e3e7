// Finds the game that an archive is packed for, so that the warnings about it can be exact.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isSameFile, notAsInput, realPathOf } from '../../base/files/index.ts';
import { groupBy } from '../../base/math/index.ts';
import { unlessRefused } from '../../base/text/index.ts';
import {
  type FileSource,
  isArchiveName,
  loadBank,
  type PackSetting,
  type Problem,
  packWarnings,
  type SoundBank,
  someOf,
} from '../../kit/ta/index.ts';
import { mountPaths, openSource } from '../../kit/ta/node/index.ts';
import { activeContext } from '../bank/contexts.ts';
import { warn } from './common.ts';

const MOST_CAUSES_SHOWN = 10;
/** Not taken from content.ts, which would load the whole game for each archive. */
const BUILT_IN_BANK = fileURLToPath(new URL('../../../content/bank', import.meta.url));

/** An older copy of the archive may lie in the game, and is no part of it. */
function openGame(paths: readonly string[], target: string | undefined): FileSource[] {
  const isTarget = (path: string): boolean => target !== undefined && isSameFile(path, target);
  return paths
    .filter((path) => !isTarget(path))
    .map(openSource)
    .map((source) => {
      if (source.kind !== 'folder') return source;
      const files = source.files.filter(
        ({ path }) => !isArchiveName(path) || !isTarget(join(source.name, path)),
      );
      return { ...source, files };
    });
}

/** Packing does not depend on the context, so one that cannot be used counts as none. */
function inContext(folder: string, target: string | undefined): PackSetting {
  const context = unlessRefused(activeContext);
  if (!context || context.game === 'takingdoms') return {};
  const paths = [context.path, ...(context.base ?? [])].filter(
    (path) => existsSync(path) && realPathOf(path) !== realPathOf(folder),
  );
  return {
    openGame: () => unlessRefused(() => openGame(paths, target)) ?? [],
    gameOptions: { gp3: context.gp3, gamedataFolder: context.gamedataDir },
  };
}

export function findWarnings(
  mod: FileSource,
  target: string | undefined,
  bases: readonly string[] | undefined,
): Problem[] {
  return notAsInput(() => {
    const archiveName =
      target !== undefined && isArchiveName(target) ? basename(target) : undefined;
    if (bases) {
      const game = openGame(bases, target);
      return packWarnings(mod, { archiveName, openGame: () => game });
    }
    const loadBuiltIn = (): SoundBank => loadBank(mountPaths(BUILT_IN_BANK)).bank;
    return packWarnings(mod, { archiveName, loadBuiltIn, ...inContext(mod.name, target) });
  });
}

export function printWarnings(warnings: readonly Problem[]): void {
  const causes = [...groupBy(warnings, ({ message }) => message)];
  for (const [message, all] of causes.slice(0, MOST_CAUSES_SHOWN)) {
    warn(
      `warning: ${someOf(
        all.map(({ file }) => file),
        3,
      )}: ${message}`,
    );
  }
  const rest = causes.slice(MOST_CAUSES_SHOWN).flatMap(([, all]) => all).length;
  if (rest > 0) warn(`and ${rest} more; "sounds check" lists them`);
  if (warnings.some(({ code }) => code === 'unplayable-sound')) {
    warn('"sounds check --fix" converts the sounds that it can');
  }
}
