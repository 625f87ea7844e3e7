import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { startServer } from '../../server/index.ts';
import { InputError } from '../../text/index.ts';
import { PACKAGE_FOLDER, readContent, warnOfFaults } from './content.ts';
import { modOption, wholeNumber } from './options.ts';
import { print } from './output.ts';

async function serve(flags: { port: number; host: string; mod?: string[] }): Promise<void> {
  const webFolder = join(PACKAGE_FOLDER, 'dist', 'web');
  if (!existsSync(webFolder)) throw new InputError('the game is not built; run `npm run build`');
  const content = readContent(flags.mod, warnOfFaults);
  const server = await startServer({ host: flags.host, port: flags.port, webFolder, content });
  print(`Whirlkart is ready at ${server.url}\nPress Ctrl+C to stop.`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, server.close);
}

export function addServeCommand(program: Command): void {
  program
    .command('serve', { isDefault: true })
    .description('host the game (the default command)')
    .option('--port <number>', 'the port, or 0 for any free one', wholeNumber(0, 65535), 8080)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(modOption())
    .allowExcessArguments()
    .hook('preAction', ({ args }) => {
      // A mistyped command arrives here, because this one is the default.
      if (args.length > 0)
        program.error(`error: unknown command '${args[0]}'; see whirlkart --help`);
    })
    .action(serve);
}
