import { existsSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/text/index.ts';
import {
  type BankInSetting,
  type FileSource,
  foldCase,
  isArchiveName,
  type LoadedBank,
  loadBank,
  type Mount,
  type MountOptions,
  mount,
  mountOverBase,
  optionsFor,
  withPartialTables,
} from '../../kit/ta/index.ts';
import { mountPaths, openSource, withoutInstalledMods } from '../../kit/ta/node/index.ts';
import { PACKAGE_FOLDER } from '../content.ts';
import { activeContext } from './contexts.ts';

export interface MountFlags {
  unitsDir?: string | undefined;
  weaponsDir?: string | undefined;
  gamedataDir?: string | undefined;
  gp3?: string | undefined;
  base?: string[] | undefined;
}

export interface OpenedMount extends Mount {
  /** Mounts what `--base` names, without the mod. */
  readonly mountBase: (() => Mount) | undefined;
}

export const PATH_HELP = 'a game folder, a mod folder or an archive (default: the current context)';

/** The options that name what a patched game renames. */
export function withPartOptions(command: Command): Command {
  return command
    .option('--units-dir <name>', "the units' folder, where a patched game renames it")
    .option('--weapons-dir <name>', "the weapons' folder, where a patched game renames it")
    .option('--gamedata-dir <name>', 'the folder of sound.tdf, where a patched game renames it')
    .option('--gp3 <name>', 'the patch that is mounted in place of rev31.gp3');
}

export function withMountOptions(command: Command): Command {
  return withPartOptions(command).option(
    '--base <path>',
    'mount the base game too, as if the mod were copied into it; may be repeated',
    (path, earlier: string[] = []) => [...earlier, path],
  );
}

/** A mod that is already installed in the base game must not be mounted twice. */
function withoutMod<Source extends FileSource>(base: Source, modPath: string): Source {
  if (base.kind !== 'folder') return base;
  const mod = realpathSync(modPath);
  const isMod = (path: string): boolean => {
    const location = join(base.name, path);
    return isArchiveName(path) && existsSync(location) && realpathSync(location) === mod;
  };
  return { ...base, files: base.files.filter(({ path }) => !isMod(path)) };
}

/** A mistyped name would otherwise give a bank that is quietly empty. */
export function checkNamedParts({ files, problems }: Mount, flags: MountFlags, file: string): void {
  const folders = [
    ['--units-dir', flags.unitsDir],
    ['--weapons-dir', flags.weaponsDir],
    ['--gamedata-dir', flags.gamedataDir],
  ];
  for (const [flag, name] of folders) {
    if (name === undefined || files.list(name)) continue;
    const known = (files.list('') ?? []).filter((entry) => !entry.file).map((entry) => entry.name);
    const remedy = `give ${flag} one of: ${known.slice(0, 40).join(', ')}`;
    throw new InputError(`there is no folder ${name} in it; ${remedy}`, { file });
  }
  if (flags.gp3 === undefined) return;
  const patch = `${foldCase(flags.gp3).replace(/^.*[\\/]|\.gp3$/g, '')}.gp3`;
  const seen = [...files.layers.map(({ name }) => name), ...problems.map(({ file }) => file)];
  if (seen.some((name) => foldCase(name).endsWith(patch))) return;
  throw new InputError(`there is no ${patch} in it; correct --gp3`, { file });
}

export function mountOptionsOf(flags: MountFlags): MountOptions {
  const { unitsDir: unitsFolder, weaponsDir: weaponsFolder, gamedataDir: gamedataFolder } = flags;
  return { unitsFolder, weaponsFolder, gamedataFolder, gp3: flags.gp3 };
}

/** A mod's folder or archive. */
export function openMod(path: string): FileSource {
  if (/\.(?:tdf|fbi|wav)$/i.test(path) && statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError("this is one file of a mod; name the mod's folder", { file: path });
  }
  return openSource(path);
}

function mountPath(path: string, flags: MountFlags, game?: MountOptions['game']): OpenedMount {
  const options = { ...mountOptionsOf(flags), game };
  const mod = openMod(path);
  const bases = (flags.base ?? []).map((base) =>
    withoutMod(withoutInstalledMods(openSource(base)), path),
  );
  const mounted = bases.length > 0 ? mountOverBase(mod, bases, options) : mount([mod], options);
  checkNamedParts(mounted, flags, path);
  const mountBase = (): Mount => mount(bases, optionsFor(bases, options));
  return { ...mounted, mountBase: bases.length > 0 ? mountBase : undefined };
}

/** Without a path, mounts the context that `WHIRLKART_CONTEXT` names, or else the current one. */
export function openMount(path: string | undefined, flags: MountFlags): OpenedMount {
  if (path !== undefined) return mountPath(path, flags);
  const context = activeContext();
  if (!existsSync(context.path)) {
    const message = `the context "${context.alias}" points here, but nothing is there; add it again with --replace`;
    throw new InputError(message, { file: context.path });
  }
  const game = context.game === 'custom' ? undefined : context.game;
  return mountPath(context.path, { ...context, ...flags }, game);
}

export function openBank(path: string | undefined, flags: MountFlags): BankInSetting {
  const { mountBase, ...mounted } = openMount(path, flags);
  let base: LoadedBank | undefined;
  const loadBase = mountBase && (() => (base ??= loadBank(mountBase())));
  const loaded = loadBank(mounted);
  return {
    ...(loadBase ? withPartialTables(loaded, loadBase) : loaded),
    loadBase,
    loadBuiltIn: () => loadBank(mountPaths(join(PACKAGE_FOLDER, 'content', 'bank'))).bank,
  };
}
