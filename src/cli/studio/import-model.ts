// Runs `anim import` for the studio. It works on copies, so that its result can be undone like any
// edit.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { InputError } from '../../base/text/index.ts';
import {
  MODEL_FILE_NAME,
  type ModelImportAnswer,
  type ModelImportRequest,
} from '../../game/content/index.ts';
import { describeDocument, readModel, readTemplate } from '../../kit/anim/node/index.ts';
import { dangerInPath, type FileSource, foldCase } from '../../kit/ta/index.ts';
import { ChoiceNeeded } from '../anim/choice-needed.ts';
import { importDocument } from '../anim/import-run.ts';

const IMPORTED = /^(models\/[^/]+\.(glb|controller\.json)|[^/]+\.roster\.json)$/;
const MOST_URIS = 200;
/** The import rebuilds a kart, so only these of the model's own nodes can be picked. */
const KART_MOUNT = /^(?:wheel_|seat$|exhaust_)/;

function pathIn(quoted: string): string | undefined {
  try {
    const uri = JSON.parse(Buffer.from(quoted, 'latin1').toString());
    return decodeURIComponent(uri).replaceAll('\\', '/').replace(/^\.\//, '');
  } catch {
    return undefined;
  }
}

function put(folder: string, path: string, content: Uint8Array | string): string {
  const danger = dangerInPath(path);
  if (danger) throw new InputError(danger, { file: path });
  const location = join(folder, path);
  mkdirSync(dirname(location), { recursive: true });
  writeFileSync(location, content);
  return location;
}

export async function importForStudio(
  { files, clips = {}, bones = {}, ...choices }: ModelImportRequest,
  scratch: string,
  mod: FileSource,
): Promise<ModelImportAnswer> {
  const [dropped, copy] = [join(scratch, 'dropped', 'model'), join(scratch, 'mod')];
  const locations = files.map(({ path, data }) => put(dropped, path, Buffer.from(data, 'base64')));
  // Like the command, this goes by the content of a single file, whatever its name.
  const model =
    locations.length === 1
      ? locations[0]
      : locations.find((location) => MODEL_FILE_NAME.test(location));
  if (!model)
    throw new InputError('drop a .glb or a .vrm, or a .gltf with the files that it names');
  // Dropped files lose their folders, so each is also put wherever the model looks for that name.
  const uris = readFileSync(model, 'latin1').matchAll(/"uri"\s*:\s*("[^"]{1,300}")/g);
  for (const uri of [...uris].slice(0, MOST_URIS).flatMap(([, quoted]) => pathIn(quoted) ?? [])) {
    const twin = files.find(({ path }) => foldCase(uri).endsWith(`/${foldCase(path)}`));
    if (twin && !dangerInPath(uri)) put(dropped, uri, Buffer.from(twin.data, 'base64'));
  }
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
    // The user knows each file by its name in the drop or in the mod, and not by the copy's path.
    const folder = [dropped, copy].find((each) => error.file?.startsWith(each + sep));
    const file = folder && relative(folder, error.file as string).replaceAll(sep, '/');
    const located = (message: string): string =>
      new InputError(message, { file, line: error.line }).describe();
    if (!(error instanceof ChoiceNeeded)) throw new InputError(located(error.message));
    return { ...error.question, cause: located(error.question.cause) };
  }
}
