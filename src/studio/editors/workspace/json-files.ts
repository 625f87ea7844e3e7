// The workspace's JSON, as values to read and to change.

import { groupBy } from '../../../base/math/index.ts';
import {
  decodeFile,
  decodeText,
  encodeUtf8,
  formatJson,
  InputError,
  idFrom,
  parseJson,
  replaceText,
  rewriteJson,
} from '../../../base/text/index.ts';
import {
  type Content,
  type ContentPart,
  ENTRY_KINDS,
  findThemeFaults,
  layerContent,
  parseContent,
  winningPath,
} from '../../../game/content/index.ts';
import { parseController, parseTemplate } from '../../../kit/anim/index.ts';
import { dangerInPath } from '../../../kit/ta/index.ts';
import type { Workspace } from './workspace.ts';

interface ParsedJson {
  readonly format: string | undefined;
  /** The value as the file has it, with no default filled in. */
  readonly raw?: unknown;
  readonly checked?: unknown;
  readonly part?: ContentPart;
  readonly fault?: string;
}

export interface JsonFile<Raw, Checked> {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** Whether the file is in the mod. A built-in file is copied there by its first edit. */
  readonly isOwn: boolean;
  /** It may be of any shape while there is a fault, and is absent if the text is not JSON. */
  readonly raw: Raw | undefined;
  readonly checked: Checked | undefined;
  readonly fault: string | undefined;
  /** Another of the mod's files, which has one of this one's ids and is used in its place. */
  readonly losesTo: string | undefined;
}

export type AnyJson = ParsedJson & JsonFile<unknown, unknown>;

const parsedFiles = new WeakMap<Uint8Array, ParsedJson>();
const madeByEditors = new WeakSet<Uint8Array>();

function check(
  format: string,
  path: string,
  bytes: Uint8Array,
): Pick<ParsedJson, 'checked' | 'part'> {
  if (format === 'template') return { checked: parseTemplate(bytes) };
  if (format === 'controller') return { checked: parseController(bytes) };
  const part = parseContent({ path, bytes });
  const { tracks, cutscenes } = part.data;
  return { part, checked: (tracks ?? cutscenes)?.[0] ?? part.data };
}

const describeFault = ({ message, line }: InputError): string =>
  message + (line ? ` (line ${line})` : '');

