// /api/rooms: GET lists the public rooms, and POST asks for a seat.
import type { IncomingMessage, ServerResponse } from 'node:http';
import {
  type JoinFault,
  protocolId,
  type SeatAnswer,
  seatRequestSchema,
} from '../../game/net/index.ts';
import { Answer, type Route, rateLimiterByAddress, refuseMethod, send } from '../http/index.ts';
import type { Directory } from './directory.ts';
import { readJson } from './json.ts';
import { LIMITS } from './limits.ts';
import type { RoomMetrics } from './metrics.ts';

const STATUSES: Readonly<Record<JoinFault, number>> = {
  invalid: 400,
  kicked: 403,
  noSuchRoom: 404,
  full: 409,
  outdated: 409,
  seatGone: 410,
  busy: 503,
  unreachable: 503,
};

export interface RouteOptions {
  readonly directory: Directory;
  readonly metrics: RoomMetrics;
  readonly addressOf: (request: IncomingMessage) => string;
}

/** Gives nothing for a body that is too long, cut short or not JSON. */
function readBody(request: IncomingMessage): Promise<{ protocol?: unknown } | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let length = 0;
    request.on('data', (chunk: Buffer) => {
      length += chunk.length;
      if (length > LIMITS.requestBytes) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('close', () => resolve(undefined));
    request.on('end', () => resolve(readJson(Buffer.concat(chunks)) ?? undefined));
  });
}

function reply(response: ServerResponse, answer: SeatAnswer): void {
  const status = 'fault' in answer ? STATUSES[answer.fault] : 200;
  // The rest of an overlong body is not worth reading.
  if (!response.req.complete) response.setHeader('Connection', 'close');
  send(response, status, JSON.stringify(answer), 'application/json');
}

export function roomRoutes({ directory, metrics, addressOf }: RouteOptions): Route {
  const mayAsk = rateLimiterByAddress(LIMITS.requestsPerAddress);
  const mayCreate = rateLimiterByAddress(LIMITS.newRoomsPerAddress);

  async function seat(request: IncomingMessage, address: string): Promise<SeatAnswer> {
    // Another site's page cannot send this type without asking first, and is never allowed to.
    if (!request.headers['content-type']?.startsWith('application/json'))
      return { fault: 'invalid' };
    const body = await readBody(request);
    if (typeof body?.protocol !== 'string') return { fault: 'invalid' };
    if (body.protocol !== protocolId()) return { fault: 'outdated' };
    const { data } = seatRequestSchema.safeParse(body);
    if (!data) return { fault: 'invalid' };
    return directory.seat({ ...data, address }, () => mayCreate(address, performance.now() / 1000));
  }

  return async (request, response) => {
    const address = addressOf(request);
    if (!mayAsk(address, performance.now() / 1000)) {
      metrics.requestsRefused++;
      reply(response, { fault: 'busy' });
    } else if (request.method === 'POST') {
      const answer = await seat(request, address);
      if ('fault' in answer && answer.fault === 'busy') metrics.requestsRefused++;
      reply(response, answer);
    } else if (!refuseMethod(request, response, 'GET, HEAD, POST')) {
      const rooms = JSON.stringify(await directory.list());
      await new Answer(rooms, 'application/json').send(request, response);
    }
  };
}
