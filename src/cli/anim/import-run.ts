// The files of an import: what is there already, what may be replaced, and the writing.
import { existsSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import type { Document } from '@gltf-transform/core';
import { readFile } from '../../base/files/index.ts';
import { InputError, idFrom, inFile } from '../../base/text/index.ts';
import {
  type Axis,
  guessKind,
  type Imported,
  importModel,
  type ModelKind,
  type Note,
} from '../../kit/anim/import/index.ts';
import { formatController, type Overrides, parseController } from '../../kit/anim/index.ts';
import {
  type MapFile,
  MOST_JSON_BYTES,
  readMap,
  readModel,
  readTemplate,
  writeGlb,
} from '../../kit/anim/node/index.ts';
import { readContent } from '../content.ts';
import { OutputFile, type OutputKind, writeWhole } from '../writing/index.ts';
import { ChoiceNeeded } from './choice-needed.ts';
import { CONTROLLER_OUTPUT } from './controller-kind.ts';
import { rosterText } from './import-roster.ts';

export interface ImportFlags {
  as?: ModelKind;
  mod?: string;
  out?: string;
  id?: string;
  name?: string;
  facing?: Axis;
  up?: Axis;
  scale?: number;
  seat?: [number, number, number];
  triangles?: number;
  addedWheels?: boolean;
  keep?: string[];
  map?: string;
  force?: boolean;
  json?: boolean;
}

export interface ImportReport extends Omit<Imported, 'controller' | 'colour'> {
  readonly file: string;
  readonly id: string;
  readonly kind: ModelKind;
  /** The paths of the model, its controller and its roster, when it fits. */
  readonly model?: string;
  readonly controller?: string;
  readonly roster?: string;
  readonly bytes?: number;
  readonly written: readonly string[];
}

/** Sites that share models call every one `scene.gltf`, and its folder has the name. */
function titleOf(file: string): string {
  const stem = basename(file, extname(file));
  return /^(?:scene|model|untitled)$/i.test(stem) ? basename(dirname(resolve(file))) : stem;
}

function nameOf(title: string): string {
  const words = title.split(/[\s_.-]+/).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return words.join(' ').slice(0, 40).trim() || 'Model';
}

/** Gives nothing for a file that is absent, or that is unreadable and may be replaced. */
async function readOld<Old>(
  file: string,
  force: boolean,
  read: () => Old | Promise<Old>,
): Promise<Old | undefined> {
  try {
    return existsSync(file) ? await read() : undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (force) return undefined;
    throw new ChoiceNeeded(
      { needs: ['force'], cause: error.message },
      'mend it, or give --force to replace it',
      { file, line: error.line },
    );
  }
}

function overridesOf(
  stored: Overrides | undefined,
  map: MapFile | undefined,
  file: string,
  id: string,
): Overrides {
  const fold = (path: string): string => path.toLowerCase().replaceAll('\\', '/');
  const own = map?.models.filter(({ model }) => {
    const name = fold(model).replace(/^(?:\.\.?\/)+/, '');
    return name === id || name === fold(titleOf(file)) || fold(resolve(file)).endsWith(`/${name}`);
  });
  const layers = [stored, map?.shared, ...(own ?? []).map(({ overrides }) => overrides)];
  return {
    clips: Object.assign({}, ...layers.map((layer) => layer?.clips)),
    bones: Object.assign({}, ...layers.map((layer) => layer?.bones)),
  };
}

export async function runImport(
  file: string,
  mod: string,
  flags: ImportFlags,
): Promise<ImportReport> {
  return importDocument(await readModel(file), file, mod, flags);
}

/**
 * `document` is what `file` holds. It is rewritten. With `isCopy`, `mod` is the studio's scratch
 * copy, in which an edited model may be replaced because the studio can undo that.
 */
export async function importDocument(
  document: Document,
  file: string,
  mod: string,
  flags: ImportFlags,
  { isCopy = false } = {},
): Promise<ImportReport> {
  const { force = false } = flags;
  const kind = flags.as ?? inFile(file, () => guessKind(document, readTemplate('driver')));
  if (kind === undefined) {
    const cause = 'it is not plain whether this is a kart or a driver';
    throw new ChoiceNeeded({ needs: ['as'], cause }, 'give --as kart or --as driver', { file });
  }
  const title = titleOf(file);
  const id = flags.id ?? (idFrom(title).slice(0, 64) || 'model');
  const paths = {
    model: join(mod, 'models', `${id}.glb`),
    controller: join(mod, 'models', `${id}.controller.json`),
    roster: join(mod, `${id}.roster.json`),
  };
  const refuse = (cause: string, culprit: string): void => {
    if (force) return;
    const remedy = 'give another --id, or --force to replace it';
    throw new ChoiceNeeded({ needs: ['id', 'force'], cause }, remedy, { file: culprit });
  };

  const builtIn = readContent();
  const template = readTemplate(kind);
  const map = flags.map === undefined ? undefined : readMap(flags.map, template);
  // Every input has been read by now. What is read below is the outputs' older versions.
  const outputAt = (path: string, outputKind: OutputKind): OutputFile =>
    new OutputFile(path, isCopy ? undefined : outputKind, { force: force || isCopy });
  const outputs = {
    model: outputAt(paths.model, { name: 'model' }),
    controller: outputAt(paths.controller, CONTROLLER_OUTPUT),
    // It is changed in place, and keeps all that a person wrote.
    roster: new OutputFile(paths.roster, undefined, { force: true }),
  };
  const isNew = !existsSync(paths.model);
  if (isNew && [...builtIn.karts, ...builtIn.drivers].some((entry) => entry.id === id))
    refuse(`the game has its own "${id}"`, file);
  const stamp = { importedFrom: title, importedAs: kind };
  const oldModel = await readOld(paths.model, force, () => readModel(paths.model));
  if (oldModel && JSON.stringify(oldModel.getRoot().getAsset().extras) !== JSON.stringify(stamp))
    refuse(`this was not imported from "${title}" as a ${kind}`, paths.model);
  const readJson = (path: string): Uint8Array => readFile(path, MOST_JSON_BYTES);
  const old = await readOld(paths.controller, force, () =>
    parseController(readJson(paths.controller)),
  );
  if (old && old.template !== kind)
    refuse(`this controller is for a ${old.template}`, paths.controller);

  const stored = old?.template === kind ? old.overrides : undefined;
  const overrides = overridesOf(stored, map, file, id);
  const options = { ...flags, id, kind, template, overrides, addWheels: flags.addedWheels };
  const {
    controller,
    colour = '',
    ...outcome
  } = inFile(file, () => importModel(document, options));
  const guess: Note = { kind: 'guessed', topic: 'kind', message: `a ${kind}`, flag: '--as' };
  const notes = [...(flags.as ? [] : [guess]), ...outcome.notes];
  const report = { file, id, kind, ...outcome, notes, written: [] };
  if (!report.ok) return report;

  const entry = {
    kind,
    id,
    colour,
    name: flags.name ?? nameOf(title),
    isRenamed: flags.name !== undefined,
  };
  const edited = await readOld(paths.roster, force, () =>
    rosterText(entry, builtIn, readJson(paths.roster)),
  );
  const roster = edited === undefined ? rosterText(entry, builtIn) : edited;
  if (roster === null)
    notes.push({ kind: 'found', topic: 'roster', message: 'its entry is kept as it is' });
  document.getRoot().getAsset().extras = stamp;
  const glb = await writeGlb(document);

  // The roster goes last, so that the game never sees an entry without its model.
  const contents: [OutputFile, string | Uint8Array][] = [
    [outputs.model, glb],
    [outputs.controller, formatController(controller)],
  ];
  if (roster !== null) contents.push([outputs.roster, roster]);
  writeWhole(contents);
  return { ...report, ...paths, bytes: glb.length, written: contents.map(([{ path }]) => path) };
}
