// A page's requests for the host's records. Every failure has a message for the player.

import { InputError } from '../../../base/text/index.ts';
import type { Leaderboard, RecordEntry } from '../../../game/replay/index.ts';

const WAIT_MILLISECONDS = 45_000;

async function ask(address: string, options?: RequestInit): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const signal = AbortSignal.timeout(WAIT_MILLISECONDS);
    const response = await fetch(address, { ...options, signal });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    // A proxy's own refusal is not JSON.
    const { error } = await response.json().catch(() => ({}));
    throw new InputError(error ?? `the host answered ${response.status}`);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('the host is out of reach');
  }
}

const fromJson = <Value>(bytes: Uint8Array): Value => JSON.parse(new TextDecoder().decode(bytes));

/** `gameFolder` is the relative path from this page to the game's page. */
export function fetchReplay(gameFolder: string, id: string): Promise<Uint8Array<ArrayBuffer>> {
  return ask(`${gameFolder}api/replays/${encodeURIComponent(id)}`);
}

/** Fetches a past board by its id, or else the track's current board. */
export async function fetchLeaderboard(track: string, boardId?: string): Promise<Leaderboard> {
  return fromJson(await ask(`api/records/${track}${boardId ? `?board=${boardId}` : ''}`));
}

export async function fetchBoard(track: string): Promise<readonly RecordEntry[]> {
  return (await fetchLeaderboard(track)).records;
}

export async function submitRun(
  track: string,
  name: string,
  body: Uint8Array<ArrayBuffer>,
): Promise<RecordEntry> {
  const headers = { 'Content-Type': 'application/octet-stream' };
  const address = `api/records/${track}?${new URLSearchParams({ name })}`;
  return fromJson(await ask(address, { method: 'POST', headers, body }));
}
