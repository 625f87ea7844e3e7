export { blankFence, decodeText, lineAt } from './decode.ts';
export { encodeWindows1252 } from './encode.ts';
export { decodeFile, decodeWindows1252, type EncodedText, encodeUtf8 } from './encoding.ts';
export { InputError, inFile, unlessRefused } from './input-error.ts';
export { formatJson, type JsonDocument, parseJson, validate } from './json.ts';
export { rewriteJson } from './rewrite-json.ts';
export {
  colourSchema,
  foldName,
  idFrom,
  idSchema,
  listById,
  MOST_NAME_CHARACTERS,
  playerNameSchema,
} from './schemas.ts';
export { replaceText, type Splice, spliceText } from './splice.ts';
export {
  type Format,
  NewerVersionError,
  parseAs,
  parseVersioned,
  refuseNewer,
  type Upgrades,
  upgrade,
  type Versioned,
} from './versioned.ts';
export { packZlib, unpackZlib } from './zlib.ts';
