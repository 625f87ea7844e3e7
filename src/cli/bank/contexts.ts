import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { onFile, readFile, writeFile } from '../../base/files/index.ts';
import {
  decodeText,
  formatJson,
  InputError,
  parseVersioned,
  rewriteJson,
} from '../../base/text/index.ts';
import { nearestNames } from '../../kit/ta/index.ts';
import { userFolder } from '../user-folders.ts';

export const GAMES = ['totala', 'takingdoms', 'custom'] as const;
const LARGEST_FILE_BYTES = 4_000_000;

const contextSchema = z.strictObject({
  alias: z.string().min(1),
  path: z.string().min(1),
  game: z.enum(GAMES),
  version: z.string().optional(),
  unitsDir: z.string().optional(),
  weaponsDir: z.string().optional(),
  gamedataDir: z.string().optional(),
  gp3: z.string().optional(),
  base: z.array(z.string()).optional(),
});

const schema = z.strictObject({
  format: z.literal('whirlkart-contexts'),
  version: z.literal(1),
  current: z.string().optional(),
  contexts: z.array(contextSchema),
});

/** A folder or an archive under a short name, with the flags that it is mounted with. */
export type Context = z.output<typeof contextSchema>;
export type Contexts = z.output<typeof schema>;

const contextsFile = (): string => join(userFolder('settings'), 'contexts.json');

export function readContexts(): Contexts {
  const file = contextsFile();
  if (!existsSync(file)) return { format: 'whirlkart-contexts', version: 1, contexts: [] };
  const content = readFile(file, LARGEST_FILE_BYTES);
  try {
    const formats = [{ name: 'whirlkart-contexts', version: 1, schema }];
    return parseVersioned(content, formats, 'this is not a list of contexts').data;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = `${error.message} (the file is left as it is; move it away to start afresh)`;
    throw new InputError(message, { file, line: error.line });
  }
}

/** Reads before it writes, so a file that is damaged or newer is never overwritten. */
export function changeContexts(change: (contexts: Contexts) => Contexts): Contexts {
  const changed = change(readContexts());
  const file = contextsFile();
  onFile(file, () => mkdirSync(dirname(file), { recursive: true }));
  const { format, version, current, contexts } = changed;
  const fresh = formatJson({ format, version, current, contexts });
  // A person may have put comments in the file.
  const text = existsSync(file)
    ? rewriteJson(decodeText(readFile(file, LARGEST_FILE_BYTES)), JSON.parse(fresh))
    : `${fresh}\n`;
  writeFile(file, (append) => append(text));
  return changed;
}

export function findContext({ contexts }: Contexts, alias: string): Context {
  const found = contexts.find((context) => context.alias === alias);
  if (found) return found;
  const aliases = contexts.map((context) => context.alias);
  const remedy =
    aliases.length > 0
      ? `did you mean ${nearestNames(alias, aliases).join(' or ')}?`
      : 'add one with "whirlkart ctx add PATH"';
  throw new InputError(`there is no context "${alias}"; ${remedy}`);
}

export function activeAlias({ current }: Contexts): string | undefined {
  return process.env.WHIRLKART_CONTEXT || current;
}

/** The context that stands in for a path which was not given. */
export function activeContext(
  remedy = 'no path was given and no context is current; give a folder or an archive',
): Context {
  const contexts = readContexts();
  const alias = activeAlias(contexts);
  if (alias !== undefined) return findContext(contexts, alias);
  throw new InputError(`${remedy}, or run "whirlkart ctx here" in the game's folder`);
}
