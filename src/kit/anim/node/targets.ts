// Which models a run covers, and which controller file belongs to each.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { notAsInput, onFile, readFile } from '../../../base/files/index.ts';
import {
  decodeText,
  InputError,
  idFrom,
  idSchema,
  inFile,
  parseVersioned,
} from '../../../base/text/index.ts';
import { CONTROLLER, type Overrides, overridesSchema } from '../format.ts';
import { MOST_JSON_BYTES } from './read.ts';

const SUFFIX = '.controller.json';
const MODEL_FILE = /\.(?:glb|gltf)$/i;
/** Leaves room in an id for a number. */
const MOST_STEM_CHARACTERS = 56;

/** Only what must outlive a run is read, so that damage to the rest is simply repaired. */
const KEPT = {
  ...CONTROLLER,
  schema: z.object({
    model: z.string(),
    overrides: overridesSchema.prefault({ clips: {}, bones: {} }),
  }),
};

/** A controller file as an earlier run, or its user, left it. */
export interface Stored {
  readonly text: string;
  readonly modelPath: string;
  readonly overrides: Overrides;
}

export interface Target {
  /** As the user wrote it. */
  readonly file: string;
  readonly id: string;
  readonly controllerFile: string;
  /** The path that the controller holds. */
  readonly model: string;
  readonly stored: Stored | InputError | undefined;
}

const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

function modelsIn(folder: string): string[] {
  return onFile(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((first, second) => (first.name < second.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return modelsIn(path);
      return MODEL_FILE.test(entry.name) ? [path] : [];
    });
}

/** Each model once. A folder with none stays in the list, to be refused in its turn. */
function listModels(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => {
    const inside = isFolder(path) ? modelsIn(path) : [];
    return inside.length > 0 ? inside : [path];
  });
  return [...new Map(files.map((file) => [realPath(file), file])).values()];
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function readStored(file: string): Stored | InputError {
  try {
    const bytes = notAsInput(() => readFile(file, MOST_JSON_BYTES));
    const { data } = inFile(file, () => parseVersioned(bytes, [KEPT], 'this is not a controller'));
    const modelPath = realPath(resolve(dirname(file), data.model));
    return { ...data, modelPath, text: decodeText(bytes) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const remedy = 'It may hold overrides, so it was left alone: mend or delete it';
    return new InputError(`${error.message}. ${remedy}`, error);
  }
}

function idOf(text: string): string {
  return (idFrom(text) || 'model').slice(-MOST_STEM_CHARACTERS).replace(/^-/, '');
}

export const stemOf = (file: string): string => basename(file, extname(file));

/** A model keeps the file that names it. A new one gets its own name, or else its folder's too. */
export function findTargets(paths: readonly string[], outFolder: string): Target[] {
  const names = existsSync(outFolder) ? onFile(outFolder, () => readdirSync(outFolder)) : [];
  const stored = new Map<string, Stored | InputError>();
  const idsByModel = new Map<string, string>();
  const taken = new Set<string>();
  for (const name of names.filter((each) => each.endsWith(SUFFIX)).sort()) {
    const id = name.slice(0, -SUFFIX.length);
    const entry = readStored(join(outFolder, name));
    stored.set(id, entry);
    // When its model has gone, the file waits for that model to turn up in another place.
    if (entry instanceof InputError || !existsSync(entry.modelPath)) continue;
    taken.add(id.toLowerCase());
    if (!idsByModel.has(entry.modelPath)) idsByModel.set(entry.modelPath, id);
  }

  const files = listModels(paths);
  const fresh = files.map(realPath).filter((path) => !idsByModel.has(path));
  const givenNames = new Map(files.map((file) => [realPath(file), resolve(file)]));
  const plainIdOf = (path: string): string => idOf(stemOf(givenNames.get(path) ?? path));
  const counts = new Map<string, number>();
  for (const id of fresh.filter(existsSync).map(plainIdOf))
    counts.set(id, (counts.get(id) ?? 0) + 1);
  for (const path of fresh.sort()) {
    const plain = plainIdOf(path);
    const isFree = !taken.has(plain) && (counts.get(plain) ?? 0) <= 1;
    const stem = isFree ? plain : idOf(`${basename(dirname(path))}-${plain}`);
    let id = stem;
    for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`;
    if (existsSync(path)) taken.add(id);
    idsByModel.set(path, id);
  }

  return files.map((file) => {
    const name = idsByModel.get(realPath(file)) as string;
    return {
      file,
      id: idSchema.safeParse(name).success ? name : idOf(name),
      controllerFile: join(outFolder, name + SUFFIX),
      model: relative(outFolder, file).split(sep).join('/'),
      stored: stored.get(name),
    };
  });
}
