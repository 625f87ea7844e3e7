import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';

export const EXIT_WRONG_USAGE = 2;

export interface DevFlags {
  readonly port: number;
  readonly studio: string | undefined;
  /** Absolute paths. An edit in one of them restarts the server. */
  readonly mods: string[];
  /** What is passed on to `whirlkart serve`. */
  readonly serveArgs: string[];
}

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
}

export function readFlags(): DevFlags {
  const command = new Command('npm run dev --')
    .description('Serves the game and the studio from source. Other flags go to `whirlkart serve`.')
    .option('--port <number>', "the game's port, or 0 for any free one", portNumber, 8080)
    .option(
      '--mod <path>',
      'add a mod, and watch it; may be repeated',
      (path, earlier: string[] = []) => [...earlier, resolve(path)],
    )
    .option('--studio <path>', 'what the studio opens (default: a starter mod in .dev/mod)')
    .allowUnknownOption()
    .allowExcessArguments()
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT_WRONG_USAGE))
    .parse();
  if (command.args.some((word) => /^--(lan|host)\b/.test(word)))
    command.error(
      'error: this serves your source, so it stays on loopback; use `npm start -- --lan`',
    );
  const {
    port,
    studio,
    mod: mods = [],
  } = command.opts<{ port: number; studio?: string; mod?: string[] }>();
  return {
    port,
    studio,
    mods,
    serveArgs: [...mods.flatMap((mod) => ['--mod', mod]), ...command.args],
  };
}
