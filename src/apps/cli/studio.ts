import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { startStudio } from '../../server/index.ts';
import type { LoadedBank } from '../../ta/index.ts';
import { InputError } from '../../text/index.ts';
import { openBank, withMountOptions } from './bank/open.ts';
import { builtInBank, PACKAGE_FOLDER } from './content.ts';
import { wholeNumber } from './options.ts';
import { print } from './output.ts';

/** `open` is called again whenever the page asks for a reload. */
export async function serveStudio(open: () => LoadedBank, flags: { port: number }): Promise<void> {
  const webFolder = join(PACKAGE_FOLDER, 'dist', 'studio');
  if (!existsSync(webFolder)) throw new InputError('the studio is not built; run `npm run build`');
  const server = await startStudio({ port: flags.port, webFolder, open });
  print(`Whirlkart Studio is ready at ${server.url}\nPress Ctrl+C to stop.`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, server.close);
}

export function addStudioCommand(program: Command): void {
  withMountOptions(program.command('studio'))
    .description('browse, hear and check a sound bank in a web page')
    .argument(
      '[path]',
      "a game folder, mod folder or archive; else the context, or the game's bank",
    )
    .option('--port <number>', 'the port, or 0 for any free one', wholeNumber(0, 65535), 8100)
    .action((path: string | undefined, flags) =>
      serveStudio(() => (path === undefined ? builtInBank() : openBank(path, flags)), flags),
    );
}
