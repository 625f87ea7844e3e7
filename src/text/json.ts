import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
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

/** Stops at the first fault, and before the parser's recursion could overflow the stack. */
function checkSyntax(text: string): void {
  const keysOfOpenValues: Set<string>[] = [];
  const refuse = (cause: string, offset: number): never => {
    throw new InputError(cause, { line: lineAt(text, offset) });
  };
  const open = (offset: number): void => {
    if (keysOfOpenValues.push(new Set()) <= MAX_NESTING) return;
    refuse(`brackets are nested more than ${MAX_NESTING} deep; look for unclosed ones`, offset);
  };
  const close = (): void => void keysOfOpenValues.pop();
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(key: string, offset: number): void {
        const keys = keysOfOpenValues.at(-1);
        if (keys?.has(key)) refuse(`"${key}" is given twice; keep one of them`, offset);
        keys?.add(key);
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
}

/** Reads JSON as people write it: in any usual encoding, with comments and trailing commas. */
export function parseJson(content: Uint8Array | string): JsonDocument {
  const text = blankFence(decodeText(content));
  if (text.trim() === '') throw new InputError('the file is empty');
  checkSyntax(text);
  const root = parseTree(text, [], HAND_WRITTEN) as Node;
  const lineOf = (path: Path): number => {
    const node = findNodeAtLocation(root, path as (string | number)[]);
    return node ? lineAt(text, node.offset) : lineOf(path.slice(0, -1));
  };
  return { value: getNodeValue(root), lineOf };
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
