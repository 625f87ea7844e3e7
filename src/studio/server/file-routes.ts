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
import { type Exchange, Refusal, sendBytes, sendJson } from '../../server/http/index.ts';

const TDF_ENDINGS = /\.(tdf|fbi|gui|ota)$/i;

/** No type here is one that a browser runs, so a mod's HTML, SVG or script is only ever data. */
function typeOf(path: string): string {
  if (/\.wav$/i.test(path)) return 'audio/wav';
  if (/\.mp3$/i.test(path)) return 'audio/mpeg';
  const isText = TDF_ENDINGS.test(path) || /\.(txt|bos|h|ini|cfg|md)$/i.test(path);
  return isText ? 'text/plain' : 'application/octet-stream';
}

/** The winning copy, or that of the layer which `?source=` names in full or by its last part. */
function findCopy(files: FileSystem, { subject, query }: Exchange): MountedFile {
  const copies = files.copies(subject);
  const source = query.get('source');
  const file = source
    ? (copies.find(({ layer }) => layer.name === source) ??
      copies.find(({ layer }) => foldCase(baseName(layer.name)) === foldCase(source)))
    : copies[0];
  if (file) return file;
  throw new Refusal(404, `there is no file ${subject}${source ? ` in ${source}` : ''}`);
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

export function listFolder({ files }: LoadedBank, { subject }: Exchange): object {
  const path = subject.replace(/^\/+|\/+$/g, '');
  const entries = files.list(path)?.map(({ name, path, file }) => ({
    name,
    path,
    type: file ? 'file' : 'directory',
    size: file?.size ?? 0,
  }));
  if (!entries) throw new Refusal(404, `there is no folder ${path}`);
  const sortKey = ({ type, name }: (typeof entries)[number]): string => `${type} ${foldCase(name)}`;
  return { path, entries: entries.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)) };
}

export function describeFile({ files }: LoadedBank, exchange: Exchange): object {
  return descriptionOf(findCopy(files, exchange));
}

export function sendFile({ files }: LoadedBank, exchange: Exchange): void {
  const file = findCopy(files, exchange);
  sendBytes(exchange, file.read(), typeOf(file.path));
}

/** A folder's listing, a file's bytes, or the facts about a file that the query asks for. */
export function sendFromTree(loaded: LoadedBank, exchange: Exchange): void {
  const { files } = loaded;
  const { subject, query, response } = exchange;
  const isFolder = subject.endsWith('/') || (!files.find(subject) && files.list(subject));
  if (isFolder) sendJson(response, listFolder(loaded, exchange));
  else if (query.has('describe')) sendJson(response, describeFile(loaded, exchange));
  else if (query.has('layering')) sendJson(response, layeringOf(files, findCopy(files, exchange)));
  else if (query.has('metadata')) sendJson(response, metadataOf(findCopy(files, exchange)));
  else sendFile(loaded, exchange);
}

export function countFiles({ files, bank }: LoadedBank): object {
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
