// The host's pages, and /api/admin, which lists the same things for scripts.

import { html, raw } from 'hono/html';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';
import { foldName } from '../../base/text/index.ts';
import { readRoomCode } from '../../game/net/index.ts';
import { readCharts } from '../analytics/index.ts';
import { ACTION_TYPES, type ActionRow, type RunRow, sendApiError } from '../database/index.ts';
import {
  type App,
  createApp,
  limitRate,
  type RequestContext,
  readUpload,
  send,
  sendJson,
} from '../http/index.ts';
import { type Frame, faultPage, type Html, hostPage, PAGE_SCRIPT, signInPage } from './frame.ts';
import { isSameSecret } from './host-key.ts';
import type { AdminParts } from './parts.ts';
import { playersPage } from './players-page.ts';

const RATE = { burst: 300, perSecond: 5 };
const RUNS_LISTED = 30;
const FORM = {
  type: 'application/x-www-form-urlencoded',
  what: 'a form',
  bytes: 30_000,
  milliseconds: 20_000,
};

/** A folded name can be much longer than the name. PostgreSQL refuses a text with a zero in it. */
const text = z
  .string()
  .min(1)
  .max(2000)
  .regex(/^[^\0]*$/);
const actionSchema = z.object({
  type: z.enum(ACTION_TYPES),
  target: text,
  label: text.optional(),
  undo: z.literal('1').optional(),
});

const NORMAL_FORMS: Partial<Record<ActionRow['type'], (target: string) => string | undefined>> = {
  hideName: foldName,
  closeRoom: readRoomCode,
};

const bearerOf = (c: RequestContext): string | undefined =>
  /^Bearer +(.+)$/i.exec(c.req.header('Authorization') ?? '')?.[1];

async function sendPage(
  c: RequestContext,
  status: ContentfulStatusCode,
  page: Html,
): Promise<Response> {
  const response = send(c, status, String(await page), 'text/html');
  response.headers.set('Cache-Control', 'no-store');
  response.headers.set('X-Frame-Options', 'DENY');
  return response;
}

export function hostRoutes(parts: AdminParts): App {
  const { hostKey, reports, rooms, records, content, hasCharts, addressOf } = parts;
  const { moderation, runs, database } = records;
  const limitRequests = limitRate(RATE, addressOf);

  const isHost = async (c: RequestContext): Promise<boolean> =>
    (await hostKey.matches(bearerOf(c) ?? c.req.query('key'))) || hostKey.isSignedIn(c);

  async function showPage(
    c: RequestContext,
    current: Frame['current'],
    draw: (formToken: string) => Promise<Html>,
  ): Promise<Response> {
    if (!(await isHost(c))) return sendPage(c, 403, signInPage(false));
    const formToken = await hostKey.formToken();
    return sendPage(c, 200, hostPage({ current, hasCharts, formToken }, await draw(formToken)));
  }

  async function readRuns(c: RequestContext): Promise<RunRow[]> {
    const { run, before } = c.req.query();
    if (!run) return runs.listRecent(RUNS_LISTED, z.iso.datetime().safeParse(before).data);
    const found = await runs.find(/\b[0-9a-f]{20}\b/.exec(run.toLowerCase())?.[0] ?? '');
    return found ? [found] : [];
  }

  async function drawPlayers(c: RequestContext, formToken: string): Promise<Html> {
    // The last action may have gone to another process.
    await moderation.refresh();
    const listed = await readRuns(c);
    return playersPage({
      reports: await reports.listOpen(),
      rooms: await rooms.listAll(),
      runs: listed,
      wantedRun: c.req.query('run') ?? '',
      hasOlderRuns: listed.length === RUNS_LISTED,
      moderation,
      content,
      formToken,
    });
  }

  async function exists(type: ActionRow['type'], target: string): Promise<boolean> {
    if (type === 'removeRun') return (await runs.find(target)) !== undefined;
    if (type === 'closeRoom') return (await rooms.listAll()).some(({ code }) => code === target);
    // A player who has left may be barred too, so only the form of their id can be checked.
    return type !== 'barPlayer' || /^[0-9a-f]{32}$/.test(target);
  }

  async function act(fields: Readonly<Record<string, string>>): Promise<void> {
    const { data } = actionSchema.safeParse(fields);
    if (!data)
      throw new HTTPException(400, {
        message: `give a target, and a type: ${ACTION_TYPES.join(', ')}`,
      });
    const { type, label = data.target, undo } = data;
    const target = NORMAL_FORMS[type]?.(data.target) ?? data.target;
    if (undo) return moderation.undo({ type, target });
    if (!(await exists(type, target)))
      throw new HTTPException(404, { message: `${type} has no such target; it may have gone` });
    await moderation.act({ type, target, label });
  }

  async function takeForm(c: RequestContext): Promise<Response> {
    const fields = Object.fromEntries(new URLSearchParams((await readUpload(c, FORM)).toString()));
    if (fields.key !== undefined) {
      if (!(await hostKey.matches(fields.key.trim()))) return sendPage(c, 403, signInPage(true));
      await hostKey.signIn(c);
      return c.redirect('admin', 303);
    }
    const isOwnForm =
      (await hostKey.isSignedIn(c)) && isSameSecret(fields.token ?? '', await hostKey.formToken());
    if (!isOwnForm && !(await hostKey.matches(bearerOf(c))))
      return sendPage(c, 403, signInPage(false));
    await (fields.signOut ? hostKey.signOut(c) : act(fields));
    return isOwnForm ? c.redirect('admin', 303) : c.body(null, 204);
  }

  const app = createApp()
    .get('/admin', limitRequests, (c) => showPage(c, 'admin', (token) => drawPlayers(c, token)))
    .post('/admin', limitRequests, takeForm)
    .get('/admin/', (c) => c.redirect(`../admin${new URL(c.req.url).search}`, 308))
    .get('/admin.js', (c) => send(c, 200, PAGE_SCRIPT, 'text/javascript'))
    .use('/api/admin/*', limitRequests, async (c, next) => {
      if (!(await isHost(c)))
        throw new HTTPException(403, {
          message: "send the host's key, as Authorization: Bearer KEY",
        });
      await moderation.refresh();
      await next();
      c.header('Cache-Control', 'no-store');
    })
    .get('/api/admin/reports', async (c) => sendJson(c, await reports.listOpen()))
    .get('/api/admin/rooms', async (c) => sendJson(c, await rooms.listAll()))
    .get('/api/admin/runs', async (c) =>
      sendJson(
        c,
        (await readRuns(c)).map(({ id, track, name, player, seconds, date }) => ({
          id,
          track,
          name,
          player,
          seconds,
          date,
        })),
      ),
    )
    .get('/api/admin/actions', (c) => sendJson(c, moderation.actions))
    .onError(async (error, c) => {
      const response = sendApiError(error, c);
      if (!c.req.header('Accept')?.includes('text/html')) return response;
      const { error: message } = (await response.json()) as { error: string };
      return sendPage(c, response.status as ContentfulStatusCode, faultPage(message));
    });
  if (!hasCharts) return app;
  return app.get('/analytics', limitRequests, (c) =>
    showPage(
      c,
      'analytics',
      async () => html`${raw(await readCharts(database, content, c.req.query('days')))}`,
    ),
  );
}
