// Creates, joins and lists online rooms, from a browser or from Node. `baseUrl` is the URL of the
// folder that holds the game's page.
import type { ClassChoice } from '../../game/content/index.ts';
import {
  type MemberProfile,
  type PublicRoom,
  type RoomConnection,
  readRoomCode,
  type SeatRequest,
} from '../../game/net/index.ts';
import { Connection } from './connection.ts';
import { fetchRoomsApi, JoinError, takeSeat } from './seat.ts';

export { JoinError } from './seat.ts';

/** Who is asking for a seat. Without a key, a room takes them for a stranger each time. */
export interface Asker {
  readonly playerKey?: string;
  /** The token of the seat that this tab had in the room before it was reloaded. */
  readonly token?: string | undefined;
}

function codeIn(text: string): string {
  const code = readRoomCode(text);
  if (code) return code;
  throw new JoinError('noSuchRoom', 'That is not a room code. A code looks like K7M4X.');
}

async function connect(
  baseUrl: string,
  request: SeatRequest,
  playerKey?: string,
): Promise<RoomConnection> {
  return new Connection(baseUrl, await takeSeat(baseUrl, request, playerKey));
}

interface Opener extends Asker {
  /** The class to race in, if not the usual one. */
  readonly wanted?: ClassChoice;
}

export function createRoom(
  baseUrl: string,
  profile: MemberProfile,
  { isPublic, playerKey, wanted }: Opener & { readonly isPublic: boolean },
): Promise<RoomConnection> {
  return connect(baseUrl, { type: 'create', profile, isPublic, wanted }, playerKey);
}

/** Joins a room. `code` may be a room code as someone typed it, or a whole link to the room. */
export async function joinRoom(
  baseUrl: string,
  code: string,
  profile: MemberProfile,
  { playerKey, token }: Asker = {},
): Promise<RoomConnection> {
  return connect(baseUrl, { type: 'join', code: codeIn(code), profile, token }, playerKey);
}

export function quickMatch(
  baseUrl: string,
  profile: MemberProfile,
  { playerKey, wanted }: Opener = {},
): Promise<RoomConnection> {
  return connect(baseUrl, { type: 'quick', profile, wanted }, playerKey);
}

export async function rejoinRoom(
  baseUrl: string,
  code: string,
  token: string,
): Promise<RoomConnection> {
  return connect(baseUrl, { type: 'rejoin', code: codeIn(code), token });
}

export function listRooms(baseUrl: string): Promise<PublicRoom[]> {
  return fetchRoomsApi(baseUrl);
}
