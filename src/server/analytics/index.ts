// The routes of analytics. Unless the host turns it on, they only say that it is off.
import type { IncomingMessage } from 'node:http';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import type { Content } from '../../game/content/index.ts';
import type { AnalyticsOffer } from '../../game/net/index.ts';
import { type Database, sendApiError } from '../database/index.ts';
import { type App, createApp, limitRate, readUpload, send, sendJson } from '../http/index.ts';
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
  /** Whether the host stores events itself. */
  readonly collects: boolean;
  /** The text of the host's module of adapters. */
  readonly script: string | undefined;
  /** Where those adapters may load from and send to. */
  readonly origins: readonly string[];
}

interface Options extends AnalyticsSettings {
  readonly database: Database;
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

/** The host's charts as HTML, over the number of days that a page's address asks for. */
export async function readCharts(
  database: Database,
  content: Content,
  wantedDays: string | undefined,
): Promise<string> {
  const days = PERIODS_DAYS.find((period) => String(period) === wantedDays) ?? USUAL_DAYS;
  return reportPage(await readFigures(database, today() - days + 1), content, days);
}

export function analyticsRoutes({ collects, script, database, addressOf }: Options): App {
  const app = createApp().onError(sendApiError);
  const offer: AnalyticsOffer = { collects, hasAdapters: script !== undefined };
  app.get('/api/analytics', (c) => sendJson(c, offer));
  if (script !== undefined)
    app.get('/api/analytics/adapters.js', (c) => send(c, 200, script, 'text/javascript'));
  if (!collects) return app;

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
  return app;
}
