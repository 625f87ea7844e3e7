import { Client, type Room } from '@colyseus/sdk';
import {
  JOIN_FAULTS,
  type JoinFault,
  PLAYER_KEY_HEADER,
  protocolId,
  type SeatGrant,
  type SeatRequest,
} from '../../game/net/index.ts';

const ANSWER_MS = 10_000;

/** A failure to join a room, with a message for the player to read. */
export class JoinError extends Error {
  override readonly name = 'JoinError';
  readonly reason: JoinFault;

  constructor(reason: JoinFault, message: string = JOIN_FAULTS[reason]) {
    super(message);
    this.reason = reason;
  }
}

export interface TakenSeat extends SeatGrant {
  readonly room: Room;
}

export async function fetchRoomsApi<Answer>(baseUrl: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(new URL('api/rooms', baseUrl), {
    ...init,
    signal: AbortSignal.timeout(ANSWER_MS),
  }).catch(() => undefined);
  // The answer may not be JSON, because a proxy sends its own page when the server is down.
  const answer = await response?.json().catch(() => undefined);
  if (answer && response?.ok) return answer;
  throw new JoinError(Object.hasOwn(JOIN_FAULTS, answer?.fault) ? answer.fault : 'unreachable');
}

function openSocket(baseUrl: string, { reservation }: SeatGrant): Promise<Room> {
  return new Promise((resolve, reject) => {
    let isTooLate = false;
    const fail = (): void => {
      isTooLate = true;
      reject(new JoinError('unreachable'));
    };
    const timer = setTimeout(fail, ANSWER_MS);
    new Client(new URL('.', baseUrl).href)
      .consumeSeatReservation(reservation)
      .then((room) => {
        // We rejoin with our own token, because Colyseus's keeps changing and is lost in a reload.
        room.reconnection.enabled = false;
        if (isTooLate) room.connection.close();
        else resolve(room);
      }, fail)
      .finally(() => clearTimeout(timer));
  });
}

/** Reserves a seat in a room over HTTP, and then opens the room's socket. */
export async function takeSeat(
  baseUrl: string,
  request: SeatRequest,
  playerKey?: string,
): Promise<TakenSeat> {
  const grant = await fetchRoomsApi<SeatGrant>(baseUrl, {
    method: 'POST',
    headers: {
      'Content-Type': 'application/json',
      ...(playerKey && { [PLAYER_KEY_HEADER]: playerKey }),
    },
    body: JSON.stringify({ protocol: protocolId(), ...request }),
  });
  return { ...grant, room: await openSocket(baseUrl, grant) };
}
