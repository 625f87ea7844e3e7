import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { onFile, readFile, writeFile } from '../../../files/index.ts';
import { nearestNames } from '../../../ta/index.ts';
import { formatJson, InputError, parseVersioned } from '../../../text/index.ts';

export const GAMES = ['totala', 'takingdoms', 'custom'] as const;
const LARGEST_FILE_BYTES = 4_000_000;

const contextSchema = z.strictObject({
  alias: z.string().min(1),
  path: z.string().min(1),
  game: z.enum(GAMES),
  version: z.string().optional(),
  unitsDir: z.string().optional(),
  weaponsDir: z.string().optional(),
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

function configFolder(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  // The XDG specification says to ignore a relative path.
  if (XDG_CONFIG_HOME && isAbsolute(XDG_CONFIG_HOME)) return XDG_CONFIG_HOME;
  if (process.platform === 'win32') return APPDATA ?? join(homedir(), 'AppData', 'Roaming');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  return join(homedir(), '.config');
}

const contextsFile = (): string => join(configFolder(), 'whirlkart', 'contexts.json');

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
  // People who keep their settings in a repository link to them.
  const target = existsSync(file) ? realpathSync(file) : file;
  const { format, version, current, contexts } = changed;
  writeFile(target, (append) => append(`${formatJson({ format, version, current, contexts })}\n`));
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
export function activeContext(): Context {
  const contexts = readContexts();
  const alias = activeAlias(contexts);
  if (alias !== undefined) return findContext(contexts, alias);
  throw new InputError(
    'no path was given and no context is current; give a folder or an archive, or run "whirlkart ctx here" in the game\'s folder',
  );
}
