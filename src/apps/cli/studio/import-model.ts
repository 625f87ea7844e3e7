// `anim import`, run for the studio on copies, so that what it makes can be undone like any edit.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { describeDocument, readModel } from '../../../anim/node/index.ts';
import type { ModelImportAnswer, ModelImportRequest } from '../../../mods/index.ts';
import { dangerInPath, type FileSource, foldCase } from '../../../ta/index.ts';
import { InputError } from '../../../text/index.ts';
import { importDocument } from '../anim/import-run.ts';

const IMPORTED = /^(models\/[^/]+\.(glb|controller\.json)|[^/]+\.roster\.json)$/;
const MOST_URIS = 200;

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
  const model = locations.find((location) => /\.gl(b|tf)$/i.test(location));
  if (!model) throw new InputError('drop a .glb, or a .gltf with the files that it names');
  // Dropped files lose their folders, so each is also put wherever the model looks for that name.
  const uris = readFileSync(model, 'latin1').matchAll(/"uri"\s*:\s*("[^"]{1,300}")/g);
  for (const uri of [...uris].slice(0, MOST_URIS).flatMap(([, quoted]) => pathIn(quoted) ?? [])) {
    const twin = files.find(({ path }) => foldCase(uri).endsWith(`/${foldCase(path)}`));
    if (twin && !dangerInPath(uri)) put(dropped, uri, Buffer.from(twin.data, 'base64'));
  }
  // Importing again keeps what was edited, and refuses to write over another model.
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
    return {
      ...{ id, kind, ok, notes, findings, clips: report.clips },
      clipNames: description.clips.map(({ name }) => name),
      nodeNames: description.nodes.map(({ name }) => name).filter(Boolean),
      files: written.map((location) => ({
        path: relative(copy, location).replaceAll(sep, '/'),
        data: readFileSync(location, 'base64'),
      })),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = error
      .describe()
      .replaceAll(dropped + sep, '')
      .replaceAll(copy + sep, '');
    throw new InputError(
      message
        .replace(/give another --id.*/, 'give it another id')
        .replace(/give --as.*/, 'choose one'),
    );
  }
}
