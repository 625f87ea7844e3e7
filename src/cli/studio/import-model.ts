// Runs `anim import` for the studio. It works on copies, so that its result can be undone like any
// edit.
import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { InputError } from '../../base/text/index.ts';
import type { ModelImportAnswer, ModelImportRequest } from '../../game/content/index.ts';
import { describeDocument, readModel, readTemplate } from '../../kit/anim/node/index.ts';
import type { FileSource } from '../../kit/ta/index.ts';
import { ChoiceNeeded } from '../anim/choice-needed.ts';
import { importDocument } from '../anim/import-run.ts';
import { put, putModel, withOwnName } from './dropped-model.ts';

const IMPORTED = /^(models\/[^/]+\.(glb|controller\.json)|[^/]+\.roster\.json)$/;
/** The import rebuilds a kart, so only these of the model's own nodes can be picked. */
const KART_MOUNT = /^(?:wheel_|seat$|exhaust_)/;

export async function importForStudio(
  { files, clips = {}, bones = {}, ...choices }: ModelImportRequest,
  scratch: string,
  mod: FileSource,
): Promise<ModelImportAnswer> {
  const [dropped, copy] = [join(scratch, 'dropped', 'model'), join(scratch, 'mod')];
  const model = putModel(dropped, files);
  // The mod's earlier imports are copied in, so that importing again keeps what was edited and
  // refuses to write over another model.
  for (const file of mod.files) if (IMPORTED.test(file.path)) put(copy, file.path, file.read());
  const map = put(scratch, 'map.json', JSON.stringify({ clips, bones }));
  try {
    const document = await readModel(model);
    const description = describeDocument(document);
    const report = await importDocument(
      document,
      model,
      copy,
      { ...choices, map },
      { isCopy: true },
    );
    const { id, kind, ok, notes, findings, written } = report;
    const template = readTemplate(kind);
    return {
      ...{ id, kind, ok, notes, findings, clips: report.clips },
      clipNames: description.clips.map(({ name }) => name),
      nodeNames: description.nodes.map(({ name }) => name).filter(Boolean),
      slots: kind === 'driver' ? Object.keys(template.slots) : [],
      bones: Object.keys(template.bones).filter(
        (bone) => kind === 'driver' || KART_MOUNT.test(bone),
      ),
      files: written.map((location) => ({
        path: relative(copy, location).replaceAll(sep, '/'),
        data: readFileSync(location, 'base64'),
      })),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const located = (message: string): string => withOwnName(message, error, [dropped, copy]);
    if (!(error instanceof ChoiceNeeded)) throw new InputError(located(error.message));
    return { ...error.question, cause: located(error.question.cause) };
  }
}
