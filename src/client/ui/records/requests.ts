// A page's requests for the host's records. Every failure has a message for the player.

import { InputError } from '../../../base/text/index.ts';
import { PLAYER_KEY_HEADER, type PlayerReport, type RaceResults } from '../../../game/net/index.ts';
import type { Division, Leaderboard, RecordEntry } from '../../../game/replay/index.ts';

const WAIT_MILLISECONDS = 45_000;
const OUT_OF_REACH = 'the host is out of reach';

type Bytes = Uint8Array<ArrayBuffer>;

interface Ask {
  readonly method?: string;
  readonly playerKey?: string | undefined;
  readonly body?: Bytes | string;
}

async function ask(address: string, { method = 'GET', playerKey, body }: Ask = {}): Promise<Bytes> {
  const type = typeof body === 'string' ? 'application/json' : 'application/octet-stream';
  const headers = {
    ...(playerKey && { [PLAYER_KEY_HEADER]: playerKey }),
    ...(body && { 'Content-Type': type }),
  };
  try {
    const signal = AbortSignal.timeout(WAIT_MILLISECONDS);
    const response = await fetch(address, { method, headers, body: body ?? null, signal });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    // A proxy's own refusal is not JSON.
    const { error } = await response.json().catch(() => ({}));
    throw new InputError(
      typeof error === 'string' ? error : `the host answered ${response.status}`,
    );
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(OUT_OF_REACH);
  }
}

function fromJson<Value>(bytes: Uint8Array): Value {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // A network's sign-in page may answer in place of the host.
    throw new InputError(OUT_OF_REACH);
  }
}

/** `gameFolder` is the relative path from this page to the game's page. */
export function fetchReplay(gameFolder: string, id: string): Promise<Bytes> {
  return ask(`${gameFolder}api/replays/${encodeURIComponent(id)}`);
}

export function fetchRaceReplay(gameFolder: string, id: string): Promise<Bytes> {
  return ask(`${gameFolder}api/races/${encodeURIComponent(id)}/replay`);
}

export async function fetchRaceResults(gameFolder: string, id: string): Promise<RaceResults> {
  return fromJson(await ask(`${gameFolder}api/races/${encodeURIComponent(id)}`));
}

/** Fetches a past board by its id, or else the track's current board in a division. */
export async function fetchLeaderboard(
  track: string,
  { speedClass, mirror }: Division,
  playerKey: string | undefined,
  boardId?: string,
): Promise<Leaderboard> {
  const query: Record<string, string> = boardId
    ? { board: boardId }
    : { class: speedClass, mirror: mirror ? 'on' : 'off' };
  return fromJson(await ask(`api/records/${track}?${new URLSearchParams(query)}`, { playerKey }));
}

export async function submitRun(
  track: string,
  name: string,
  playerKey: string,
  body: Bytes,
): Promise<RecordEntry> {
  const address = `api/records/${track}?${new URLSearchParams({ name })}`;
  return fromJson(await ask(address, { method: 'POST', playerKey, body }));
}

export async function renameOwnRuns(playerKey: string, name: string): Promise<void> {
  await ask(`api/player/runs?${new URLSearchParams({ name })}`, { method: 'PATCH', playerKey });
}

/** Without an `id`, all of the player's runs go. */
export async function removeOwnRuns(playerKey: string, id: string | undefined): Promise<void> {
  await ask(`api/player/runs${id === undefined ? '' : `/${id}`}`, { method: 'DELETE', playerKey });
}

export async function sendReport(playerKey: string, report: PlayerReport): Promise<void> {
  await ask('api/reports', { method: 'POST', playerKey, body: JSON.stringify(report) });
}
