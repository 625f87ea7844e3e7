// The sections of the sound tables that can be edited, and how an edit of one reaches the mod.
import { SOUND_TABLE } from '../../mods/index.ts';
import {
  ALLSOUND_TDF,
  encodeTdf,
  findSection,
  foldCase,
  parseTdf,
  SOUND_TDF,
  setTdfValue,
  stemOf,
  type TdfDocument,
  type TdfSection,
} from '../../ta/index.ts';
import type { Workspace } from '../workspace/workspace.ts';

export type TableKind = 'voice' | 'weapon' | 'interface';

export interface Section {
  readonly kind: TableKind;
  readonly name: string;
  /** Where it is written, or would be. */
  readonly path: string;
  readonly isOwn: boolean;
  readonly section: TdfSection;
}

const documents = new WeakMap<Uint8Array, TdfDocument>();

function documentOf(path: string, bytes: Uint8Array): TdfDocument {
  if (!documents.has(bytes)) documents.set(bytes, parseTdf(bytes, path));
  return documents.get(bytes) as TdfDocument;
}

function kindOf(path: string): TableKind {
  if (foldCase(path) === SOUND_TDF) return 'voice';
  return foldCase(path) === ALLSOUND_TDF ? 'interface' : 'weapon';
}

/** The mod's loose tables, and those of its archives that no loose one hides. */
function ownTables(workspace: Workspace): Map<string, Uint8Array> {
  const archived = [...workspace.server.archived].map(
    ([path, bytes]) => [workspace.spell(path), bytes] as const,
  );
  const loose = workspace.paths.flatMap((path) => {
    const bytes = SOUND_TABLE.test(path) && workspace.read(path);
    return bytes ? [[path, bytes] as const] : [];
  });
  return new Map([...archived, ...loose]);
}

/** Of two with one name, the mod's. A driver with no voice of its own gets an empty section. */
export function sectionsOf(workspace: Workspace, drivers: readonly string[]): Section[] {
  const listed = (tables: Iterable<readonly [string, Uint8Array]>, isOwn: boolean): Section[] =>
    [...tables]
      .filter(([path]) => SOUND_TABLE.test(path))
      .flatMap(([path, bytes]) =>
        documentOf(path, bytes).sections.map((section) => ({
          kind: kindOf(path),
          name: section.name,
          path,
          isOwn,
          section,
        })),
      );
  const voiceless = drivers.map((id): Section => {
    const [section] = parseTdf(`[${id.toUpperCase()}]{}`).sections;
    return { kind: 'voice', name: section.name, path: SOUND_TDF, isOwn: true, section };
  });
  const seen = new Set<string>();
  return [
    ...listed(ownTables(workspace), true),
    ...listed(workspace.builtIn, false),
    ...voiceless,
  ].filter(({ kind, name }) => {
    const key = `${kind} ${foldCase(name)}`;
    return !seen.has(key) && seen.add(key);
  });
}

/** Every stem that a table names, outside `except`. A file of such a name would replace that sound. */
export function usedStems(workspace: Workspace, except?: TdfSection): Set<string> {
  const fields = sectionsOf(workspace, []).flatMap(({ section }) =>
    section === except ? [] : section.fields,
  );
  return new Set(fields.map(({ value }) => stemOf(value)));
}

/** `change` is given the mod's table as it is now, which is empty if the mod has none. */
export function editedTable(
  workspace: Workspace,
  path: string,
  change: (document: TdfDocument) => TdfDocument,
): [string, Uint8Array] {
  const ownPath = workspace.spell(path);
  const document = documentOf(ownPath, ownTables(workspace).get(ownPath) ?? new Uint8Array());
  return [ownPath, encodeTdf(change(document))];
}

/** A mod's section replaces the built-in one whole, so that is copied in before it is changed. */
export function withSection(document: TdfDocument, { name, section }: Section): TdfDocument {
  if (findSection(document, name)) return document;
  return section.fields.reduce(
    (edited, { key, value }) => setTdfValue(edited, name, key, value),
    document,
  );
}
