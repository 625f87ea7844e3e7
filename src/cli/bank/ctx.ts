import { basename, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../base/text/index.ts';
import { jsonOption } from '../options.ts';
import { print, printJson, printTable, remark } from '../output.ts';
import {
  activeAlias,
  activeContext,
  type Context,
  changeContexts,
  findContext,
  GAMES,
  readContexts,
} from './contexts.ts';
import { type MountFlags, openMount, withMountOptions } from './open.ts';

interface AddFlags extends MountFlags {
  alias?: string;
  game?: Context['game'];
  version?: string;
  replace?: boolean;
}

function parseAlias(text: string): string {
  if (/^[^\p{Cc}]{1,100}$/u.test(text) && text.trim() === text) return text;
  throw new InvalidArgumentError('Give 1 to 100 characters, with no space at either end.');
}

function list(flags: { json?: boolean }): void {
  const saved = readContexts();
  const active = activeAlias(saved);
  const { contexts } = saved;
  if (active !== undefined && !contexts.some(({ alias }) => alias === active)) {
    remark(`the context in use, "${active}", does not exist; choose one with "whirlkart ctx use"`);
  }
  if (flags.json) {
    printJson(contexts.map((context) => ({ ...context, current: context.alias === active })));
  } else if (contexts.length === 0) {
    print('There are no contexts. Add one with "whirlkart ctx add PATH".');
  } else {
    const rows = contexts.map(({ alias, game, version = '', path }) => [
      alias === active ? '*' : '',
      alias,
      game,
      version,
      path,
    ]);
    printTable([['', 'Alias', 'Game', 'Version', 'Path'], ...rows]);
  }
}

/** Returns the alias. The first context becomes the current one. */
function add(given: string, flags: AddFlags): string {
  // What cannot be mounted is refused now, not at each later command.
  openMount(given, flags);
  const path = resolve(given);
  const { alias = basename(path).toLowerCase().replace(/\s+/g, '-') || 'root' } = flags;
  const { game = 'custom', version, unitsDir, weaponsDir, gamedataDir, gp3 } = flags;
  const base = flags.base?.map((folder) => resolve(folder));
  const context = { alias, path, game, version, unitsDir, weaponsDir, gamedataDir, gp3, base };
  changeContexts((saved) => {
    const old = saved.contexts.find((other) => other.alias === alias);
    if (old && !flags.replace) {
      throw new InputError(
        `"${alias}" already stands for ${old.path}; give another --alias, or --replace`,
      );
    }
    const contexts = old
      ? saved.contexts.map((other) => (other === old ? context : other))
      : [...saved.contexts, context];
    return { ...saved, current: saved.current ?? alias, contexts };
  });
  print(`Added ${alias}: ${path}`);
  return alias;
}

function use(alias: string): void {
  const saved = changeContexts((old) => ({ ...old, current: findContext(old, alias).alias }));
  print(`The current context is ${alias}.`);
  const active = activeAlias(saved);
  if (active !== alias) remark(`WHIRLKART_CONTEXT=${active} overrides it; unset that`);
}

function remove(alias: string): void {
  changeContexts((saved) => {
    const gone = findContext(saved, alias);
    const contexts = saved.contexts.filter((context) => context !== gone);
    return { ...saved, current: saved.current === alias ? undefined : saved.current, contexts };
  });
  print(`Deleted the context ${alias}. Its files are untouched.`);
}

function adoptWorkingFolder(flags: AddFlags): void {
  const known = readContexts().contexts.find(({ path }) => path === resolve());
  if (known && Object.keys(flags).length === 0) use(known.alias);
  else use(add('.', { ...(known && { alias: known.alias }), ...flags }));
}

function withContextOptions(command: Command): Command {
  return withMountOptions(command)
    .option('--alias <name>', "its short name (default: the folder's)", parseAlias)
    .addOption(
      new Option('--game <game>', 'the mount order; custom goes by the archives').choices(GAMES),
    )
    .option('--version <label>', 'a label of your own, such as 3.1c')
    .option('--replace', 'replace a context of the same alias');
}

export function addContextCommands(program: Command): void {
  const ctx = program
    .command('ctx')
    .description('name game folders, so that commands need no path');
  ctx
    .command('list', { isDefault: true })
    .description('list the contexts, with * at the one in use')
    .addOption(jsonOption())
    // This is the default command, so it receives any mistyped command as an argument.
    .allowExcessArguments()
    .action((flags: { json?: boolean }, command: Command) => {
      if (command.args.length === 0) return list(flags);
      const names = ctx.commands.map((known) => known.name()).join(', ');
      command.error(`error: unknown command '${command.args[0]}'; give one of ${names}`);
    });
  withContextOptions(ctx.command('add'))
    .description('remember a game folder, a mod folder or an archive')
    .argument('<path>', 'the folder or archive')
    .action((path: string, flags: AddFlags) => void add(path, flags));
  withContextOptions(ctx.command('here'))
    .description('make the working folder the current context, adding it if it is new')
    .action(adoptWorkingFolder);
  ctx.command('use').description('make a context the current one').argument('<alias>').action(use);
  ctx.command('delete').description('forget a context').argument('<alias>').action(remove);
  ctx
    .command('path')
    .description("print the current context's path")
    .option('--alias <name>', "print another's")
    .action(({ alias }: { alias?: string }) =>
      print((alias === undefined ? activeContext() : findContext(readContexts(), alias)).path),
    );
}
