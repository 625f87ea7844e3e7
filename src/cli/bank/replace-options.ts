import type { Command } from 'commander';
import type { ReplaceOptions } from '../../kit/ta/index.ts';

export interface ReplaceFlags {
  replace?: string[];
  replaceAll?: boolean;
  keepEvents?: boolean;
}

export function withReplaceOptions(command: Command): Command {
  return command
    .option(
      '--replace <categories>',
      "let the mod's version of these replace the game's whole, such as ARM_COM,COR_COM",
      (names, earlier: string[] = []) => [...earlier, ...names.split(',').map((it) => it.trim())],
    )
    .option('--replace-all', 'do so for every category that a mod changes')
    .option(
      '--keep-events',
      'in a replaced category, keep the events that the mod has no line for',
    );
}

export function replaceOptionsOf(flags: ReplaceFlags): ReplaceOptions {
  return { replace: flags.replaceAll ? 'all' : flags.replace, keepEvents: flags.keepEvents };
}
