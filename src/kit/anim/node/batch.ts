import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { onFile, writeFile } from '../../../base/files/index.ts';
import { InputError, inFile } from '../../../base/text/index.ts';
import { formatController, parseController, type Template } from '../format.ts';
import { type Generated, generateController } from '../generate/controller.ts';
import type { ModelDescription } from '../generate/model.ts';
import { describeDocument } from './describe.ts';
import { readModel } from './gltf.ts';
import { mappedOverrides, unusedEntries } from './mapping.ts';
import type { MapFile } from './read.ts';
import { findTargets, isFolder, type Target } from './targets.ts';

export interface BatchOptions {
  /** Files, and folders to search. */
  readonly models: readonly string[];
  readonly template: Template;
  readonly outFolder: string;
  readonly map?: MapFile | undefined;
  /** Writes nothing, and only finds what is stale. */
  readonly check?: boolean | undefined;
  /** Is handed the text of every controller that has changed, by its path, in place of writing it. */
  readonly save?: (texts: ReadonlyMap<string, string>) => void;
  readonly onProgress?: (share: number) => void;
  readonly onWarning?: (message: string) => void;
}

export interface ModelReport extends Omit<Generated, 'controller'> {
  readonly file: string;
  /** The controller's path, or null when the model does not fit and nothing was written. */
  readonly controller: string | null;
  readonly status: 'written' | 'unchanged' | 'stale' | 'failed';
  /** Why a file could not be read or written, with its name. */
  readonly error?: string;
}

function refusal(file: string, error: unknown): ModelReport {
  const cause = error instanceof InputError ? error : new InputError(`${error}`, { file });
  const nothing = { clips: {}, missingClips: [], missingBones: [], findings: [] };
  return {
    file,
    ok: false,
    controller: null,
    ...nothing,
    status: 'failed',
    error: cause.describe(),
  };
}

async function describeFile(file: string): Promise<ModelDescription> {
  if (isFolder(file)) throw new InputError('this folder holds no .glb or .gltf file', { file });
  return describeDocument(await readModel(file));
}

function generateOne(
  target: Target,
  description: ModelDescription,
  all: readonly ModelDescription[],
  { template, map, check }: BatchOptions,
  texts: Map<string, string>,
): ModelReport {
  const { file, id, model, controllerFile, stored } = target;
  if (stored instanceof InputError) throw stored;
  const { overrides, findings } = mappedOverrides(map, target, description, all, stored?.overrides);
  const { controller, ...generated } = generateController(template, description, {
    id,
    model,
    overrides,
  });
  const report = { file, ...generated, findings: [...findings, ...generated.findings] };
  if (!report.ok) return { ...report, controller: null, status: 'failed' };

  const text = formatController(controller);
  const fitting = { ...report, controller: controllerFile };
  // Git may have changed the line ends, which changes nothing.
  if (stored?.text.replaceAll('\r\n', '\n') === text) return { ...fitting, status: 'unchanged' };
  if (check) return { ...fitting, ok: false, status: 'stale' };
  // A model's names can be too long for the format, and what is written must open.
  inFile(file, () => parseController(controller));
  texts.set(controllerFile, text);
  return { ...fitting, status: 'written' };
}

function writeTexts(texts: ReadonlyMap<string, string>): void {
  for (const [file, text] of texts) {
    onFile(file, () => mkdirSync(dirname(file), { recursive: true }));
    writeFile(file, (append) => append(text));
  }
}

/** Makes one controller for each model. Whatever is wrong with one is in its report alone. */
export async function generateFiles(options: BatchOptions): Promise<ModelReport[]> {
  const { models, outFolder, map, save = writeTexts, onProgress, onWarning } = options;
  const targets = findTargets(models, outFolder);
  for (const entry of map ? unusedEntries(map, targets) : []) onWarning?.(entry.describe());
  const read: (ModelDescription | ModelReport)[] = [];
  // One at a time, so that memory holds the largest model and not all of them.
  for (const { file } of targets) {
    onProgress?.(read.length / targets.length);
    read.push(await describeFile(file).catch((error) => refusal(file, error)));
  }
  onProgress?.(1);
  const all = read.filter((entry) => 'nodes' in entry);
  const texts = new Map<string, string>();
  const reports = read.map((entry, index) => {
    try {
      return 'nodes' in entry ? generateOne(targets[index], entry, all, options, texts) : entry;
    } catch (error) {
      return refusal(targets[index].file, error);
    }
  });
  save(texts);
  return reports;
}
