// The models that the editor can open, and how a change to one reaches the mod.

import { encodeUtf8 } from '../../../base/text/index.ts';
import { type LoadedModel, loadModel } from '../../../client/view/index.ts';
import { besideFile, type Content } from '../../../game/content/index.ts';
import {
  type Controller,
  formatController,
  type Generated,
  generateController,
  type Overrides,
  type Template,
} from '../../../kit/anim/index.ts';
import { ask, fetchJson } from '../shell/requests.ts';
import { editedBytes, type JsonFile, jsonFiles } from '../workspace/json-files.ts';
import type { Workspace } from '../workspace/workspace.ts';

export type ControllerJson = JsonFile<Controller, Controller>;

export interface ModelEntry {
  readonly id: string;
  readonly name: string;
  readonly colour: string;
  /** The id of its template. */
  readonly kind: string;
  /** The controller's file in the mod. A built-in model has none until it is changed. */
  readonly file: ControllerJson | undefined;
}

export interface OpenModel extends LoadedModel {
  readonly entry: ModelEntry;
  readonly controller: Controller;
  readonly glb: Uint8Array;
  readonly glbPath: string;
}

const builtIn = new Map<string, Promise<[Controller, Uint8Array]>>();
const loaded = new WeakMap<Uint8Array, Promise<LoadedModel>>();

export function modelEntries(workspace: Workspace, { karts, drivers }: Content): ModelEntry[] {
  const roster = [
    ...drivers.map((it) => ({ ...it, kind: 'driver' })),
    ...karts.map((it) => ({ ...it, kind: 'kart' })),
  ];
  const entryOf = (id: string, file?: ControllerJson): ModelEntry => {
    const {
      name = id,
      colour = '#ffffff',
      kind = 'driver',
    } = roster.find(({ model }) => model === id) ?? {};
    return { id, name, colour, file, kind: file?.checked?.template ?? kind };
  };
  const own = jsonFiles<Controller, Controller>(workspace, 'controller').map((file) =>
    entryOf(file.checked?.id ?? file.path, file),
  );
  const others = new Set(
    roster.flatMap(({ model }) => (model && !own.some(({ id }) => id === model) ? model : [])),
  );
  return [...own, ...[...others].map((id) => entryOf(id))];
}

export function glbPathOf(workspace: Workspace, { id, file }: ModelEntry): string {
  return workspace.withModCase(
    (file?.checked && besideFile(file.path, file.checked.model)) ?? `models/${id}.glb`,
  );
}

async function fetchBuiltIn(workspace: Workspace, id: string): Promise<[Controller, Uint8Array]> {
  await workspace.server.sync();
  const controller = await fetchJson<Controller>(`/api/models/${id}.json`);
  return [controller, new Uint8Array(await (await ask(`/api/models/${id}.glb`)).arrayBuffer())];
}

export async function openModel(workspace: Workspace, entry: ModelEntry): Promise<OpenModel> {
  const { id, file } = entry;
  const glbPath = glbPathOf(workspace, entry);
  if (!file && !builtIn.has(id)) {
    const fetched = fetchBuiltIn(workspace, id);
    builtIn.set(id, fetched);
    // A failed fetch is forgotten, so that it is tried again when the server is back.
    fetched.catch(() => builtIn.delete(id));
  }
  const [controller, glb] = file
    ? [file.checked, await workspace.load(glbPath)]
    : await (builtIn.get(id) as ReturnType<typeof fetchBuiltIn>);
  if (!controller || !glb)
    throw new Error(file?.fault ?? `${glbPath} is not in the mod; import the model again`);
  if (!loaded.has(glb)) loaded.set(glb, loadModel(glb));
  return { ...(await (loaded.get(glb) as Promise<LoadedModel>)), entry, controller, glb, glbPath };
}

export function bind(
  model: OpenModel,
  template: Template,
  overrides: Overrides = model.controller.overrides,
): Generated {
  const { id, model: path } = model.controller;
  return generateController(template, model.description, { id, model: path, overrides });
}

/**
 * The files to write for a new controller or a new GLB. A built-in model is copied into the mod
 * whole, since a controller needs its model there.
 */
export function filesWith(
  workspace: Workspace,
  model: OpenModel,
  { controller, glb }: { controller?: Controller; glb?: Uint8Array },
): [string, Uint8Array][] {
  const { id } = model.entry;
  // The file is looked up again, since `model` may be from before the last edit.
  const file = jsonFiles<Controller, Controller>(workspace, 'controller').find(
    ({ checked }) => checked?.id === id,
  );
  if (!file) {
    const text = formatController({ ...(controller ?? model.controller), model: `${id}.glb` });
    return [
      [model.glbPath, glb ?? model.glb],
      [workspace.withModCase(`models/${id}.controller.json`), encodeUtf8(text)],
    ];
  }
  const files: [string, Uint8Array][] = glb ? [[model.glbPath, glb]] : [];
  if (!controller) return files;
  const edit = (draft: Controller): unknown =>
    Object.assign(draft, controller, { model: draft.model });
  return [...files, [file.path, editedBytes(file, edit)]];
}

/**
 * Regenerates the models' controllers from the template, and returns a line of report for each. A
 * model keeps its overrides, and one that does not fit is left as it is.
 */
export async function applyTemplate(
  workspace: Workspace,
  template: Template,
  entries: readonly ModelEntry[],
): Promise<string[]> {
  const [files, report]: [[string, Uint8Array][], string[]] = [[], []];
  for (const entry of entries) {
    try {
      const model = await openModel(workspace, entry);
      const { ok, controller, findings } = bind(model, template);
      if (!ok) throw new Error(findings.find(({ severity }) => severity === 'error')?.message);
      const isSame = formatController(controller) === formatController(model.controller);
      if (!isSame) files.push(...filesWith(workspace, model, { controller }));
      report.push(`${entry.name}: ${isSame ? 'up to date' : 'updated'}`);
    } catch (error) {
      report.push(`${entry.name}: not changed, as ${(error as Error).message}`);
    }
  }
  workspace.change('Apply the template', files);
  return report;
}
