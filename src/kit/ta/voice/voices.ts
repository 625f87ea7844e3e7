// Who says what, once a mod's folder is laid over the game that it is for.

import { InputError } from '../../../base/text/index.ts';
import {
  firstByName,
  type LoadedBank,
  loadBank,
  readEntries,
  SoundBank,
  tablePath,
} from '../bank/index.ts';
import { type MountedFile, type MountOptions, mount, optionsFor } from '../mount/index.ts';
import { baseNameOf, type FileSource, fileOf, foldCase } from '../source.ts';
import { mergedOver, type PlayedTable, playedTable } from '../table/index.ts';
import { appendTdfSections, parseTdf, type TdfDocument } from '../tdf/index.ts';

export interface WhirlkartGame {
  readonly target: 'whirlkart';
  readonly loaded: LoadedBank;
  /** The ids of its drivers and the mod's, which need no FBI. */
  readonly drivers: readonly string[];
}

/** TA's table is merged with a mod's by key. In Whirlkart's, a mod's section replaces ours whole. */
export type VoiceGame = { readonly target: 'ta'; readonly loaded: LoadedBank } | WhirlkartGame;

export interface Voices {
  readonly mod: FileSource;
  /** The mod by itself. */
  readonly own: LoadedBank;
  /** A whole mod, or a game's own folder, has none beneath it. */
  readonly game: VoiceGame | undefined;
  readonly gameTable: PlayedTable | undefined;
  /** The mod's sound.tdf, which is empty if it has none. */
  readonly table: TdfDocument;
  /** The units and categories of both. */
  readonly bank: SoundBank;
  /** The table that would play if the mod had this one. */
  play(table: TdfDocument): TdfDocument;
  /** The mod's copy of a path, or else the game's. */
  find(path: string): MountedFile | undefined;
}

export const sectionText = (
  { source }: TdfDocument,
  { start, end }: { readonly start: number; readonly end: number },
): string => source.text.slice(start, end);

/** A replacement keeps the place of what it replaces, so category 0 stays the game's. */
function layeredOver(table: TdfDocument, game: TdfDocument): TdfDocument {
  const texts = [game, table].flatMap((document) =>
    [...firstByName(document.sections)].map(
      ([name, section]) => [name, sectionText(document, section)] as const,
    ),
  );
  return appendTdfSections(parseTdf('', table.file), [...new Map(texts).values()]);
}

/** Where only an archive in the folder has a table, a loose copy of all of it will take its place. */
function tableOf(mod: FileSource, own: LoadedBank): TdfDocument {
  const path = tablePath(own.folders);
  const file = own.files.find(path);
  if (file?.layer.kind === 'folder') return parseTdf(file.read(), `${mod.name}/${file.path}`);
  return playedTable(own)?.table ?? parseTdf(new Uint8Array(), `${mod.name}/${path}`);
}

const fileNameOf = (path: string): string => foldCase(baseNameOf(path));

export function openVoices(
  mod: FileSource,
  game: VoiceGame | undefined,
  options: MountOptions = {},
): Voices {
  const own = loadBank(mount([mod], optionsFor([mod], options)));
  const table = tableOf(mod, own);
  if (table.fault)
    throw new InputError(table.fault.message, { file: table.file, line: table.fault.line });
  const gameTable = game && playedTable(game.loaded);
  const play = (edited: TdfDocument): TdfDocument => {
    if (!gameTable) return edited;
    return game?.target === 'ta'
      ? mergedOver(edited, gameTable)
      : layeredOver(edited, gameTable.table);
  };
  const ownUnits = own.bank.data.units;
  const replaced = new Set(ownUnits.map(({ place }) => fileNameOf(place.file)));
  const gameUnits = game?.loaded.bank.data.units ?? [];
  const file = { ...fileOf(tablePath(own.folders), new Uint8Array()), layer: mod };
  const bank = new SoundBank({
    ...readEntries([{ role: 'categories', file, document: play(table) }]),
    units: [...ownUnits, ...gameUnits.filter(({ place }) => !replaced.has(fileNameOf(place.file)))],
  });
  const find = (path: string): MountedFile | undefined =>
    own.files.find(path) ?? game?.loaded.files.find(path);
  return { mod, own, game, gameTable, table, bank, play, find };
}
