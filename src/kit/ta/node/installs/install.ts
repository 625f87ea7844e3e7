// Puts mods into a game folder, and takes them out again.

import { realPathOf, withLock } from '../../../../base/files/index.ts';
import { InputError } from '../../../../base/text/index.ts';
import { type Difference, diffBanks } from '../../audit/diff.ts';
import { type LoadedBank, loadBank, tablePath } from '../../bank/index.ts';
import {
  loadAlone,
  type ModContents,
  type ReadModOptions,
  readMod,
  withFiles,
} from '../../install/index.ts';
import {
  foldPath,
  type MountOptions,
  mount,
  optionsFor,
  renamedFolders,
} from '../../mount/index.ts';
import { type FileSource, fileOf, type SourceFile } from '../../source.ts';
import type { Conflict } from '../../table/index.ts';
import { applyPlan } from './apply-plan.ts';
import { besideHandEdits } from './edited-table.ts';
import { GameFolder } from './game-folder.ts';
import { earlierVersion, findInstalled, freeName } from './mod-names.ts';
import { planFor, type Step } from './plan.ts';
import { type InstallRecord, type RecordedMod, RecordStore } from './record.ts';

export interface UninstallOptions {
  /** What a patched game renames. The record remembers these for later runs. */
  readonly parts?: InstallRecord['parts'] | undefined;
  readonly dryRun?: boolean | undefined;
}

export interface InstallOptions extends UninstallOptions, ReadModOptions {}

export interface InstallReport {
  /** The mods that went in or came out, by the names that the record has for them. */
  readonly mods: readonly string[];
  /** All that are installed afterwards, the earliest first. */
  readonly installed: readonly string[];
  readonly files: readonly Pick<Step, 'path' | 'action'>[];
  /** What a player hears differently afterwards. */
  readonly differences: readonly Difference[];
  readonly conflicts: readonly Conflict[];
  readonly notes: readonly string[];
}

interface OpenGame {
  readonly folder: GameFolder;
  readonly parts: InstallRecord['parts'];
  /** Without any mod. */
  readonly game: LoadedBank;
}

/** The `given` names of a game's parts, and any others that its record remembers. */
export function partsOfGame(gamePath: string, given: MountOptions): MountOptions {
  const named = Object.entries(given).filter(([, name]) => name !== undefined);
  return { ...new RecordStore(gamePath).read().parts, ...Object.fromEntries(named) };
}

/** A folder that the mod renames is the one that its game reads, if that game has it too. */
function openGame(location: string, options: UninstallOptions, mod?: LoadedBank): OpenGame {
  const folder = new GameFolder(location);
  const { unitsFolder, weaponsFolder, gamedataFolder, gp3 } = optionsFor([folder.untouched], {
    ...(mod && renamedFolders(mod.folders)),
    ...partsOfGame(location, options.parts ?? {}),
  });
  const parts = { unitsFolder, weaponsFolder, gamedataFolder, gp3 };
  return { folder, parts, game: loadBank(mount([folder.untouched], parts)) };
}

function refuseIfNoGame({ folder, game }: OpenGame, mod: LoadedBank, source: string): void {
  const hasHpi = ({ files }: LoadedBank): boolean =>
    files.layers.some((it) => it.kind === 'folder') &&
    files.layers.some(({ name }) => /\.hpi$/i.test(name));
  const archives = game.files.layers.filter((layer) => 'version' in layer);
  let cause: string | undefined;
  if (realPathOf(folder.location) === source) cause = 'this is the mod itself';
  else if (archives.some(({ version }) => version === 2))
    cause = 'this is TA: Kingdoms, which has no sound.tdf';
  else if (!game.files.find(tablePath(game.folders)))
    cause = `there is no ${tablePath(game.folders)} here, loose or in an archive`;
  else if (hasHpi(mod) && !hasHpi(game)) cause = 'this looks like a mod, and the mod like a game';
  if (!cause) return;
  const remedy = 'name the mod first, and then the folder that holds TotalA.exe';
  throw new InputError(`${cause}; ${remedy}`, { file: folder.location });
}

/** A mod that the game plays already is no mistake, but one that is left out whole is. */
function refuseIfIdle(contents: ModContents, mod: FileSource, reasons: readonly string[]): void {
  const { voices, interfaceSounds, keyEdits, sounds, additions } = contents;
  const parts = [voices.changes, interfaceSounds.changes, keyEdits, sounds, additions];
  if (reasons.length === 0 || parts.some(({ length }) => length > 0)) return;
  throw new InputError(`nothing in it would be heard (${reasons.join('; ')})`, { file: mod.name });
}

