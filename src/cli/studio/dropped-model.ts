// Lays a dropped model and its files out in a folder, as the model expects to find them.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { InputError } from '../../base/text/index.ts';
import { type FileData, MODEL_FILE_NAME } from '../../game/content/index.ts';
import { dangerInPath, foldCase } from '../../kit/ta/index.ts';

const MOST_URIS = 200;

function pathIn(quoted: string): string | undefined {
  try {
    const uri = JSON.parse(Buffer.from(quoted, 'latin1').toString());
    return decodeURIComponent(uri).replaceAll('\\', '/').replace(/^\.\//, '');
  } catch {
    return undefined;
  }
}

export function put(folder: string, path: string, content: Uint8Array | string): string {
  const danger = dangerInPath(path);
  if (danger) throw new InputError(danger, { file: path });
  const location = join(folder, path);
  mkdirSync(dirname(location), { recursive: true });
  writeFileSync(location, content);
  return location;
}

/** Gives the location of the model itself. */
export function putModel(dropped: string, files: readonly FileData[]): string {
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
  return model;
}

/** The user knows each file by its name in the drop or in the mod, and not by its copy's path. */
export function withOwnName(
  message: string,
  error: InputError,
  folders: readonly string[],
): string {
  const folder = folders.find((each) => error.file?.startsWith(each + sep));
  const file = folder && relative(folder, error.file as string).replaceAll(sep, '/');
  return new InputError(message, { file, line: error.line }).describe();
}
