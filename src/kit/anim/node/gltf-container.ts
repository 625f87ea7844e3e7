// The outside of a model's file: which format it is, and where its JSON and its data lie.
import { decodeText, InputError, parseJson } from '../../../base/text/index.ts';

const MOST_JSON_BYTES_WITH_COMMENTS = 4_000_000;
const HEADER_BYTES = 12;
const CHUNK = { headerBytes: 8, json: 0x4e4f534a, binary: 0x004e4942 };
const CONVERT = 'open it in Blender and export it as glTF 2.0 (.glb)';

const OTHER_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^(?:Kaydara FBX|; FBX)/, `this is an FBX file, not glTF; ${CONVERT}`],
  [/^BLENDER/, `this is a Blender file, not glTF; ${CONVERT}`],
  [
    /^(?:PK[^ -~]{2}|Rar!|7z\xbc\xaf|[^ -~]\x8b)/,
    'this is an archive; unpack it, and name the model',
  ],
  [/^version https:\/\/git-lfs/, 'this is a Git LFS pointer, not the model; run "git lfs pull"'],
  [/^\s*<(?:!doctype html|html)/i, 'this is a web page, not a model; download the raw file'],
  [/<COLLADA/, `this is a COLLADA file, not glTF; ${CONVERT}`],
  [/^(?:solid |ply\r?\n)/, `this is an STL or PLY file, not glTF; ${CONVERT}`],
  [/^(?:mtllib |v +-?\d)/m, `this is an OBJ file, not glTF; ${CONVERT}`],
];

export const OLD_VERSION = `only glTF 2 is read, and this is another version; ${CONVERT}`;

export function damaged(cause: string): InputError {
  return new InputError(`the model is damaged: ${cause}; export or download it again`);
}

export interface Container {
  readonly json: unknown;
  readonly binary?: Uint8Array | undefined;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The slower reader forgives comments and trailing commas, and gives the line of a fault.
    if (text.length > MOST_JSON_BYTES_WITH_COMMENTS) throw damaged('its JSON does not parse');
    return parseJson(text).value;
  }
}

function openBinary(bytes: Uint8Array): Container {
  if (bytes.length < HEADER_BYTES + CHUNK.headerBytes) throw damaged('it ends within its header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint32(4, true) !== 2) throw new InputError(OLD_VERSION);
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw damaged(`it is cut short at ${bytes.length} of ${length} bytes`);
  const chunkAt = (offset: number, type: number): Uint8Array | undefined => {
    const start = offset + CHUNK.headerBytes;
    if (start > length || view.getUint32(offset + 4, true) !== type) return undefined;
    const end = start + view.getUint32(offset, true);
    if (end > length) throw damaged('a chunk runs past the end of the file');
    return bytes.subarray(start, end);
  };
  const text = chunkAt(HEADER_BYTES, CHUNK.json);
  if (text === undefined) throw damaged('it does not begin with JSON');
  const binary = chunkAt(HEADER_BYTES + CHUNK.headerBytes + text.length, CHUNK.binary);
  try {
    // Some exporters pad with zeros in place of spaces.
    const end = text.findLastIndex((byte) => byte !== 0) + 1;
    return { json: parse(decodeText(text.subarray(0, end))), binary };
  } catch {
    throw damaged('its JSON does not parse');
  }
}

/** Goes by the content, since files get renamed. */
export function openContainer(bytes: Uint8Array): Container {
  if (bytes.length === 0) throw new InputError('the file is empty; export or download it again');
  const start = String.fromCharCode(...bytes.subarray(0, 1000));
  if (start.startsWith('glTF')) return openBinary(bytes);
  if (/^\s*[{/]/.test(decodeText(bytes.subarray(0, 1000))))
    return { json: parse(decodeText(bytes)) };
  const known = OTHER_FORMATS.find(([sign]) => sign.test(start));
  throw new InputError(known?.[1] ?? `this is not a .glb or .gltf model; ${CONVERT}`);
}