/** What is wrong with a game can decide what a mod is merged into, so it is told. */
function notesOn({ problems }: LoadedBank): string[] {
  return problems
    .filter(({ code }) => ['bad-archive', 'archive-not-mounted', 'renamed-part'].includes(code))
    .map(({ file, message }) => `${file}: ${message}`);
}

function change(
  { folder, parts, game }: OpenGame,
  mods: RecordedMod[],
  moved: { readonly names: string[]; readonly notes: string[]; readonly installing?: ModContents },
  { dryRun }: UninstallOptions,
): InstallReport {
  const contents = mods.map((mod) => folder.contentsOf(mod));
  const plan = planFor({ folder, game, installing: moved.installing }, contents);
  const written = plan.steps.map(
    ({ path, bytes }) => [foldPath(path), bytes && fileOf(path, bytes)] as const,
  );
  const [before, after] = [folder.actual, withFiles(folder.actual, new Map(written))].map(
    (source) => loadBank(mount([source], parts)),
  );
  const differences = diffBanks(before, after);
  if (!dryRun) applyPlan(folder, plan, { mods, parts });
  const isInvolved = ({ winner, loser }: Conflict): boolean =>
    moved.names.includes(winner.file) || moved.names.includes(loser.file);
  return {
    mods: moved.names,
    installed: mods.map(({ name }) => name),
    files: plan.steps.map(({ path, action }) => ({ path, action })),
    differences,
    conflicts: plan.conflicts.filter(isInvolved),
    notes: [...new Set([...moved.notes, ...plan.notes])],
  };
}

function whileLocked(
  game: string,
  { dryRun }: UninstallOptions,
  work: () => InstallReport,
): InstallReport {
  return dryRun ? work() : withLock(game, work);
}

/** Installing a mod again replaces its earlier version, and makes it the latest. */
export function installMod(
  mod: FileSource,
  gamePath: string,
  options: InstallOptions = {},
): InstallReport {
  const loaded = loadAlone(mod, { ...options.parts, gp3: undefined });
  const source = realPathOf(mod.name);
  return whileLocked(gamePath, options, () => {
    const opened = openGame(gamePath, options, loaded);
    const { folder, game } = opened;
    refuseIfNoGame(opened, loaded, source);
    const earlier = earlierVersion(folder.record.mods, loaded, source);
    const kept = folder.record.mods.filter((other) => other !== earlier);
    const name = earlier?.name ?? freeName(kept, source);
    const notes = notesOn(game);
    if (earlier && earlier.source !== source) {
      notes.push(`it takes the place of the version that was installed from ${earlier.source}`);
    }
    const known = notes.length;
    const others = kept.map((other) => folder.contentsOf(other));
    const installing = besideHandEdits(
      readMod(name, loaded, { game, others }, options, notes),
      opened,
    );
    refuseIfIdle(installing, mod, notes.slice(known));
    if (installing.keyEdits.length + installing.additions.length > 0) {
      notes.push('it changes units or weapons, so in a multiplayer game every player needs it');
    }
    const stored = (files: readonly SourceFile[]): RecordedMod['sounds'] =>
      files.map((file) => ({ path: file.path, hash: folder.store.keep(file.read()) }));
    const recorded = {
      ...installing,
      source,
      sounds: stored(installing.sounds),
      additions: stored(installing.additions),
    };
    return change(
      opened,
      [...kept, recorded as RecordedMod],
      { names: [name], notes, installing },
      options,
    );
  });
}

/** Without `mod`, takes every mod out. */
export function uninstallMod(
  mod: string | undefined,
  gamePath: string,
  options: UninstallOptions = {},
): InstallReport {
  return whileLocked(gamePath, options, () => {
    const opened = openGame(gamePath, options);
    const { record } = opened.folder;
    const leaving = mod === undefined ? record.mods : findInstalled(record, mod, gamePath);
    const kept = record.mods.filter((other) => !leaving.includes(other));
    return change(opened, kept, { names: leaving.map(({ name }) => name), notes: [] }, options);
  });
}

/** The earliest first. */
export function installedMods(gamePath: string): Pick<RecordedMod, 'name' | 'source'>[] {
  return new RecordStore(gamePath).read().mods.map(({ name, source }) => ({ name, source }));
}

/** A game folder as it was before any mod was installed in it. An archive is given back as it is. */
export function withoutInstalledMods<Source extends FileSource>(source: Source): Source {
  if (source.kind !== 'folder' || new RecordStore(source.name).read().files.length === 0)
    return source;
  return { ...source, files: new GameFolder(source.name).untouched.files };
}
