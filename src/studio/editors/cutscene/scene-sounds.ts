// The sounds that a scene can play, and bringing in new ones.
import { useMemo } from 'preact/hooks';
import type { ServedBank } from '../../../game/content/index.ts';
import { ALLSOUND_TDF, KEPT_CHARACTERS, setTdfValue } from '../../../kit/ta/index.ts';
import { fetchJson, useLoaded } from '../shell/requests.ts';
import { importSounds } from '../sounds/samples.ts';
import { editedTable, sectionsOf } from '../sounds/tables.ts';
import { useLastGood } from '../workspace/file-parts.tsx';
import { editedBytes, freeId, jsonFiles } from '../workspace/json-files.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { SceneFile } from './lanes.ts';

/** The game fetches such a section's sound only for the scene that plays it. */
const SECTION_PREFIX = 'SCENE_';
/** A section's name is cut off at its limit. This leaves room for a number after the stem. */
const MOST_STEM_CHARACTERS = KEPT_CHARACTERS.interfaceName - SECTION_PREFIX.length - 4;

export interface SceneSounds {
  readonly bank: ServedBank;
  /** Differs whenever a table or a sound file does. */
  readonly version: string;
}

/** The mod's bank as the server has it, fetched again after each change to a table or a sound. */
export function useSceneSounds(isWanted: boolean): SceneSounds | undefined {
  const { server, paths } = useWorkspace();
  const tags = paths
    .filter((path) => /\.(tdf|wav)$/i.test(path))
    .map((path) => `${path} ${server.tagOf(path)}`)
    .join();
  const isSending = server.outbox.changes.some(({ path }) => /\.(tdf|wav)$/i.test(path));
  const asked = useMemo(() => ({ tags }), [tags]);
  const { value } = useLoaded(isWanted && !isSending ? asked : undefined, async () => {
    const bank = await fetchJson<ServedBank>('/api/bank');
    return { bank, version: JSON.stringify([tags, bank]) };
  });
  return useLastGood(value);
}

/**
 * Each file becomes a WAV, a section of allsound.tdf that names it, and a clip that plays that
 * section, all in one edit. Gives the last clip's place in the scene's list.
 */
export function addSceneSounds(
  workspace: Workspace,
  scenePath: string,
  files: readonly File[],
  frame: number,
): Promise<{ index: number; note: string | undefined }> {
  return workspace.queueEdit(async () => {
    const taken = await importSounds(workspace, files, 'full');
    const scenes = jsonFiles<SceneFile, unknown>(workspace, 'cutscene');
    const scene = scenes.find(
      ({ path }) => workspace.withModCase(path) === workspace.withModCase(scenePath),
    );
    if (!scene?.raw) throw new Error(`${scenePath} is no longer there`);
    const names = new Set(sectionsOf(workspace, []).map(({ name }) => name.toUpperCase()));
    const nameOf = (id: string): string => SECTION_PREFIX + id.toUpperCase();
    const sections = taken.map(({ stem }) => {
      const name = nameOf(
        freeId(stem.slice(0, MOST_STEM_CHARACTERS), (id) => names.has(nameOf(id))),
      );
      names.add(name);
      return { name, stem };
    });
    const table = editedTable(workspace, ALLSOUND_TDF, (document) =>
      sections.reduce(
        (edited, { name, stem }) => setTdfValue(edited, name, 'sound', stem),
        document,
      ),
    );
    const clips = [
      ...(scene.raw.clips ?? []),
      ...sections.map(({ name }) => ({ frame, sound: name })),
    ];
    workspace.history.close();
    workspace.change('Add a sound', [
      ...taken.map(({ file }) => file),
      table,
      [
        workspace.withModCase(scenePath),
        editedBytes(scene, (draft) => Object.assign(draft, { clips })),
      ],
    ]);
    return { index: clips.length - 1, note: taken.find(({ note }) => note)?.note };
  });
}
