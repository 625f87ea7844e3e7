import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { type ServedBank, serveBank, stemsIn } from '../../mods/index.ts';
import { startServer } from '../../server/index.ts';
import { SOUND_STEMS } from '../../synth/index.ts';
import { soundPath } from '../../ta/index.ts';
import { InputError } from '../../text/index.ts';
import { PACKAGE_FOLDER, readGameFiles, warn, warnOfFaults } from './content.ts';
import { modOption, wholeNumber } from './options.ts';
import { print } from './output.ts';

function warnOfSilence({ data, files }: ServedBank): void {
  const heard = new Set([...files, ...SOUND_STEMS.map(soundPath)]);
  const [first, ...others] = stemsIn(data)
    .map(soundPath)
    .filter((path) => !heard.has(path));
  if (first === undefined) return;
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  warn(`no mod holds ${first}${more}, so silence plays; \`whirlkart sounds check\` tells more`);
}

async function serve(flags: { port: number; host: string; mod?: string[] }): Promise<void> {
  const webFolder = join(PACKAGE_FOLDER, 'dist', 'web');
  if (!existsSync(webFolder)) throw new InputError('the game is not built; run `npm run build`');
  const { content, sounds, modTracks } = readGameFiles(flags.mod);
  for (const track of modTracks) warnOfFaults(track);
  const bank = serveBank(sounds, content);
  warnOfSilence(bank.served);
  const server = await startServer({
    host: flags.host,
    port: flags.port,
    webFolder,
    content,
    bank,
  });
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
