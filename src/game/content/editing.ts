// What the studio's page and its server say to each other. Bytes go as base64.
import { foldCase, type Problem, type RepairPlan } from '../../kit/ta/index.ts';

export interface FileData {
  readonly path: string;
  readonly data: string;
}

/** The SHA-1 of a file's bytes in hexadecimal, or null for a file that is not there. */
export type Tag = string | null;

/** A file as it stands, which is its draft if it has one. */
export interface TaggedFile {
  readonly path: string;
  readonly tag: Tag;
  /** Null if the file is not there, or if the page said that it already has these bytes. */
  readonly data: string | null;
}

/** A page's new version of one file. */
export interface Change {
  readonly path: string;
  /** Null deletes the file. */
  readonly data: string | null;
  /**
   * The tag of the version that the page started from, and then those of its own changes that may
   * have arrived without an answer. The change replaces a file only if it has one of these tags.
   */
  readonly madeFrom: readonly Tag[];
  /**
   * All files of one edit have the same time, so that what was deleted together is restored
   * together.
   */
  readonly madeAtMilliseconds: number;
  /** True if no open page shows the change, as when its page closed before it could be sent. */
  readonly isLeftover: boolean;
}

/**
 * `unsaved`: it is now the file's draft. `saved`: it equals the file on disk. `set-aside`: the
 * file had changed elsewhere first, so it became a backup.
 */
export type ChangeOutcome = 'unsaved' | 'saved' | 'set-aside';

/**
 * Why a backup was made. `deleted`: the maker deleted the file. `overwritten`: another program's
 * version was saved over. `dropped`: unsaved changes gave way to another program's. `set-aside`:
 * see `ChangeOutcome`. `replaced`: another version was restored. `repaired`: Fix changed the file.
 * `earlier`: it is what was on disk before a save.
 */
export const BACKUP_REASONS = [
  'deleted',
  'overwritten',
  'dropped',
  'set-aside',
  'replaced',
  'repaired',
  'earlier',
] as const;
export type BackupReason = (typeof BACKUP_REASONS)[number];

/** Versions of files that left the mod together, and can be restored. */
export interface Backup {
  readonly id: string;
  readonly reason: BackupReason;
  readonly atMilliseconds: number;
  readonly paths: readonly string[];
}

/**
 * What the server tells a page that asked for the edit lock: that it has the lock, that another
 * page has it, or that another page sent a change.
 */
export type EditLockMessage = 'yours' | 'taken' | 'changed';

/** The mod as it stands, with its drafts laid over the folder. */
export interface ModListing {
  /** The path of every file in the mod. */
  readonly paths: readonly string[];
  /** The files that have a draft, each with the version on disk that the draft was made from. */
  readonly unsaved: readonly (readonly [path: string, base: Tag])[];
  /** The text files that the editors know. Models and sounds are fetched when they are needed. */
  readonly files: readonly TaggedFile[];
  /**
   * Sound tables from archives in the folder, or from the base game. A loose file of the same path
   * hides the whole table. The base game's sound.tdf is in `ModVoices` instead, since a mod's is
   * merged into it.
   */
  readonly archived: readonly (FileData & { readonly isGames: boolean })[];
  /** The mod's folder for sound.tdf and allsound.tdf, which a mod for a patched game renames. */
  readonly gamedata: string;
  /** The backups, newest first. */
  readonly backups: readonly Backup[];
}

/** What a page learns once, as it opens. */
export interface OpenMod {
  /**
   * A page sends this id with each request, so that a studio on another folder can refuse the
   * request.
   */
  readonly id: string;
  readonly name: string;
  readonly folder: string;
  readonly builtIn: readonly FileData[];
}

/** The units that the mod can give lines to, and the game's table that its own is merged into. */
export interface ModVoices {
  readonly units: readonly {
    readonly name: string;
    readonly title: string;
    readonly category: string | null;
    /**
     * True if the unit names no category that exists. Adding its first line then gives it its own.
     */
    readonly fallsBack: boolean;
    readonly isOwn: boolean;
  }[];
  /**
   * If there is a base game, this holds the sound.tdf that it plays, and then the tables that a mod
   * may have been copied from.
   */
  readonly gameTables: readonly FileData[];
}

/** Asks for the files that add recordings to an event, as `sounds add` would write them. */
export interface LinesRequest {
  readonly speaker: { readonly unit: string } | { readonly category: string };
  readonly event: string;
  readonly files: readonly FileData[];
  readonly trim: boolean;
  readonly level: boolean;
  readonly ownCategory: boolean;
}

/**
 * The answer to a `LinesRequest`. The page writes the files, and not the server, so that they are
 * one step to undo.
 */
export interface PlannedFiles {
  readonly files: readonly FileData[];
  readonly notes: readonly string[];
}

/**
 * The repairs that the Fix button would make. The page sends `tag` back, so that no others are
 * made.
 */
export interface ShownRepairs extends Omit<RepairPlan, 'changes'> {
  readonly files: readonly string[];
  readonly tag: string;
}

/**
 * The warnings about an archive that was packed. A mod that may be for either game has both lists.
 */
export interface PackWarnings {
  /** What Whirlkart will warn of. It is null for a mod whose base game is Total Annihilation. */
  readonly inWhirlkart: readonly Problem[] | null;
  /** The warnings of `hpi pack`. It is null for a mod for Whirlkart. */
  readonly inTa: readonly Problem[] | null;
}

/** The HTTP status with which the server refuses a page that was opened on another mod. */
export const OTHER_MOD_STATUS = 412;
export const MOST_EDITED_BYTES = 64_000_000;

export const WEAPON_TABLE = /^weapon[^/]*\/[^/]+\.tdf$/i;

/** Whether it is a file of weapons, or one of the two tables in the folder `gamedata`. */
export function isSoundTable(path: string, gamedata: string): boolean {
  const folder = /^([^/]+)\/(?:all)?sound\.tdf$/i.exec(path)?.[1] ?? '';
  return foldCase(folder) === foldCase(gamedata) || WEAPON_TABLE.test(path);
}
