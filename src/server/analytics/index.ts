// The routes of analytics. Unless the host turns it on, they only say that it is off.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import type { Content } from '../../game/content/index.ts';
import { type AnalyticsOffer, GAME_EVENTS } from '../../game/net/index.ts';
import {
  Refusal,
  type Route,
  rateLimiterByAddress,
  readUpload,
  refuseMethod,
  send,
  sendJson,
} from '../http/index.ts';
import { type Database, DatabaseDown } from '../records/index.ts';
import { groupsOf } from './figures.ts';
import { type Figures, PERIODS_DAYS, reportPage } from './report.ts';
import { EVENT_LIMITS, EventStore, today } from './store.ts';

const BATCH = { type: 'application/json', what: 'a batch', bytes: 100_000, milliseconds: 20_000 };
/** For each address. A class of 200 behind one, each sending every 15 s, stays under it. */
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
    throw new Refusal(400, `send { "version": 1, "events": [...] }, with at most ${most} events`);
  }
}

function isSameKey(given: string, key: string): boolean {
  const [first, second] = [given, key].map((text) => createHash('sha256').update(text).digest());
  return timingSafeEqual(first, second);
}

/** By path. */
export function analyticsRoutes(options: Options): Map<string, Route> {
  const { key, script, database, content } = options;
  const store = new EventStore(database);
  const isAllowed = rateLimiterByAddress(RATE);

  async function takeEvents(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== 'POST') {
      response.setHeader('Allow', 'POST');
      throw new Refusal(405, 'use POST');
    }
    if (!(await store.add(parseBatch(await readUpload(request, BATCH)))))
      throw new Refusal(507, 'this host has no room for more events');
    response.writeHead(204).end();
  }

  async function sendReport(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (refuseMethod(request, response)) return;
    const query = new URLSearchParams(request.url?.split('?')[1]);
    if (!key || !isSameKey(query.get('key') ?? '', key))
      throw new Refusal(403, 'this page is for the host, at the address that the server printed');
    const days = PERIODS_DAYS.find((period) => String(period) === query.get('days')) ?? USUAL_DAYS;
    const figures: Record<string, unknown> = {};
    for (const name of Object.keys(GAME_EVENTS))
      figures[name] = await groupsOf(database, name, today() - days + 1);
    send(response, 200, reportPage(figures as Figures, content, key, days), 'text/html');
  }

  const guarded =
    (route: Route): Route =>
    async (request, response) => {
      try {
        if (!isAllowed(options.addressOf(request), performance.now() / 1000))
          throw new Refusal(429, 'too many requests have come from this address; wait a little');
        await route(request, response);
      } catch (error) {
        if (!request.complete) response.setHeader('Connection', 'close');
        if (error instanceof Refusal) sendJson(response, { error: error.message }, error.status);
        else if (error instanceof DatabaseDown)
          sendJson(response, { error: 'the database is out of reach; try again soon' }, 503);
        else throw error;
      }
    };
  const fixed =
    (body: string, type: string): Route =>
    async (request, response) => {
      if (!refuseMethod(request, response)) send(response, 200, body, type);
    };

  const offer: AnalyticsOffer = { collects: key !== undefined, hasAdapters: script !== undefined };
  const routes = new Map([['/api/analytics', fixed(JSON.stringify(offer), 'application/json')]]);
  if (script !== undefined)
    routes.set('/api/analytics/adapters.js', fixed(script, 'text/javascript'));
  if (key !== undefined)
    routes.set('/api/analytics/events', guarded(takeEvents)).set('/analytics', guarded(sendReport));
  return routes;
}
