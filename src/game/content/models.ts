import { InputError } from '../../base/text/index.ts';
import { type Controller, parseController } from '../../kit/anim/index.ts';
import {
  attempt,
  foldCase,
  type Mount,
  type MountedFile,
  type Problem,
} from '../../kit/ta/index.ts';
import { resolveDuplicateIds } from './same-id.ts';

/** The limit is low because every player downloads a model before they can see its kart. */
const MOST_MODEL_BYTES = 32_000_000;
const MOST_CONTROLLER_BYTES = 4_000_000;
const GLB_MAGIC = 0x46546c67;

/** A kart's or a driver's GLB, and the controller that animates it. */
export interface HostedModel {
  readonly controller: Controller;
  readonly bytes: Uint8Array;
}

export const isController = ({ path }: MountedFile): boolean =>
  foldCase(path).endsWith('.controller.json');

/** Resolves a path relative to a file of a mod. Returns nothing if it would lead out of the mod. */
export function besideFile(path: string, relative: string): string | undefined {
  const parts = path.split(/[\\/]/).slice(0, -1);
  for (const part of relative.split(/[\\/]/)) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (part !== '..' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

function readWithin(file: MountedFile, mostBytes: number): Uint8Array {
  if (file.size <= mostBytes) return file.read();
  throw new InputError(`${file.path} is over the limit of ${mostBytes / 1e6} MB; make it smaller`);
}

function isWholeGlb(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isGlb = bytes.length > 12 && view.getUint32(0, true) === GLB_MAGIC;
  return isGlb && view.getUint32(8, true) <= bytes.length;
}

function readModel(mod: Mount, file: MountedFile): HostedModel {
  const controller = parseController(readWithin(file, MOST_CONTROLLER_BYTES));
  const path = besideFile(file.path, controller.model);
  const model = path === undefined ? undefined : mod.files.find(path);
  const remedy = 'bring it in with `whirlkart anim import`';
  if (!model) throw new InputError(`its model "${controller.model}" is not in the mod; ${remedy}`);
  const bytes = readWithin(model, MOST_MODEL_BYTES);
  if (!isWholeGlb(bytes)) throw new InputError(`${model.path} is not a whole GLB; ${remedy}`);
  return { controller, bytes };
}

/**
 * Lists a mod's models by their controllers' ids. One that cannot be used is left out, and added to
 * `problems`.
 */
export function findModels(mod: Mount, problems: Problem[]): [string, HostedModel][] {
  const entries = mod.files
    .files()
    .filter(isController)
    .flatMap((file) => {
      const place = { code: 'unreadable-file', file: file.path, layer: file.layer.name } as const;
      const model = attempt(problems, place, () => readModel(mod, file));
      return model ? [{ file, kind: 'model', id: model.controller.id, model }] : [];
    });
  return resolveDuplicateIds(entries, problems).map(({ id, model }) => [id, model]);
}
