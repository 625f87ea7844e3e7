import { findNodeAtLocation, type Node, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type { z } from 'zod';
import { blankFence, decodeText, lineAt } from './decode.ts';
import { InputError } from './input-error.ts';

const MAX_NESTING = 64;
const HAND_WRITTEN = { allowTrailingComma: true };

const TYPE_NAMES: Readonly<Record<string, string>> = {
  number: 'a number, without quotes',
  int: 'a whole number',
  string: 'text in quotes',
  boolean: 'true or false',
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
  object: 'keys and values in { }',
};

type Path = readonly PropertyKey[];

export interface JsonDocument {
  readonly value: unknown;
  /** The line of the value at `path`, or of its nearest parent when it is missing. */
  lineOf(path: Path): number;
}

/**
 * Stops at the first fault, and before the parser's recursion could overflow the stack. The value is
 * built in the same pass, since the parser's own tree, which tells lines, takes four times the memory.
 */
function readValue(text: string): unknown {
  const top: unknown[] = [];
  const openValues: (unknown[] | Record<string, unknown>)[] = [top];
  let lastKey = '';
  const refuse = (cause: string, offset: number): never => {
    throw new InputError(cause, { line: lineAt(text, offset) });
  };
  const add = (value: unknown): void => {
    const parent = openValues[openValues.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else parent[lastKey] = value;
  };
  const open = (value: unknown[] | Record<string, unknown>, offset: number): void => {
    add(value);
    if (openValues.push(value) <= MAX_NESTING + 1) return;
    refuse(`brackets are nested more than ${MAX_NESTING} deep; look for unclosed ones`, offset);
  };
  const close = (): void => void openValues.pop();
  visit(
    text,
    {
      // With no prototype, a key such as "__proto__" or "constructor" is like any other.
      onObjectBegin: (offset) => open(Object.create(null), offset),
      onArrayBegin: (offset) => open([], offset),
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue: add,
      onObjectProperty(key: string, offset: number): void {
        if (key in openValues[openValues.length - 1])
          refuse(`"${key}" is given twice; keep one of them`, offset);
        lastKey = key;
      },
      onError(code: number, offset: number): void {
        const cause = printParseErrorCode(code)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase();
        refuse(`not valid JSON (${cause}); check the commas, quotes and brackets here`, offset);
      },
    },
    HAND_WRITTEN,
  );
  return top[0];
}

/** Reads JSON as people write it: in any usual encoding, with comments and trailing commas. */
export function parseJson(content: Uint8Array | string): JsonDocument {
  const text = blankFence(decodeText(content));
  if (text.trim() === '') throw new InputError('the file is empty');
  let tree: Node | undefined;
  const lineOf = (path: Path): number => {
    tree ??= parseTree(text, [], HAND_WRITTEN) as Node;
    const node = findNodeAtLocation(tree, path as (string | number)[]);
    return node ? lineAt(text, node.offset) : lineOf(path.slice(0, -1));
  };
  return { value: readValue(text), lineOf };
}

function describePath(path: Path): string {
  const steps = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  return steps.join('').replace(/^\./, '');
}

function describeValue(value: unknown): string {
  return (typeof value === 'object' && value !== null) || value === undefined
    ? ''
    : ` is ${JSON.stringify(value).slice(0, 40)}`;
}

function adviceFor(issue: z.core.$ZodIssue): string {
  const choose = (values: readonly unknown[]): string =>
    `use ${values.map((value) => JSON.stringify(value)).join(' or ')}`;
  const counted =
    'origin' in issue ? { array: ' entries', string: ' characters' }[issue.origin as string] : '';
  if (issue.code === 'invalid_value') return choose(issue.values);
  if (issue.code === 'invalid_union' && 'options' in issue && issue.options)
    return choose(issue.options);
  if (issue.code === 'too_small') return `give at least ${issue.minimum}${counted ?? ''}`;
  if (issue.code === 'too_big') return `give at most ${issue.maximum}${counted ?? ''}`;
  if (issue.code === 'invalid_type') return `give ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  return issue.code === 'invalid_union'
    ? 'this is none of the forms that it may take'
    : issue.message;
}

/** Checks a value against its schema, and refuses it with the path and line of the first fault. */
export function validate<Output>(
  schema: z.ZodType<Output>,
  value: unknown,
  lineOf?: JsonDocument['lineOf'],
): Output {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const { issues } = result.error;
  // A misspelt key also shows as a missing one, and the spelling is the more useful news.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const where = describePath(issue.path) || 'the top level';
  if (issue.code === 'unrecognized_keys') {
    throw new InputError(`${where} has the unknown key "${issue.keys[0]}"; correct or remove it`, {
      line: lineOf?.([...issue.path, issue.keys[0]]),
    });
  }
  const missing = issue.code === 'invalid_type' && issue.input === undefined;
  const message = missing
    ? `${where} is missing; add it`
    : `${where}${describeValue(issue.input)}: ${adviceFor(issue)}`;
  throw new InputError(message, { line: lineOf?.(issue.path) });
}

/** JSON for hand editing: whatever fits in a line stays on one. */
export function formatJson(value: unknown, indent = '', usedColumns = 0): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const entries = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => {
      const label = isList ? '' : `${JSON.stringify(key)}: `;
      return label + formatJson(item, inner, label.length);
    });
  if (entries.length === 0) return isList ? '[]' : '{}';
  const line = isList ? `[${entries.join(', ')}]` : `{ ${entries.join(', ')} }`;
  if (indent.length + usedColumns + line.length < 100 && !line.includes('\n')) return line;
  const body = entries.map((entry) => inner + entry).join(',\n');
  return isList ? `[\n${body}\n${indent}]` : `{\n${body}\n${indent}}`;
}
