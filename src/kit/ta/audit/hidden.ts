import { ALLSOUND_TDF, firstByName, readDocument, SOUND_TDF, tablePath } from '../bank/index.ts';
import { type FileSystem, foldPath, type MountedFile } from '../mount/index.ts';
import { foldCase } from '../source.ts';
import { gameTables, isGameArchive, isPartialTable, type TableCopy } from '../table/index.ts';
import type { TdfField } from '../tdf/index.ts';
import { type Audit, counted, excerpt, layerLabel, someOf, spotIn } from './finding.ts';
import { isCopyOf } from './inherited.ts';
import { eventOfKey } from './keys.ts';
import { fileOwner } from './owners.ts';

const RETAIL_ARCHIVE = /^(?:totala\d\.hpi|(?:cc|bt)data\.ccx|rev31\.gp3)$/i;

/** The game's own archives, in an installation. A mod may bring a rev31.gp3 without the rest. */
export function retailLayers({ layers }: FileSystem): string[] {
  const retail = layers
    .map(({ name }) => name)
    .filter((name) => RETAIL_ARCHIVE.test(layerLabel(name)));
  return retail.some((name) => /\.hpi$/i.test(name)) ? retail : [];
}

/** One layer's copy of sound.tdf or allsound.tdf. */
export interface MountedTable extends TableCopy {
  readonly file: MountedFile;
}

/** The winner first. What is wrong inside a copy is not our job. */
export function tableCopies(files: FileSystem, path: string): MountedTable[] {
  return files.copies(path).flatMap((file) => {
    const document = readDocument(file, []);
    return document ? [{ file, document, layer: file.layer }] : [];
  });
}

/** A folder's name depends on where it was checked out, so it is not used. */
const whereIs = ({ layer }: MountedFile): string =>
  layer.kind === 'folder' ? 'loose' : `in ${layerLabel(layer.name)}`;

/** The sections that are lost when `winner` is read in place of `hidden`, in words. */
function lossBetween(winner: MountedTable, hidden: MountedTable): string | undefined {
  const kept = firstByName(winner.document.sections);
  const lost = [...firstByName(hidden.document.sections)]
    .filter(([key]) => !kept.has(key))
    .map(([, { name }]) => `[${excerpt(name)}]`);
  return lost.length > 0 ? `${counted(lost.length, 'section')}: ${someOf(lost, 4)}` : undefined;
}

/** Whether every line of a table plays in the winner too, under whichever number. */
function isMergedInto(winner: MountedTable, { document }: MountedTable): boolean {
  const kept = firstByName(winner.document.sections);
  const lineOf = ({ key, value }: TdfField): string =>
    foldCase(`${eventOfKey(key) ?? key}=${value}`);
  return [...firstByName(document.sections)].every(([name, { fields }]) => {
    const lines = new Set(kept.get(name)?.fields.map(lineOf));
    return fields.every((field) => lines.has(lineOf(field)));
  });
}

/** What becomes of a table that only adds to the game's, if it is put in the game as it is. */
export function describePartial(
  partial: MountedTable,
  full: MountedTable,
  winner: MountedFile,
): string {
  const loss = lossBetween(partial, full);
  const fate =
    winner.layer === partial.file.layer
      ? `it hides the game's table${loss ? `, and lacks ${loss}` : ''}`
      : `it is hidden, since ${describeWinner(winner, partial.file)} wins`;
  return `this is only part of a table, and TA reads just one: copied into the game as it is, ${fate}; "sounds install" merges it into the game's`;
}

function describeWinner(winner: MountedFile, hidden: MountedFile): string {
  const where = `${winner.layer.kind === 'folder' ? 'loose ' : ''}copy in ${layerLabel(winner.layer.name)}`;
  return winner.layer === hidden.layer ? `the ${where} spelt ${winner.path}` : `the ${where}`;
}

