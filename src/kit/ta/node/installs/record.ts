// What has been installed in a game folder. It lies in that folder, so that it moves with the game.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { onFile, readFile, writeFile } from '../../../../base/files/index.ts';
import { InputError, inFile, parseAs, validate } from '../../../../base/text/index.ts';
import { dangerInPath } from '../../hpi/index.ts';
import { FILE_KINDS } from '../../install/index.ts';
import type { SourceFile } from '../../source.ts';
import { FOLDER_LIMITS } from '../folder.ts';

const RECORD_FOLDER = '.whirlkart-installs';
const FORMAT = 'whirlkart-installs';
const MOST_RECORD_BYTES = 64_000_000;

// A game folder can come from a stranger, so its record may name no place outside it.
const path = z.string().refine((it) => !dangerInPath(it), 'this path could lead out of the game');
const hash = z.string().regex(/^[0-9a-f]{64}$/);
const lines = z.array(z.strictObject({ sound: z.string(), caption: z.string() }));
const files = z.array(z.strictObject({ path, hash }));
const tableSchema = z.strictObject({
  newSections: z.array(z.strictObject({ name: z.string(), text: z.string() })),
  changes: z.array(
    z.strictObject({
      section: z.string(),
      subject: z.string(),
      before: lines,
      after: lines,
      isWhole: z.boolean(),
      parent: z.string().optional(),
      line: z.int(),
    }),
  ),
});
const modSchema = z.strictObject({
  name: z.string(),
  /** Where it was installed from. */
  source: z.string(),
  voices: tableSchema,
  interfaceSounds: tableSchema,
  keyEdits: z.array(
    z.strictObject({
      kind: z.enum(['unit', 'weapon']),
      name: z.string(),
      key: z.string(),
      from: z.string().nullable(),
      to: z.string(),
      line: z.int(),
    }),
  ),
  sounds: files,
  additions: files,
});
const trackedSchema = z.strictObject({
  path,
  kind: z.enum(FILE_KINDS),
  /** The file that was there before, if one was. */
  original: hash.nullable(),
  /** What the mods make of it, without any hand edits. An unfinished run may have left any of these. */
  versions: z.array(hash),
});
const schema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(1),
  isUnfinished: z.boolean(),
  parts: z.strictObject({
    unitsFolder: z.string().optional(),
    weaponsFolder: z.string().optional(),
    gamedataFolder: z.string().optional(),
    gp3: z.string().optional(),
  }),
  mods: z.array(modSchema),
  files: z.array(trackedSchema),
  madeFolders: z.array(path),
});

export type InstallRecord = z.output<typeof schema>;
export type RecordedMod = z.output<typeof modSchema>;
export type TrackedFile = z.output<typeof trackedSchema>;

const EMPTY: InstallRecord = {
  format: FORMAT,
  version: 1,
  isUnfinished: false,
  parts: {},
  mods: [],
  files: [],
  madeFolders: [],
};

export const hashOf = (bytes: Uint8Array): string =>
  createHash('sha256').update(bytes).digest('hex');

/** The record, with the contents of the files that it names, each kept under its hash. */
export class RecordStore {
  readonly #folder: string;
  readonly #recordFile: string;
  readonly #contentsFolder: string;
  /** Contents that reach the disk only with a record that names them. */
  readonly #waiting = new Map<string, Uint8Array>();

  constructor(game: string) {
    this.#folder = join(game, RECORD_FOLDER);
    this.#recordFile = join(this.#folder, 'record.json');
    this.#contentsFolder = join(this.#folder, 'files');
  }

  read(): InstallRecord {
    const file = this.#recordFile;
    if (existsSync(file)) {
      const format = { name: FORMAT, version: 1, schema };
      return inFile(file, () =>
        parseAs(readFile(file, MOST_RECORD_BYTES), format, 'a record of installs'),
      );
    }
    if (!existsSync(this.#contentsFolder))
      return { ...EMPTY, isUnfinished: existsSync(this.#folder) };
    const message = `the record of installed mods is gone; put it back, or move ${RECORD_FOLDER} out of the game to keep the game as it now is`;
    throw new InputError(message, { file });
  }

  /** Returns the hash to name the bytes by. */
  keep(bytes: Uint8Array): string {
    const name = hashOf(bytes);
    this.#waiting.set(name, bytes);
    return name;
  }

  file(inGame: string, name: string): SourceFile {
    const file = join(this.#contentsFolder, name);
    const waiting = this.#waiting.get(name);
    const size = waiting?.length ?? statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    let bytes = waiting;
    const read = (): Uint8Array => {
      const kept =
        bytes ?? (existsSync(file) ? readFile(file, FOLDER_LIMITS.fileBytes) : undefined);
      if (kept && (bytes || hashOf(kept) === name)) bytes = kept;
      else
        throw new InputError(`the kept copy of ${inGame} is missing or damaged; put it back`, {
          file,
        });
      return kept;
    };
    return { path: inGame, size, read };
  }

  /** Contents are written before the record that names them, and removed after the last that does. */
  write(given: InstallRecord): void {
    // A record that could not be read again would leave its mods in the game for good.
    const record = inFile(this.#recordFile, () => validate(schema, given));
    const named = new Set([
      ...record.mods.flatMap((mod) => [...mod.sounds, ...mod.additions].map((file) => file.hash)),
      ...record.files.flatMap((it) => [it.original, ...(it.kind === 'table' ? it.versions : [])]),
    ]);
    const save = (saved: InstallRecord): void =>
      writeFile(this.#recordFile, (append) => append(`${JSON.stringify(saved, null, 1)}\n`));
    onFile(this.#folder, () => {
      mkdirSync(this.#folder, { recursive: true });
      // If this run is killed among the contents, the next one must know to clear them away.
      if (this.#waiting.size > 0 || !existsSync(this.#recordFile))
        save({ ...this.read(), isUnfinished: true });
      mkdirSync(this.#contentsFolder, { recursive: true });
      for (const [name, bytes] of this.#waiting) {
        if (named.has(name)) writeFile(join(this.#contentsFolder, name), (append) => append(bytes));
      }
      this.#waiting.clear();
      save({ ...record, isUnfinished: true });
      if (record.isUnfinished) return;
      for (const name of readdirSync(this.#contentsFolder)) {
        if (!named.has(name)) rmSync(join(this.#contentsFolder, name));
      }
      if (record.mods.length > 0) return save(record);
      rmSync(this.#contentsFolder, { recursive: true });
      rmSync(this.#folder, { recursive: true });
    });
  }
}
