// The routes that browse the mounted files.

import { etag } from 'hono/etag';
import { HTTPException } from 'hono/http-exception';
import {
  attempt,
  layerLabel as baseName,
  type FileSystem,
  faultInGame,
  foldCase,
  inspectSound,
  type LoadedBank,
  type MountedFile,
  type Problem,
  readDocument,
} from '../../kit/ta/index.ts';
import {
  type App,
  createApp,
  type RequestContext,
  send,
  sendJson,
} from '../../server/http/index.ts';

const TDF_ENDINGS = /\.(tdf|fbi|gui|ota)$/i;

/** No type here is one that a browser runs, so a mod's HTML, SVG or script is only ever data. */
function typeOf(path: string): string {
  if (/\.wav$/i.test(path)) return 'audio/wav';
  if (/\.mp3$/i.test(path)) return 'audio/mpeg';
  const isText = TDF_ENDINGS.test(path) || /\.(txt|bos|h|ini|cfg|md)$/i.test(path);
  return isText ? 'text/plain' : 'application/octet-stream';
}

const pathOf = (c: RequestContext): string => c.req.param('path') ?? '';

/** The winning copy, or that of the layer which `?source=` names in full or by its last part. */
function findCopy(files: FileSystem, c: RequestContext): MountedFile {
  const copies = files.copies(pathOf(c));
  const source = c.req.query('source');
  const file = source
    ? (copies.find(({ layer }) => layer.name === source) ??
      copies.find(({ layer }) => foldCase(baseName(layer.name)) === foldCase(source)))
    : copies[0];
  if (file) return file;
  throw new HTTPException(404, {
    message: `there is no file ${pathOf(c)}${source ? ` in ${source}` : ''}`,
  });
}

function metadataOf({ path, size, layer }: MountedFile): object {
  return { path, name: baseName(path), size, source: layer.name };
}

function layeringOf(files: FileSystem, { path }: MountedFile): object {
  const layers = files.copies(path).map(({ layer, size }, priority) => ({
    source: layer.name,
    kind: layer.kind,
    size,
    priority,
    active: priority === 0,
  }));
  return { path, name: baseName(path), layers };
}

/** What is in a file. Of a damaged one, `problems` says what is wrong. */
function descriptionOf(file: MountedFile): object {
  const problems: Problem[] = [];
  const readContents = (): object => {
    if (TDF_ENDINGS.test(file.path)) {
      const document = readDocument(file, problems);
      const sections = document?.sections.map(({ name, line }) => ({ name, line }));
      return { format: 'tdf', encoding: document?.source.encoding, sections };
    }
    if (typeOf(file.path) !== 'audio/wav') return { format: 'other' };
    const where = { code: 'unreadable-file', file: file.path, layer: file.layer.name };
    const facts = attempt(problems, where, () => {
      const bytes = file.read();
      return { ...inspectSound(bytes), faultInGame: faultInGame(bytes) };
    });
    return { format: 'sound', ...facts };
  };
  return { ...metadataOf(file), ...readContents(), problems };
}

function listFolder(files: FileSystem, c: RequestContext): object {
  const path = pathOf(c).replace(/^\/+|\/+$/g, '');
  const entries = files.list(path)?.map(({ name, path, file }) => ({
    name,
    path,
    type: file ? 'file' : 'directory',
    size: file?.size ?? 0,
  }));
  if (!entries) throw new HTTPException(404, { message: `there is no folder ${path}` });
  const sortKey = ({ type, name }: (typeof entries)[number]): string => `${type} ${foldCase(name)}`;
  return { path, entries: entries.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)) };
}

function sendFile(files: FileSystem, c: RequestContext): Response {
  const file = findCopy(files, c);
  return send(c, 200, file.read(), typeOf(file.path));
}

/** Sends a folder's listing, a file's bytes, or the facts about a file that the query asks for. */
function sendFromTree(files: FileSystem, c: RequestContext): Response {
  const [path, query] = [pathOf(c), c.req.query()];
  const isFolder = path.endsWith('/') || (!files.find(path) && files.list(path));
  if (isFolder) return sendJson(c, listFolder(files, c));
  if ('describe' in query) return sendJson(c, descriptionOf(findCopy(files, c)));
  if ('layering' in query) return sendJson(c, layeringOf(files, findCopy(files, c)));
  if ('metadata' in query) return sendJson(c, metadataOf(findCopy(files, c)));
  return sendFile(files, c);
}

function countFiles({ files, bank }: LoadedBank): object {
  const winners = files.files();
  return {
    archives: files.layers.filter(({ kind }) => kind === 'archive').length,
    totalFiles: winners.length,
    totalSize: winners.reduce((sum, { size }) => sum + size, 0),
    units: bank.data.units.length,
    categories: bank.data.categories.length,
    weapons: bank.data.weapons.length,
    layers: files.layers.map(({ name, kind, files }) => ({ name, kind, files: files.length })),
  };
}

/** `etag()` hashes the bytes, so an edit that keeps a file's size and time still shows. */
export function fileRoutes(current: () => LoadedBank): App {
  return createApp()
    .get('/api/stats', (c) => sendJson(c, countFiles(current())))
    .get('/api/vfs/:path{.*}?', etag(), (c) => sendFromTree(current().files, c))
    .get('/api/view/:path{.*}?', etag(), (c) => sendFile(current().files, c))
    .get('/api/browse/:path{.*}?', (c) => sendJson(c, listFolder(current().files, c)))
    .get('/api/describe/:path{.*}?', (c) =>
      sendJson(c, descriptionOf(findCopy(current().files, c))),
    );
}
