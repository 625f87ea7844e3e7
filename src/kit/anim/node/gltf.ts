import {
  type Document,
  GLB_BUFFER,
  type GLTF,
  ImageUtils,
  Logger,
  NodeIO,
} from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { readFile } from '../../../base/files/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { checkDeclared, checkDecoded } from './gltf-check.ts';
import { damaged, openContainer } from './gltf-container.ts';
import { PHYSICS_EXTENSIONS } from './gltf-physics.ts';
import { type ResourceKind, readResource } from './gltf-resources.ts';
import { type Gltf, LIMITS, parseGltf, tooLarge } from './gltf-schema.ts';
import { dropUnusedVertices, isVrm, mendVrm, translateVrm } from './gltf-vrm.ts';

type Resources = Record<string, Uint8Array<ArrayBuffer>>;
type Loader = (uri: string, kind: ResourceKind) => Uint8Array;

const DRACO = 'KHR_draco_mesh_compression';
const MESHOPT = 'EXT_meshopt_compression';
const EXTENSIONS = [...ALL_EXTENSIONS, ...PHYSICS_EXTENSIONS];
const SILENT = new Logger(Logger.Verbosity.SILENT);

const createIo = (): NodeIO => new NodeIO().setLogger(SILENT).registerExtensions(EXTENSIONS);

async function decodersFor({ extensionsUsed }: Gltf): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (extensionsUsed.includes(DRACO))
    decoders['draco3d.decoder'] = await (await import('draco3dgltf')).default.createDecoderModule();
  if (extensionsUsed.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer');
    await MeshoptDecoder.ready;
    decoders['meshopt.decoder'] = MeshoptDecoder;
  }
  return decoders;
}

function checkExtensions({ extensionsRequired }: Gltf): void {
  const known: readonly string[] = EXTENSIONS.map((extension) => extension.EXTENSION_NAME);
  const unknown = extensionsRequired.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new InputError(`the model needs the unsupported extension ${unknown}; export it without`);
}

/** Gives each buffer and image a plain key in place of its URI, so the library fetches nothing. */
function gather(gltf: Gltf, binary: Uint8Array | undefined, load: Loader): Resources {
  const resources: Resources = binary ? { [GLB_BUFFER]: new Uint8Array(binary) } : {};
  let totalBytes = 0;
  const take = (uri: string, kind: ResourceKind, key: string): string => {
    const isInline = /^data:/i.test(uri);
    const bytes = isInline
      ? Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64')
      : load(uri, kind);
    totalBytes += bytes.length;
    if (totalBytes > LIMITS.bytes)
      throw tooLarge('too much in its other files', `${LIMITS.bytes / 1e6} MB`, 'shrink them');
    resources[key] = new Uint8Array(bytes);
    return key;
  };
  for (const [index, buffer] of gltf.buffers.entries()) {
    if (Object(buffer.extensions)[MESHOPT]?.fallback) continue;
    const label = buffer.uri === undefined || buffer.uri.length > 200 ? index : `"${buffer.uri}"`;
    if (buffer.uri !== undefined) buffer.uri = take(buffer.uri, 'buffer', `buffer${index}.bin`);
    const { length = 0 } = resources[buffer.uri ?? GLB_BUFFER] ?? {};
    if (length < buffer.byteLength)
      throw damaged(`buffer ${label} is cut short at ${length} of ${buffer.byteLength} bytes`);
  }
  for (const [index, image] of gltf.images.entries()) {
    if (image.uri === undefined || image.bufferView !== undefined) continue;
    if (image.uri.length <= 200) image.name ??= image.uri;
    image.uri = take(image.uri, 'texture', `image${index}`);
  }
  return resources;
}

function checkTextures(document: Document): void {
  for (const [index, texture] of document.getRoot().listTextures().entries()) {
    const label = `texture "${texture.getName() || index}"`;
    const image = texture.getImage();
    const type = image && ImageUtils.getMimeType(image);
    if (!type) throw new InputError(`its ${label} is not a PNG, JPEG or WebP; save it as a PNG`);
    const size = texture.setMimeType(type).setURI('').getSize() ?? [];
    if (Math.max(...size) > LIMITS.texturePixelsAcross) {
      const what = `a ${label} of ${size.join(' by ')} pixels`;
      throw tooLarge(what, `${LIMITS.texturePixelsAcross} across`, 'shrink it to 1024');
    }
  }
}

/** Reads the bytes of a .glb, .gltf or .vrm. Its geometry comes back decompressed. */
export async function parseModel(bytes: Uint8Array, load: Loader): Promise<Document> {
  const { json, binary } = openContainer(bytes);
  const isAvatar = isVrm(json);
  if (isAvatar) mendVrm(json);
  const gltf = parseGltf(json);
  if (isAvatar) translateVrm(gltf);
  gltf.extensionsUsed = [...new Set([...gltf.extensionsUsed, ...gltf.extensionsRequired])];
  checkExtensions(gltf);
  checkDeclared(gltf);
  const resources = gather(gltf, binary, load);
  const io = createIo().registerDependencies(await decodersFor(gltf));
  try {
    const document = await io.readJSON({ json: gltf as unknown as GLTF.IGLTF, resources });
    for (const extension of document.getRoot().listExtensionsUsed())
      if ([DRACO, MESHOPT].includes(extension.extensionName)) extension.dispose();
    checkTextures(document);
    checkDecoded(document);
    if (isAvatar) dropUnusedVertices(document);
    return document;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw damaged(`it cannot be decoded (${error instanceof Error ? error.message : error})`);
  }
}

/** Reads a model with the files that it names, or refuses it with an `InputError`. */
export async function readModel(file: string): Promise<Document> {
  try {
    const bytes = readFile(file, LIMITS.bytes);
    return await parseModel(bytes, (uri, kind) => readResource(file, uri, kind));
  } catch (error) {
    if (!(error instanceof InputError) || error.file !== undefined) throw error;
    throw new InputError(error.message, { file, line: error.line });
  }
}

/** One self-contained file. A GLB has room for one buffer, so the document's are merged. */
export function writeGlb(document: Document): Promise<Uint8Array> {
  const root = document.getRoot();
  const [buffer = document.createBuffer(), ...others] = root.listBuffers();
  for (const accessor of root.listAccessors()) accessor.setBuffer(buffer);
  for (const other of others) other.dispose();
  return createIo().writeBinary(document);
}
