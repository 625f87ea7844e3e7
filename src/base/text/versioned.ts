import type { z } from 'zod';
import { blankFence, decodeText } from './decode.ts';
import { InputError } from './input-error.ts';
import { type JsonDocument, parseJson, validate } from './json.ts';

/** A kind of file, which names itself in its `format` and `version` keys. */
export interface Format<Output> {
  readonly name: string;
  /** The newest version that this release reads. */
  readonly version: number;
  /** This describes only the newest version, since an older file is upgraded first. */
  readonly schema: z.ZodType<Output>;
  readonly upgrades?: Upgrades;
}

/**
 * One step for each older version of a format, under that version's number. It turns a file of
 * that version into one of the next. The file has not been checked yet, so a step passes on what
 * it does not expect, and the newest schema reports it.
 */
export type Upgrades = Readonly<
  Record<number, (older: Record<string, unknown>) => Record<string, unknown>>
>;

/** Runs the steps from a file's `version` on. A version that has no step is left as it is. */
export function upgrade(
  file: Record<string, unknown>,
  upgrades: Upgrades = {},
): Record<string, unknown> {
  const { version } = file;
  if (typeof version !== 'number' || !Object.hasOwn(upgrades, version)) return file;
  return upgrade({ ...upgrades[version](file), version: version + 1 }, upgrades);
}

/** A later release wrote the data. It is not damaged, so a caller must not write over it. */
export class NewerVersionError extends InputError {}

export function refuseNewer(version: unknown, newest: number, line?: number): void {
  if (typeof version !== 'number' || version <= newest) return;
  const message = `version ${version} is newer than this release reads (${newest}); update Whirlkart`;
  throw new NewerVersionError(message, { line });
}

function upgradeAndCheck<Output>(
  given: Record<string, unknown>,
  format: Format<Output>,
  lineOf?: JsonDocument['lineOf'],
): Output {
  const line = lineOf?.(['version']);
  refuseNewer(given.version, format.version, line);
  // No step could run, and the newest schema would blame the keys of an older version.
  if (format.upgrades && typeof given.version !== 'number')
    throw new InputError('"version" must be a number, without quotes', { line });
  return validate(format.schema, upgrade(given, format.upgrades), lineOf);
}

export interface Versioned<Output> extends Pick<JsonDocument, 'lineOf'> {
  readonly data: Output;
}

/** The `$schema` key only tells text editors where to find help, so no format checks it. */
function withoutSchemaKey(value: unknown): Record<string, unknown> {
  const { $schema: _, ...others } = Object(value);
  return others;
}

/** Reads a file in any of these formats. `otherKind` is the message for one that is in none. */
export function parseVersioned<Output>(
  content: Uint8Array | string,
  formats: readonly Format<Output>[],
  otherKind: string,
): Versioned<Output> {
  const text = blankFence(decodeText(content));
  // Anything that opens with neither a brace nor a comment is another kind of file altogether.
  if (/^\s*[^\s{/]/.test(text)) throw new InputError(otherKind);
  const { value, lineOf } = parseJson(text);
  const given = withoutSchemaKey(value);
  const format = formats.find(({ name }) => name === given.format);
  if (!format && given.format === undefined && given.version === undefined)
    throw new InputError(otherKind);
  if (!format) {
    const names = formats.map(({ name }) => `"${name}"`).join(' or ');
    throw new InputError(`"format" must be ${names}`, { line: lineOf(['format']) });
  }
  return { data: upgradeAndCheck(given, format, lineOf), lineOf };
}

/** Checks a file's bytes or text, or an object of the same shape. `kind` is as in "a cutscene". */
export function parseAs<Output>(
  source: Uint8Array | string | object,
  format: Format<Output>,
  kind: string,
): Output {
  if (source instanceof ArrayBuffer) return parseAs(new Uint8Array(source), format, kind);
  if (typeof source !== 'string' && !(source instanceof Uint8Array))
    return upgradeAndCheck(withoutSchemaKey(source), format);
  const otherKind = `this is not ${kind}, which is JSON with "format": "${format.name}"`;
  return parseVersioned(source, [format], otherKind).data;
}
