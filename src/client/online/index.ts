// Creates, joins and lists online rooms, from a browser or from Node. `baseUrl` is the URL of the
// folder that holds the game's page.
import {
  type Profile,
  type PublicRoom,
  type RoomConnection,
  readRoomCode,
  type SeatRequest,
} from '../../game/net/index.ts';
import { Connection } from './connection.ts';
import { fetchRoomsApi, JoinError, takeSeat } from './seat.ts';

export { JoinError } from './seat.ts';

const VISITOR_KEY = 'whirlkart-visitor';

function visitor(): string | undefined {
  try {
    const { sessionStorage } = window;
    const id = sessionStorage.getItem(VISITOR_KEY) ?? Math.random().toString(36).slice(2);
    sessionStorage.setItem(VISITOR_KEY, id);
    return id;
  } catch {
    // Node has no window, and a browser may forbid storage.
    return undefined;
  }
}

function codeIn(text: string): string {
  const code = readRoomCode(text);
  if (code) return code;
  throw new JoinError('noSuchRoom', 'That is not a room code. A code looks like K7M4X.');
}

async function connect(baseUrl: string, request: SeatRequest): Promise<RoomConnection> {
  return new Connection(baseUrl, await takeSeat(baseUrl, request));
}

export function createRoom(
  baseUrl: string,
  profile: Profile,
  { isPublic }: { readonly isPublic: boolean },
): Promise<RoomConnection> {
  return connect(baseUrl, { type: 'create', profile, isPublic, visitor: visitor() });
}

/** Joins a room. `code` may be a room code as someone typed it, or a whole link to the room. */
export async function joinRoom(
  baseUrl: string,
  code: string,
  profile: Profile,
): Promise<RoomConnection> {
  return connect(baseUrl, { type: 'join', code: codeIn(code), profile, visitor: visitor() });
}

export function quickMatch(baseUrl: string, profile: Profile): Promise<RoomConnection> {
  return connect(baseUrl, { type: 'quick', profile, visitor: visitor() });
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
