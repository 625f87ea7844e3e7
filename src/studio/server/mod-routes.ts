// The routes by which the editors read and change a mod. They are private to the studio's page.

import { basename } from 'node:path';
import type { Handler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { stream } from 'hono/streaming';
import { z } from 'zod';
import {
  MOST_EDITED_BYTES,
  modelChoicesSchema,
  type OpenMod,
  type PackWarnings,
} from '../../game/content/index.ts';
import { type FileSource, isArchiveName, packArchive, soundPath } from '../../kit/ta/index.ts';
import { isSystemFile, openFolder } from '../../kit/ta/node/index.ts';
import {
  type App,
  createApp,
  type NodeEnv,
  type RequestContext,
  send,
  sendJson,
} from '../../server/http/index.ts';
import { bodyOf } from './body.ts';
import type { EditedMod } from './edited-mod.ts';
import { accept, repair, showRepairs } from './findings.ts';
import { listMod } from './listing.ts';
import type { ModContext } from './mod-context.ts';
import { dataOf } from './mod-folder.ts';
import {
  conversionSchema,
  convertSound,
  describeVoices,
  gameOf,
  linesSchema,
  planLines,
} from './voices.ts';

const modPath = z.string().max(1000);
const paths = z.array(modPath).max(10_000);
const backupId = z.string().max(100);
const codesSchema = z.array(z.string().max(100)).max(100).nullable();
const changeSchema = z.object({
  path: modPath,
  data: z
    .string()
    .max(Math.ceil(MOST_EDITED_BYTES / 3) * 4, 'a file may take 64 MB at most')
    .nullable(),
  madeFrom: z.array(z.string().max(100).nullable()).min(1).max(1000),
  madeAtMilliseconds: z.int().min(0).max(Date.UTC(9999)),
  isLeftover: z.boolean().default(false),
});
const droppedFiles = z
  .array(z.object({ path: modPath, data: z.string() }))
  .min(1)
  .max(500);
const importSchema = modelChoicesSchema.extend({ files: droppedFiles });

/** Each page makes up a name for itself as it opens. */
const pageOf = (c: RequestContext): string => String(c.req.header('X-Whirlkart-Studio'));

function describeMod({ mod, support }: ModContext): OpenMod {
  const folder = mod.folder.location;
  return { id: mod.id, name: basename(folder), folder, builtIn: support.builtIn.map(dataOf) };
}

/**
 * Tells a page, in server-sent events, whether it has the edit lock. Only the stream of the page that
 * has it stays open, since a browser's tabs share six connections to one server.
 */
function holdEditLock(mod: EditedMod, c: RequestContext): Response {
  // Hono's `streamSSE` sends chunks. Without them, the stream ends cleanly whenever the studio stops,
  // and no browser logs a fault.
  c.env.outgoing.removeHeader('Transfer-Encoding');
  c.header('Content-Type', 'text/event-stream');
  c.header('Cache-Control', 'no-store');
  const [page, takesOver] = [String(c.req.query('page')), c.req.query('take-over') !== undefined];
  return stream(
    c,
    (events) =>
      new Promise((end) => {
        const release = mod.editLock.request(page, takesOver, async (news) => {
          await events.write(`data: ${news}\n\n`);
          if (news === 'taken') end();
        });
        c.env.outgoing.on('close', release);
      }),
  );
}

function readSound(context: ModContext, stem: string): Uint8Array {
  const path = soundPath(stem);
  const file = context.loaded.files.find(path) ?? gameOf(context)?.files.find(path);
  const bytes = file?.read() ?? context.support.builtInSound(stem);
  if (bytes) return bytes;
  throw new HTTPException(404, { message: `there is no ${path}` });
}

function filesToPack({ mod }: ModContext): FileSource {
  const folder = openFolder(mod.folder.location);
  const files = folder.files.filter(({ path }) => !isArchiveName(path) && !isSystemFile(path));
  return { ...folder, files };
}

function pack(context: ModContext): Uint8Array {
  context.mod.checkSaved();
  const { files } = filesToPack(context);
  if (files.length === 0)
    throw new HTTPException(409, { message: 'the mod is empty; make something first' });
  return packArchive(files);
}

function describePack(context: ModContext): PackWarnings {
  const { support, preview, installer, loaded } = context;
  const isOnlyForTa = loaded.loadBase !== undefined || installer?.setting.mod === null;
  return {
    inWhirlkart: isOnlyForTa ? null : preview.layered(true).files.problems,
    inTa: installer ? support.packWarnings(filesToPack(context)) : null,
  };
}

/** `current` is called for each request, because a reload replaces the mount. */
export function modRoutes(current: () => ModContext): App {
  const { mod, support } = current();
  /** Makes a handler that checks the JSON body, runs the command, and replies with its result. */
  const command =
    <Body>(schema: z.ZodType<Body>, run: (body: Body, page: string) => unknown): Handler<NodeEnv> =>
    async (c) =>
      sendJson(c, (await run(await bodyOf(c, schema), pageOf(c))) ?? null);

  return (
    createApp()
      .basePath('/api/mod')
      .get('/', (c) => sendJson(c, listMod(current())))
      .get('/open', (c) => sendJson(c, describeMod(current())))
      // Hono runs GET handlers for HEAD too, but a HEAD request must not take the lock.
      .get('/seat', async (c, next) => (c.req.method === 'GET' ? holdEditLock(mod, c) : next()))
      .get('/file/:path{.*}?', (c) =>
        sendJson(c, mod.read(c.req.param('path') ?? '', c.req.query('known') ?? null)),
      )
      .get('/sound/:stem{.*}?', (c) =>
        send(c, 200, readSound(current(), c.req.param('stem') ?? ''), 'audio/wav'),
      )
      .get('/pack-news', (c) => sendJson(c, describePack(current())))
      .get('/voices', (c) => sendJson(c, describeVoices(current())))
      .post(
        '/plan-lines',
        command(linesSchema, (lines) => planLines(current(), lines)),
      )
      .post('/convert', command(conversionSchema, convertSound))
      .post(
        '/change',
        command(changeSchema, (change, page) => mod.change(page, change)),
      )
      .post(
        '/save',
        command(paths, (overwritten, page) => mod.save(page, overwritten)),
      )
      .post(
        '/discard',
        command(paths, (dropped, page) => mod.discard(page, dropped)),
      )
      .post(
        '/restore',
        command(backupId, (id, page) => mod.restore(page, id)),
      )
      .post(
        '/remove-backup',
        command(backupId, (id, page) => mod.removeBackup(page, id)),
      )
      .post('/plan-repairs', async (c) => sendJson(c, await showRepairs(current())))
      .post(
        '/repair',
        command(z.string().max(100), (tag, page) => repair(current(), page, tag)),
      )
      .post(
        '/accept',
        command(codesSchema, (codes, page) => accept(current(), page, codes ?? undefined)),
      )
      .post(
        '/import',
        command(importSchema, (request) =>
          mod.drafts.withScratch((scratch) =>
            support.importModel(request, scratch, mod.withDrafts()),
          ),
        ),
      )
      .post(
        '/bake',
        command(droppedFiles, async (files) => {
          const { bytes, ...answer } = await mod.drafts.withScratch((scratch) =>
            support.bakeModel(files, scratch),
          );
          mod.addMesh(answer.hash, bytes);
          return answer;
        }),
      )
      .post('/pack', (c) => send(c, 200, pack(current()), 'application/octet-stream'))
  );
}
