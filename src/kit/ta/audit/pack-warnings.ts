// What a modder should hear of before an archive goes into a game.

import { InputError } from '../../../base/text/index.ts';
import {
  loadBank,
  type SoundBank,
  TABLE_OF_ROLE,
  type TableRole,
  tablePath,
} from '../bank/index.ts';
import { type Archive, openArchive, packArchive } from '../hpi/index.ts';
import {
  foldPath,
  type Mount,
  type MountedFile,
  type MountOptions,
  mount,
} from '../mount/index.ts';
import { causeOf, type Problem } from '../problem.ts';
import { faultInGame } from '../sound/index.ts';
import { type FileSource, fileOf } from '../source.ts';
import { isPartialTable } from '../table/index.ts';
import { guessTarget } from './check.ts';
import type { ProblemCode } from './codes.ts';
import { layerLabel, spotIn } from './finding.ts';
import { describePartial, type MountedTable, tableCopies } from './hidden.ts';
import { guessPartialTables, WHOLE } from './needs-base.ts';
import { readSoundFile, whyIgnored } from './sound-files.ts';

export interface PackSetting {
  /** The archive's name, which decides where it stands among the game's. */
  readonly archiveName?: string | undefined;
  /** Opens the game that the mod is for. It is called only for a mod that has a table. */
  readonly openGame?: (() => readonly (FileSource | Archive)[]) | undefined;
  readonly gameOptions?: MountOptions | undefined;
  /** With it, a mod that seems to be for Whirlkart gets no warnings, since they are about TA. */
  readonly loadBuiltIn?: (() => SoundBank) | undefined;
}

const GUESSED =
  'this seems to be only part of a table, and TA reads just one: in the game it would hide the game\'s table or be hidden by it; "sounds install" merges it into the game\'s';

function warning(code: ProblemCode, file: MountedFile, message: string): Problem {
  return { severity: 'warning', code, ...spotIn(file), message };
}

function soundWarnings(file: MountedFile): Problem[] {
  const path = foldPath(file.path);
  // A game that is set to another language looks in a folder such as sounds-german first.
  if (!/^sounds(?:-[^/]+)?\//.test(path)) return [];
  const ignored = whyIgnored(path);
  if (ignored) return [warning('not-wav', file, ignored)];
  try {
    const fault = path.endsWith('.wav') && faultInGame(readSoundFile(file));
    return fault ? [warning('unplayable-sound', file, fault)] : [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [warning('unreadable-file', file, causeOf(error, file.path))];
  }
}

/** The game with a stand-in for the archive, which holds nothing but empty tables. */
function mountWithArchive(
  game: Mount,
  sources: readonly (FileSource | Archive)[],
  setting: PackSetting,
): [Mount, Archive] {
  const { archiveName = 'mod.ufo', gameOptions } = setting;
  const paths = Object.values(TABLE_OF_ROLE).map((table) => tablePath(game.folders, table));
  const archive = openArchive(
    packArchive(paths.map((path) => fileOf(path, new Uint8Array()))),
    archiveName,
  );
  const gp3 = gameOptions?.gp3 ?? game.files.layers.find(({ name }) => /\.gp3$/i.test(name))?.name;
  return [mount([archive, ...sources], { ...gameOptions, gp3 }), archive];
}

function tableWarnings(mod: Mount, setting: PackSetting): Problem[] {
  const roles = (['categories', 'interface'] as const).flatMap((role) => {
    const [own] = tableCopies(mod.files, tablePath(mod.folders, TABLE_OF_ROLE[role]));
    return own ? [{ role, own }] : [];
  });
  if (roles.length === 0) return [];
  const sources = setting.openGame?.() ?? [];
  const game = mount(sources, setting.gameOptions);
  const [together, archive] = mountWithArchive(game, sources, setting);

  const judge = (own: MountedTable, full: MountedTable): string | undefined => {
    const first = together.files.find(full.file.path) as MountedFile;
    const winner = first.layer === archive ? own.file : first;
    if (isPartialTable(own.document, full.document)) return describePartial(own, full, winner);
    if (winner === own.file) return undefined;
    return `TA reads one such table, and the copy in ${layerLabel(winner.layer.name)} would hide this one; "sounds install" merges it into the game's`;
  };
  let guessed: string[] | undefined;
  const guess = (role: TableRole, { document }: MountedTable): string | undefined => {
    // This spares reading every unit of a large mod.
    if (document.sections.length >= WHOLE[role]) return undefined;
    guessed ??= guessPartialTables(loadBank(mod));
    return guessed.includes(role) ? GUESSED : undefined;
  };
  return roles.flatMap(({ role, own }) => {
    const [full] = tableCopies(game.files, tablePath(game.folders, TABLE_OF_ROLE[role]));
    const message = full ? judge(own, full) : guess(role, own);
    return message ? [warning('hidden-table', own.file, message)] : [];
  });
}

/** Tables that would hide the game's or be hidden by it, and sounds that TA cannot play. */
export function packWarnings(packed: FileSource, setting: PackSetting = {}): Problem[] {
  // TA does not look into an archive that lies in another.
  const mod = mount([{ ...packed, files: packed.files.filter(({ path }) => path.includes('/')) }]);
  const warnings = [...tableWarnings(mod, setting), ...mod.files.files().flatMap(soundWarnings)];
  const { loadBuiltIn } = setting;
  if (warnings.length === 0 || !loadBuiltIn) return warnings;
  return guessTarget({ ...loadBank(mod), loadBuiltIn }) === 'ta' ? warnings : [];
}
