// The routes of analytics. Unless the host turns it on, they only say that it is off.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import type { Content } from '../../game/content/index.ts';
import type { AnalyticsOffer } from '../../game/net/index.ts';
import {
  type App,
  closeIfUnread,
  createApp,
  limitRate,
  type RequestContext,
  readUpload,
  send,
  sendJson,
} from '../http/index.ts';
import { type Database, DatabaseDown } from '../records/index.ts';
import { readFigures } from './figures.ts';
import { PERIODS_DAYS, reportPage } from './report.ts';
import { EVENT_LIMITS, EventStore, today } from './store.ts';

const BATCH = { type: 'application/json', what: 'a batch', bytes: 100_000, milliseconds: 20_000 };
/** This is the limit for each address. A class of 200 behind one address, each sending every 15 s, stays under it. */
const RATE = { burst: 400, perSecond: 20 };
const USUAL_DAYS = 30;

const batchSchema = z.object({
  version: z.literal(1),
  events: z.array(z.unknown()).max(EVENT_LIMITS.perBatch),
});

export interface AnalyticsSettings {
  /** Opens the page of charts. Without one, the host stores no events. */
  readonly key: string | undefined;
  /** The text of the host's module of adapters. */
  readonly script: string | undefined;
  /** Where those adapters may load from and send to. */
  readonly origins: readonly string[];
}

interface Options extends AnalyticsSettings {
  readonly database: Database;
  readonly content: Content;
  addressOf(request: IncomingMessage): string;
}

function parseBatch(bytes: Uint8Array): unknown[] {
  try {
    return batchSchema.parse(JSON.parse(new TextDecoder().decode(bytes))).events;
  } catch {
    const most = EVENT_LIMITS.perBatch;
    throw new HTTPException(400, {
      message: `send { "version": 1, "events": [...] }, with at most ${most} events`,
    });
  }
}

function isSameKey(given: string, key: string): boolean {
  const [first, second] = [given, key].map((text) => createHash('sha256').update(text).digest());
  return timingSafeEqual(first, second);
}

function sendError(error: Error, c: RequestContext): Response {
  closeIfUnread(c);
  if (error instanceof HTTPException) return sendJson(c, { error: error.message }, error.status);
  if (error instanceof DatabaseDown)
    return sendJson(c, { error: 'the database is out of reach; try again soon' }, 503);
  throw error;
}

export function analyticsRoutes({ key, script, database, content, addressOf }: Options): App {
  const app = createApp().onError(sendError);
  const offer: AnalyticsOffer = { collects: key !== undefined, hasAdapters: script !== undefined };
  app.get('/api/analytics', (c) => sendJson(c, offer));
  if (script !== undefined)
    app.get('/api/analytics/adapters.js', (c) => send(c, 200, script, 'text/javascript'));
  if (key === undefined) return app;

  const store = new EventStore(database);
  const limitRequests = limitRate(RATE, addressOf);
  app.post('/api/analytics/events', limitRequests, async (c) => {
    if (await store.add(parseBatch(await readUpload(c, BATCH)))) return c.body(null, 204);
    throw new HTTPException(507, { message: 'this host has no room for more events' });
  });
  app.all('/api/analytics/events', limitRequests, (c) => {
    c.header('Allow', 'POST');
    throw new HTTPException(405, { message: 'use POST' });
  });
  app.get('/analytics', limitRequests, async (c) => {
    if (!key || !isSameKey(c.req.query('key') ?? '', key))
      throw new HTTPException(403, {
        message: 'this page is for the host, at the address that the server printed',
      });
    const days =
      PERIODS_DAYS.find((period) => String(period) === c.req.query('days')) ?? USUAL_DAYS;
    const figures = await readFigures(database, today() - days + 1);
    return send(c, 200, reportPage(figures, content, key, days), 'text/html');
  });
  return app;
}
