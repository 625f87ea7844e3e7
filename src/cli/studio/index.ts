import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/text/index.ts';
import type { BankInSetting } from '../../kit/ta/index.ts';
import { type StudioOptions, startStudio } from '../../studio/server/index.ts';
import { type MountFlags, openBank, withMountOptions } from '../bank/open.ts';
import { builtInBank, PACKAGE_FOLDER } from '../content.ts';
import { wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { editorSupportFor, startModIfNew } from './editor-support.ts';
import { findInstallPaths } from './install-paths.ts';

/** `open` is called again whenever the page asks for a reload. */
export async function serveStudio(
  open: () => BankInSetting,
  flags: { port: number },
  actions: Pick<StudioOptions, 'editorSupport' | 'findInstallPaths'> = {},
): Promise<void> {
  const webFolder = join(PACKAGE_FOLDER, 'dist', 'studio', 'page');
  if (!existsSync(webFolder)) throw new InputError('the studio is not built; run `npm run build`');
  const server = await startStudio({ port: flags.port, webFolder, open, ...actions });
  print(`Whirlkart Studio is ready at ${server.url}\nPress Ctrl+C to stop.`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, server.close);
}

function openOwnBank({ unitsDir, weaponsDir, gamedataDir, gp3, base }: MountFlags): BankInSetting {
  if (unitsDir ?? weaponsDir ?? gamedataDir ?? gp3 ?? base) {
    throw new InputError('those options are for a mod; give its path too');
  }
  const loaded = builtInBank();
  // Giving the bank a built-in bank beneath it has it checked by Whirlkart's rules, and not by
  // those of Total Annihilation.
  const own = { ...loaded, loadBuiltIn: () => loaded.bank, isSynthesised: true };
  return own;
}

export function addStudioCommand(program: Command): void {
  withMountOptions(program.command('studio'))
    .description('make a mod, or browse, hear and check a sound bank, in a web page')
    .argument(
      '[path]',
      "a mod folder, which is made if need be, a game folder or an archive (default: Whirlkart's own bank; `mount --server` opens the current context)",
    )
    .option('--port <number>', 'the port, or 0 for any free one', wholeNumber(0, 65535), 8100)
    .action((path: string | undefined, flags) => {
      if (path === undefined) return serveStudio(() => openOwnBank(flags), flags);
      startModIfNew(path, flags.base !== undefined);
      return serveStudio(() => openBank(path, flags), flags, {
        editorSupport: editorSupportFor(path, flags),
        findInstallPaths: (loaded) => findInstallPaths(path, flags, loaded),
      });
    });
}
