// /api/rooms: GET lists the public rooms, and POST asks for a seat.
import type { IncomingMessage } from 'node:http';
import { etag } from 'hono/etag';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import {
  type JoinFault,
  protocolId,
  type SeatAnswer,
  seatRequestSchema,
} from '../../game/net/index.ts';
import {
  type App,
  CachedBody,
  closeIfUnread,
  createApp,
  playerOf,
  type RequestContext,
  rateLimiterByAddress,
  readJson,
  readUpload,
  refuseMethod,
  sendJson,
} from '../http/index.ts';
import type { Directory } from './directory.ts';
import { LIMITS } from './limits.ts';
import type { RoomMetrics } from './metrics.ts';
import type { RoomModeration } from './moderation.ts';

const STATUSES: Readonly<Record<JoinFault, ContentfulStatusCode>> = {
  invalid: 400,
  kicked: 403,
  locked: 403,
  roomClosed: 403,
  barred: 403,
  noSuchRoom: 404,
  full: 409,
  outdated: 409,
  seatGone: 410,
  busy: 503,
  unreachable: 503,
};

const SEAT_REQUEST = {
  type: 'application/json',
  what: 'a request',
  bytes: LIMITS.requestBytes,
  milliseconds: 60_000,
};

export interface RouteOptions {
  readonly directory: Directory;
  readonly metrics: RoomMetrics;
  readonly moderation: RoomModeration | undefined;
  readonly addressOf: (request: IncomingMessage) => string;
}

export function roomRoutes({ directory, metrics, moderation, addressOf }: RouteOptions): App {
  const mayAsk = rateLimiterByAddress(LIMITS.requestsPerAddress);
  const mayCreate = rateLimiterByAddress(LIMITS.newRoomsPerAddress);

  function reply(c: RequestContext, answer: SeatAnswer): Response {
    if (!('fault' in answer)) return sendJson(c, answer);
    if (answer.fault === 'busy') metrics.requestsRefused++;
    closeIfUnread(c);
    return sendJson(c, answer, STATUSES[answer.fault]);
  }

  async function findSeat(c: RequestContext): Promise<SeatAnswer> {
    const address = addressOf(c.env.incoming);
    // A body that is too long, cut short or not JSON is simply an invalid request.
    const json = await readUpload(c, SEAT_REQUEST).then(readJson, () => undefined);
    const body = json as { protocol?: unknown } | undefined;
    if (typeof body?.protocol !== 'string') return { fault: 'invalid' };
    if (body.protocol !== protocolId()) return { fault: 'outdated' };
    const { data } = seatRequestSchema.safeParse(body);
    if (!data) return { fault: 'invalid' };
    const player = playerOf(c);
    if (player && moderation?.isBarred(player)) return { fault: 'barred' };
    return directory.seat({ ...data, address, player }, () =>
      mayCreate(address, performance.now() / 1000),
    );
  }

  return createApp()
    .use('/api/rooms', async (c, next) =>
      mayAsk(addressOf(c.env.incoming), performance.now() / 1000)
        ? next()
        : reply(c, { fault: 'busy' }),
    )
    .get('/api/rooms', etag(), async (c) =>
      new CachedBody(JSON.stringify(await directory.list()), 'application/json').send(c),
    )
    .post('/api/rooms', async (c) => reply(c, await findSeat(c)))
    .all('/api/rooms', refuseMethod('GET, HEAD, POST'));
}
