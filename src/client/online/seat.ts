import { Client, type Room } from '@colyseus/sdk';
import {
  JOIN_FAULTS,
  type JoinFault,
  protocolId,
  type SeatGrant,
  type SeatRequest,
} from '../../game/net/index.ts';

const ANSWER_MS = 10_000;

/** Its message is for the player to read. */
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

export async function askRooms<Answer>(baseUrl: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(new URL('api/rooms', baseUrl), {
    ...init,
    signal: AbortSignal.timeout(ANSWER_MS),
  }).catch(() => undefined);
  // A proxy in front of a server that is down answers with a page of its own.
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
        // Colyseus's own reconnection has a token that changes, and outlives no reload.
        room.reconnection.enabled = false;
        if (isTooLate) room.connection.close();
        else resolve(room);
      }, fail)
      .finally(() => clearTimeout(timer));
  });
}

export async function takeSeat(baseUrl: string, request: SeatRequest): Promise<TakenSeat> {
  const grant = await askRooms<SeatGrant>(baseUrl, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ protocol: protocolId(), ...request }),
  });
  return { ...grant, room: await openSocket(baseUrl, grant) };
}
