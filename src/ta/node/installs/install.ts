// Puts mods into a game folder, and takes them out again.
import { basename } from 'node:path';
import { realPathOf, withLock } from '../../../files/index.ts';
import { InputError } from '../../../text/index.ts';
import { type Difference, diffBanks } from '../../audit/diff.ts';
import { excerpt } from '../../audit/finding.ts';
import { type LoadedBank, loadBank, tablePath } from '../../bank/index.ts';
import { isArchiveName } from '../../hpi/index.ts';
import {
  loadAlone,
  type ModContents,
  type ReadModOptions,
  readMod,
  withFiles,
} from '../../install/index.ts';
import { foldPath, mount, optionsFor } from '../../mount/index.ts';
import { type FileSource, fileOf, foldCase, type SourceFile } from '../../source.ts';
import type { Conflict } from '../../table/index.ts';
import { carryOut } from './carry-out.ts';
import { GameFolder } from './game-folder.ts';
import { planFor, type Step } from './plan.ts';
import { hashOf, type InstallRecord, type RecordedMod, RecordStore } from './record.ts';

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

function openGame(location: string, options: UninstallOptions): OpenGame {
  const folder = new GameFolder(location);
  const given = Object.entries(options.parts ?? {}).filter(([, name]) => name !== undefined);
  const { unitsFolder, weaponsFolder, gamedataFolder, gp3 } = optionsFor([folder.untouched], {
    ...folder.record.parts,
    ...Object.fromEntries(given),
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
  if (!dryRun) carryOut(folder, plan, { mods, parts });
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

const nameFor = (path: string): string =>
  isArchiveName(path) ? basename(path).replace(/\.\w+$/, '') : basename(path);

/** The same mod may have been moved, packed or downloaded again, but two mods can share a name. */
function earlierVersion(
  mods: readonly RecordedMod[],
  mod: LoadedBank,
  source: string,
): RecordedMod | undefined {
  const isAlike = ({ name, sounds, voices }: RecordedMod): boolean =>
    foldCase(name) === foldCase(nameFor(source)) &&
    (voices.changes.length === 0 || voices.changes.some((it) => mod.bank.category(it.section))) &&
    sounds.some(({ path, hash }) => {
      const file = mod.files.find(path);
      return file && hashOf(file.read()) === hash;
    });
  return mods.find((other) => other.source === source) ?? mods.find(isAlike);
}

function freeName(mods: readonly RecordedMod[], wanted: string): string {
  const taken = new Set(mods.map(({ name }) => foldCase(name)));
  let name = wanted;
  for (let number = 2; taken.has(foldCase(name)); number++) name = `${wanted}-${number}`;
  return name;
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
    const opened = openGame(gamePath, options);
    const { folder, game } = opened;
    refuseIfNoGame(opened, loaded, source);
    const earlier = earlierVersion(folder.record.mods, loaded, source);
    const kept = folder.record.mods.filter((other) => other !== earlier);
    const name = earlier?.name ?? freeName(kept, nameFor(source));
    const notes = notesOn(game);
    if (earlier && earlier.source !== source) {
      notes.push(`it takes the place of the version that was installed from ${earlier.source}`);
    }
    const others = kept.map((other) => folder.contentsOf(other));
    const installing = readMod(name, loaded, { game, others }, options, notes);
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

/** `mod` is the path that it was installed from, which need not be there any more, or its name. */
function findInstalled(
  { mods, isUnfinished }: InstallRecord,
  mod: string,
  game: string,
): RecordedMod[] {
  const found =
    mods.find(({ source }) => source === realPathOf(mod)) ??
    mods.find(({ name }) => [mod, nameFor(mod)].some((it) => foldCase(it) === foldCase(name)));
  // A run that was cut short has already taken the mod off the list.
  if (found || isUnfinished) return found ? [found] : [];
  const names = mods.map(({ name }) => excerpt(name)).join(', ');
  const remedy = names ? `name one of: ${names}` : 'nor is any other mod';
  throw new InputError(`${excerpt(mod)} is not installed here; ${remedy}`, { file: game });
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
