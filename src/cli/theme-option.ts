import type { Command } from 'commander';
import { readContent } from './content.ts';
import { modOption } from './options.ts';

/** Adds `--theme`, which takes a built-in theme, or one of a mod that `--mod` names. */
export function withThemeOption(command: Command): Command {
  return command
    .option('--theme <theme>', 'the scenery, such as meadow, desert, snow, city, volcano or space')
    .addOption(modOption())
    .hook('preAction', () => {
      const { theme, mod } = command.opts<{ theme?: string; mod?: string[] }>();
      if (theme === undefined) return;
      const ids = readContent(mod).themes.map(({ id }) => id);
      if (ids.includes(theme)) return;
      command.error(
        `error: there is no theme "${theme}"; choose from ${ids.join(', ')}, or give the --mod that has it`,
      );
    });
}
