export { decodeText, lineAt } from './decode.ts';
export { InputError, inFile } from './input-error.ts';
export { formatJson, type JsonDocument, parseJson, validate } from './json.ts';
export { colourSchema, idSchema, listById } from './schemas.ts';
export { type Format, parseVersioned } from './versioned.ts';
