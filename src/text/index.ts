export { blankFence, decodeText, lineAt } from './decode.ts';
export {
  decodeExactly,
  type EncodedText,
  type Encoding,
  encodeExactly,
  encodeUtf8,
} from './encoding.ts';
export { InputError, inFile } from './input-error.ts';
export { formatJson, type JsonDocument, parseJson, validate } from './json.ts';
export { rewriteJson } from './rewrite-json.ts';
export {
  colourSchema,
  idFrom,
  idSchema,
  listById,
  MOST_NAME_CHARACTERS,
  playerNameSchema,
} from './schemas.ts';
export { type Format, parseAs, parseVersioned, type Versioned } from './versioned.ts';
export { decodeWindows1252, encodeWindows1252 } from './windows-1252.ts';
export { packZlib, unpackZlib } from './zlib.ts';
