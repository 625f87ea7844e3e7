// The units of a mod for TA and of its base game, as the server has them.
import { useMemo } from 'preact/hooks';
import type { ModVoices } from '../../../game/content/index.ts';
import { parseTdf } from '../../../kit/ta/index.ts';
import { fetchJson, useLoaded } from '../shell/requests.ts';
import { fromBase64 } from '../workspace/bytes.ts';
import { useLastGood } from '../workspace/file-parts.tsx';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { type GameTable, sectionsOf } from './tables.ts';

export type VoiceUnit = ModVoices['units'][number];

export interface GameVoices {
  readonly units: readonly VoiceUnit[];
  readonly table: GameTable | undefined;
}

async function fetchVoices(): Promise<GameVoices> {
  const { units, gameTables } = await fetchJson<ModVoices>('/api/mod/voices');
  const [table, ...versions] = gameTables.map(({ path, data }) => parseTdf(fromBase64(data), path));
  return { units, table: table && { table, versions } };
}

/** Fetched again whenever a unit's category may have changed. */
export function useGameVoices(): { voices: GameVoices | undefined; error: string | undefined } {
  const workspace = useWorkspace();
  const { server, paths } = workspace;
  const key = [
    ...paths.filter((path) => /\.fbi$/i.test(path)).map((path) => `${path} ${server.tagOf(path)}`),
    ...sectionsOf(workspace, []).flatMap(({ isOwn, name }) => (isOwn ? name : [])),
  ].join();
  const isSending = server.outbox.changes.some(({ path }) => /\.(tdf|fbi)$/i.test(path));
  // An edit of lines alone leaves the key as it was, and so asks for nothing.
  const sentKey = useLastGood(isSending ? undefined : key) ?? '';
  const { value, error } = useLoaded(
    useMemo(() => ({ sentKey }), [sentKey]),
    fetchVoices,
  );
  return { voices: useLastGood(value), error };
}
