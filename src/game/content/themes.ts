// Turns theme files, which may hold only changes to another theme, into whole themes.
import { InputError, type Versioned, validate } from '../../base/text/index.ts';
import { DEFAULT_THEME } from '../track/index.ts';
import { appearanceSchema, type Theme, type ThemeFile } from './theme-format.ts';

const MOST_ANCESTORS = 16;

/** A content file, which may hold a theme. */
interface Part extends Versioned<{ readonly themes?: readonly ThemeFile[] }> {
  readonly path: string;
}

const themeIn = ({ data }: Part): ThemeFile | undefined => data.themes?.[0];

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Objects are merged key by key, a list replaces a list, and null removes a key. */
function withChanges(base: unknown, changes: unknown): unknown {
  if (!isRecord(changes)) return changes;
  const merged = isRecord(base) ? { ...base } : {};
  for (const [key, change] of Object.entries(changes)) {
    if (change === null) delete merged[key];
    else merged[key] = withChanges(merged[key], change);
  }
  return merged;
}

/** Returns the part and then those that it extends, the nearest first. */
function lineageOf(part: Part, all: readonly Part[]): Part[] {
  const lineage = [part];
  const refuse = (message: string): never => {
    throw new InputError(message, { file: part.path, line: part.lineOf(['extends']) });
  };
  for (let child = part; themeIn(child)?.extends !== undefined; ) {
    const { id, extends: parentId } = themeIn(child) as ThemeFile;
    // A theme that extends its own id changes the theme that it replaces.
    const candidates = parentId === id ? all.slice(0, all.indexOf(child)) : all;
    const parent = candidates.findLast((each) => themeIn(each)?.id === parentId);
    if (!parent) {
      const ids = new Set(all.flatMap((each) => themeIn(each)?.id ?? []));
      ids.delete(id);
      return refuse(
        `"${id}" extends "${parentId}", and there is no such theme; choose from ${[...ids].join(', ')}`,
      );
    }
    if (lineage.includes(parent)) {
      const ids = [...lineage, parent].map((each) => themeIn(each)?.id).join(' extends ');
      refuse(`the themes go round in a circle (${ids}); change one "extends"`);
    }
    if (lineage.push(parent) > MOST_ANCESTORS + 1)
      refuse(`it is over the limit of ${MOST_ANCESTORS} themes that extend each other`);
    child = parent;
  }
  return lineage;
}

/** Makes the whole theme of a part, if it holds one. It throws if that cannot be done. */
function resolveTheme(part: Part, all: readonly Part[]): Theme | undefined {
  const file = themeIn(part);
  if (!file) return undefined;
  const files = lineageOf(part, all).flatMap((each) => themeIn(each) ?? []);
  const merged = files.reduceRight<unknown>(
    (base, { format: _f, version: _v, id: _i, description: _d, extends: _e, ...changes }) =>
      withChanges(base, changes),
    {},
  );
  const ancestors = [...new Set(files.map(({ id }) => id).filter((id) => id !== file.id))];
  try {
    return { id: file.id, ancestors, ...validate(appearanceSchema, merged, part.lineOf) };
  } catch (error) {
    // Each value was checked when its file was read, so this can only be a missing key.
    const { message, line } = error as InputError;
    const advice = file.extends ? '' : `, or add "extends": "${DEFAULT_THEME}"`;
    throw new InputError(message + advice, { file: part.path, line });
  }
}

/** Why each part's theme cannot be made. A theme that extends such a one is judged without it. */
export function findThemeFaults<Each extends Part>(parts: readonly Each[]): Map<Each, InputError> {
  const faults = new Map<Each, InputError>();
  for (let known = -1; faults.size > known; ) {
    known = faults.size;
    const sound = parts.filter((part) => themeIn(part) && !faults.has(part));
    const found = sound.flatMap((part): [Each, InputError][] => {
      try {
        resolveTheme(part, sound);
        return [];
      } catch (error) {
        if (error instanceof InputError) return [[part, error]];
        throw error;
      }
    });
    // A fault may come from a parent, and go when an earlier theme of that id takes its place.
    const isInherited = ([part]: (typeof found)[number]): boolean =>
      found.some(([other]) => other !== part && themeIn(other)?.id === themeIn(part)?.extends);
    const causes = found.filter((fault) => !isInherited(fault));
    for (const [part, error] of causes.length > 0 ? causes : found) faults.set(part, error);
  }
  return faults;
}

/** The themes of these parts, in their order, but for those that have a fault. */
export function resolveThemes(parts: readonly Part[]): Theme[] {
  const faults = findThemeFaults(parts);
  const sound = parts.filter((part) => themeIn(part) && !faults.has(part));
  return sound.flatMap((part) => resolveTheme(part, sound) ?? []);
}

/** A theme that is not there, such as a mod's in a replay, is drawn as the default one. */
export function findTheme(themes: readonly Theme[], id: string): Theme {
  const named = (wanted: string): Theme | undefined => themes.find((theme) => theme.id === wanted);
  return named(id) ?? (named(DEFAULT_THEME) as Theme);
}