function parsedJsonOf(path: string, bytes: Uint8Array): ParsedJson {
  const known = parsedFiles.get(bytes);
  if (known) return known;
  const format = /"format"\s*:\s*"whirlkart-(\w+)"/.exec(decodeText(bytes))?.[1];
  let parsed: ParsedJson = { format };
  try {
    if (format) parsed = { format, raw: parseJson(bytes).value };
    if (format) parsed = { ...parsed, ...check(format, path, bytes) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    parsed = { ...parsed, fault: describeFault(error) };
  }
  parsedFiles.set(bytes, parsed);
  return parsed;
}

/**
 * Makes `typed` parse as `shown` does, so that an editor does not open on text that is half typed.
 * Returns a function that ends this.
 */
export function keepParsedAs(path: string, shown: Uint8Array, typed: Uint8Array): () => void {
  parsedFiles.set(typed, parsedJsonOf(path, shown));
  return () => parsedFiles.delete(typed);
}

/** Returns the list and id of each entry in a file, such as `tracks my-loop`. */
function claimsIn({ part }: ParsedJson): string[] {
  const lists = Object.keys(ENTRY_KINDS) as (keyof Content)[];
  return lists.flatMap((list) => part?.data[list]?.map(({ id }) => `${list} ${id}`) ?? []);
}

/** Whether a theme is whole depends on the themes that it extends, so its own file cannot tell. */
function withThemeFaults(files: AnyJson[]): AnyJson[] {
  if (!files.some(({ isOwn, format }) => isOwn && format === 'theme')) return files;
  const faults = findThemeFaults(files.flatMap(({ part }) => part ?? []));
  return files.map((file) => {
    const error = file.part && faults.get(file.part);
    return error ? { ...file, fault: describeFault(error) } : file;
  });
}

/**
 * Returns every JSON file in the order of layering: the built-in ones, then the mod's files that
 * lose an id to another, then the rest.
 */
export function allJson(workspace: Workspace): AnyJson[] {
  const read = (path: string, bytes: Uint8Array | undefined, isOwn: boolean): AnyJson[] => {
    if (!bytes || !/\.json$/i.test(path)) return [];
    const { raw, checked, fault, ...parsed } = parsedJsonOf(path, bytes);
    return [{ ...parsed, path, bytes, isOwn, raw, checked, fault, losesTo: undefined }];
  };
  const builtIn = [...workspace.builtIn].flatMap(([path, bytes]) => read(path, bytes, false));
  const found = workspace.paths.flatMap((path) => read(path, workspace.read(path), true));
  const claims = found.flatMap((file) => claimsIn(file).map((claim) => ({ claim, file })));
  const losses = new Map<AnyJson, string>();
  for (const [claim, rivals] of groupBy(claims, (each) => each.claim)) {
    if (rivals.length === 1) continue;
    const winner = winningPath(
      claim.split(' ')[1],
      rivals.map(({ file }) => file.path),
    );
    for (const { file } of rivals) if (file.path !== winner) losses.set(file, winner);
  }
  const losers = [...losses].map(([file, losesTo]) => ({ ...file, losesTo }));
  return withThemeFaults([...builtIn, ...losers, ...found.filter((file) => !losses.has(file))]);
}

/**
 * Returns the files of one format, with those that the game uses first. A built-in file that the
 * mod replaces is left out.
 */
export function jsonFiles<Raw, Checked>(
  workspace: Workspace,
  format: string,
): JsonFile<Raw, Checked>[] {
  const files = allJson(workspace).filter((file) => file.format === format);
  const idOf = ({ raw }: ParsedJson): unknown => Object(raw).id;
  const own = files
    .filter(({ isOwn }) => isOwn)
    .sort((first, second) => Number(!!first.losesTo) - Number(!!second.losesTo));
  const isReplaced = (file: (typeof files)[number]): boolean =>
    idOf(file) !== undefined && own.some((it) => idOf(it) === idOf(file) || it.path === file.path);
  return [...own, ...files.filter((file) => !file.isOwn && !isReplaced(file))] as JsonFile<
    Raw,
    Checked
  >[];
}

/** The game's content with the mod on top, but for files that have a fault. */
export function contentOf(workspace: Workspace): Content {
  return layerContent(
    allJson(workspace).flatMap(({ part }) => (part && !part.data.cups ? part : [])),
  );
}

export const encodeJson = (value: unknown): Uint8Array => encodeUtf8(`${formatJson(value)}\n`);

/** Encodes new text in the file's own encoding, or in UTF-8 if that encoding lacks a character. */
export function withText(bytes: Uint8Array, text: string): Uint8Array {
  return replaceText(decodeFile(bytes), text)?.bytes ?? encodeUtf8(text);
}

export function editedBytes<Raw>(
  file: JsonFile<Raw, unknown>,
  change: (draft: Raw) => void,
): Uint8Array {
  const draft = structuredClone(file.raw) as Raw;
  change(draft);
  const bytes = withText(file.bytes, rewriteJson(decodeFile(file.bytes).text, draft));
  madeByEditors.add(bytes);
  return bytes;
}

/**
 * Whether a file must be repaired as text. An editor's own half-made change keeps the file's shape,
 * so it can still be drawn, but a fault from anywhere else may not.
 */
export const needsTextRepair = ({ fault, bytes }: JsonFile<unknown, unknown>): boolean =>
  fault !== undefined && !madeByEditors.has(bytes);

export function editJson<Raw>(
  workspace: Workspace,
  file: JsonFile<Raw, unknown>,
  label: string,
  change: (draft: Raw) => void,
): void {
  const path = workspace.withModCase(file.path);
  // A drag can begin just before the page learns that the file has changed on disk.
  if (workspace.isOutdated(path, file.bytes)) return;
  workspace.change(label, [[path, editedBytes(file, change)]]);
}

/** `wanted` as an id, with a number after it if it is taken, or if no file could be named so. */
export function freeId(wanted: string, isTaken: (id: string) => boolean): string {
  const stem = idFrom(wanted).slice(0, 48) || 'new';
  let id = stem;
  for (let number = 2; isTaken(id) || dangerInPath(id); number++) id = `${stem}-${number}`;
  return id;
}