function checkTable(audit: Audit, table: string): void {
  const { mounted, folders, base, baseLayers, report } = audit;
  const path = tablePath(folders, table);
  if (mounted.copies(path).length < 2) return;
  const copies = tableCopies(mounted, path);
  const [winner] = copies;
  if (!winner) return;
  const isGames = ({ file }: MountedTable): boolean => baseLayers.has(file.layer.name);
  const candidates = base ? copies.filter(isGames) : copies;
  const own = candidates.length > 0 ? gameTables(candidates)[0] : undefined;
  // A base game plays its strongest table, unless that is some other mod's part of one.
  const isPlayed = base && own && !isPartialTable(candidates[0].document, own.document);
  const full = isPlayed ? candidates[0] : own;
  const isPartial = (copy: MountedTable): boolean =>
    full !== undefined &&
    copy !== full &&
    !isGames(copy) &&
    isPartialTable(copy.document, full.document);
  for (const copy of copies) {
    const { file } = copy;
    const subject = { owner: fileOwner(path), detail: whereIs(file) };
    if (full && isPartial(copy)) {
      if (!base && copy !== winner && isMergedInto(winner, copy)) {
        const message = `${describeWinner(winner.file, file)} wins, and has every line of this one`;
        report('note', 'hidden-table', spotIn(file), message, subject);
        continue;
      }
      // A folder of changes is what "sounds install" takes, so it is the usual way to work.
      const severity = base && file.layer.kind === 'folder' ? 'note' : 'warning';
      report(
        severity,
        'hidden-table',
        spotIn(file),
        describePartial(copy, full, winner.file),
        subject,
      );
      continue;
    }
    // A partial winner has told of the table that it hides, and the game's older copies hide nothing new.
    const isTold = copy === full ? isPartial(winner) : base && isGames(copy);
    if (copy === winner || isTold) continue;
    const loss = lossBetween(winner, copy);
    const cause = `TA reads one such file, and ${describeWinner(winner.file, file)} wins`;
    // Replacing the game's own table is what a mod does.
    const isMeant = (isGames(copy) || (!base && isGameArchive(file.layer))) && !loss;
    const message = isMeant
      ? `${cause}; it has every section of this one`
      : `${cause}${loss ? `, and of this one lacks ${loss}` : ''}; "sounds install" merges a mod's table into the game's`;
    report(isMeant ? 'note' : 'warning', 'hidden-table', spotIn(file), message, {
      ...subject,
      effect: loss ?? '',
    });
  }
}

/** Whether it is as it should be, over a base game, that one of these copies hides the other. */
function isHarmless(
  { base, baseLayers }: Audit,
  winner: MountedFile,
  hidden: MountedFile,
): boolean {
  if (!base) return false;
  const [isWinnerGames, isHiddenGames] = [winner, hidden].map(({ layer }) =>
    baseLayers.has(layer.name),
  );
  if (isWinnerGames === isHiddenGames) return isWinnerGames;
  // TA reads no loose FBI or weapon file: the game's hides nothing, and the mod's is yet to be installed.
  const isLooseText =
    winner.layer.kind === 'folder' && !foldPath(winner.path).startsWith('sounds/');
  return isLooseText || isCopyOf(winner, hidden);
}

/** Finds the copies that lose to another layer's, of every file that bears on sound. */
export function checkHidden(audit: Audit): void {
  const { mounted, folders, baseLayers, report } = audit;
  checkTable(audit, SOUND_TDF);
  checkTable(audit, ALLSOUND_TDF);
  const winners = [
    ...mounted.filesIn(folders.units, '.fbi'),
    ...mounted.filesIn(folders.weapons, '.tdf'),
    ...mounted.files().filter(({ path }) => foldPath(path).startsWith('sounds/')),
  ];
  for (const winner of winners) {
    for (const hidden of mounted.copies(winner.path).slice(1)) {
      if (isHarmless(audit, winner, hidden)) continue;
      const isMeant = baseLayers.has(hidden.layer.name);
      const remedy = isMeant ? 'remove it to get the original back' : 'remove or rename one';
      const message = `${describeWinner(winner, hidden)} wins; ${remedy}`;
      report(isMeant ? 'note' : 'warning', 'hidden-file', spotIn(hidden), message, {
        owner: fileOwner(hidden.path),
        detail: whereIs(hidden),
      });
    }
  }
}
