// The routes by which the editors read and change a mod. They are private to the studio's page.
import { basename } from 'node:path';
import { z } from 'zod';
import {
  type GameFiles,
  MOST_EDITED_BYTES,
  type ModelImportAnswer,
  type ModelImportRequest,
  modelChoicesSchema,
  type OpenMod,
  type PackNews,
} from '../../game/content/index.ts';
import {
  type BankInSetting,
  type FileSource,
  isArchiveName,
  type MountOptions,
  type Problem,
  packArchive,
  type SourceFile,
  soundPath,
  type WhirlkartGame,
} from '../../kit/ta/index.ts';
import { isSystemFile, openFolder } from '../../kit/ta/node/index.ts';
import { type Exchange, Refusal, send, sendJson } from '../../server/http/index.ts';
import { bodyOf } from './body.ts';
import type { EditedMod } from './edited-mod.ts';
import { accept, repair, showRepairs } from './findings.ts';
import type { Installer } from './installer.ts';
import { listMod } from './listing.ts';
import { dataOf } from './mod-folder.ts';
import type { Preview } from './preview.ts';
import {
  conversionSchema,
  convertSound,
  describeVoices,
  gameOf,
  linesSchema,
  planLines,
} from './voices.ts';

/** What the editors need of the game, which the command supplies. */
export interface Workshop {
  readonly folder: string;
  readonly gameFolder: string;
  /** By their paths in a mod. */
  readonly builtIn: readonly SourceFile[];
  readonly mountOptions: MountOptions;
  whirlkartVoices(mod: FileSource): WhirlkartGame;
  layer(mod: FileSource): GameFiles;
  builtInSound(stem: string): Uint8Array | undefined;
  packWarnings(packed: FileSource): Problem[];
  importModel(
    request: ModelImportRequest,
    scratch: string,
    mod: FileSource,
  ): Promise<ModelImportAnswer>;
}

export interface ModContext {
  readonly workshop: Workshop;
  readonly mod: EditedMod;
  readonly preview: Preview;
  readonly loaded: BankInSetting;
  /** A mod for Whirlkart has none. */
  readonly installer: Installer | undefined;
  /** Reads the mod from disk again, for the requests that follow too. */
  remount(): BankInSetting;
}

type ModRoute = (context: ModContext, exchange: Exchange) => void | Promise<void>;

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
const importSchema = modelChoicesSchema.extend({
  files: z
    .array(z.object({ path: modPath, data: z.string() }))
    .min(1)
    .max(200),
});

/** Each page makes up a name for itself as it opens. */
const pageOf = ({ request }: Exchange): string => String(request.headers['x-whirlkart-studio']);

function describeMod({ mod, workshop }: ModContext): OpenMod {
  const folder = mod.folder.location;
  return { id: mod.id, name: basename(folder), folder, builtIn: workshop.builtIn.map(dataOf) };
}

/** As server-sent events. Only the editor's stay open, since a browser has six connections to share. */
function holdSeat({ mod }: ModContext, { response, query }: Exchange): void {
  // Without chunks, the stream ends cleanly whenever the studio stops, and no browser logs a fault.
  response.removeHeader('Transfer-Encoding');
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' });
  const leave = mod.seat.ask(String(query.get('page')), query.has('take-over'), (news) => {
    response.write(`data: ${news}\n\n`);
    if (news === 'taken') response.end();
  });
  response.on('close', leave);
}

/** A route by which a page changes the mod. */
const command =
  <Body>(
    schema: z.ZodType<Body>,
    run: (mod: EditedMod, page: string, body: Body) => unknown,
  ): ModRoute =>
  async ({ mod }, exchange) =>
    sendJson(exchange.response, run(mod, pageOf(exchange), await bodyOf(exchange, schema)) ?? null);

function filesToPack({ mod }: ModContext): FileSource {
  const folder = openFolder(mod.folder.location);
  const files = folder.files.filter(({ path }) => !isArchiveName(path) && !isSystemFile(path));
  return { ...folder, files };
}

function pack(context: ModContext): Uint8Array {
  context.mod.checkSaved();
  const { files } = filesToPack(context);
  if (files.length === 0) throw new Refusal(409, 'the mod is empty; make something first');
  return packArchive(files);
}

function describePack(context: ModContext): PackNews {
  const { workshop, preview, installer, loaded } = context;
  const isOnlyForTa = loaded.loadBase !== undefined || installer?.setting.mod === null;
  return {
    inWhirlkart: isOnlyForTa ? null : preview.layered(true).files.problems,
    inTa: installer ? workshop.packWarnings(filesToPack(context)) : null,
  };
}

/** A name that ends in a slash takes the rest of the address as its subject. */
export const MOD_ROUTES: Readonly<Record<string, ModRoute>> = {
  'GET /api/mod/open': (context, { response }) => sendJson(response, describeMod(context)),
  'GET /api/mod': (context, { response }) => sendJson(response, listMod(context)),
  'GET /api/mod/seat': holdSeat,
  'GET /api/mod/file/': ({ mod }, { response, subject, query }) =>
    sendJson(response, mod.read(subject, query.get('known'))),
  'GET /api/mod/sound/'(context, { response, subject }): void {
    const { workshop, loaded } = context;
    const path = soundPath(subject);
    const file = loaded.files.find(path) ?? gameOf(context)?.files.find(path);
    const bytes = file?.read() ?? workshop.builtInSound(subject);
    if (!bytes) throw new Refusal(404, `there is no ${path}`);
    send(response, 200, bytes, 'audio/wav');
  },
  'GET /api/mod/pack-news': (context, { response }) => sendJson(response, describePack(context)),
  'GET /api/mod/voices': (context, { response }) => sendJson(response, describeVoices(context)),
  'POST /api/mod/plan-lines': async (context, exchange) =>
    sendJson(exchange.response, await planLines(context, await bodyOf(exchange, linesSchema))),
  'POST /api/mod/convert': async (_, exchange) =>
    sendJson(exchange.response, await convertSound(await bodyOf(exchange, conversionSchema))),
  'POST /api/mod/change': command(changeSchema, (mod, page, change) => mod.change(page, change)),
  'POST /api/mod/save': command(paths, (mod, page, overwritten) => mod.save(page, overwritten)),
  'POST /api/mod/discard': command(paths, (mod, page, dropped) => mod.discard(page, dropped)),
  'POST /api/mod/restore': command(backupId, (mod, page, id) => mod.restore(page, id)),
  'POST /api/mod/remove-backup': command(backupId, (mod, page, id) => mod.removeBackup(page, id)),
  'POST /api/mod/plan-repairs': async (context, { response }) =>
    sendJson(response, await showRepairs(context)),
  async 'POST /api/mod/repair'(context, exchange): Promise<void> {
    await repair(context, pageOf(exchange), await bodyOf(exchange, z.string().max(100)));
    sendJson(exchange.response, null);
  },
  async 'POST /api/mod/accept'(context, exchange): Promise<void> {
    accept(context, pageOf(exchange), (await bodyOf(exchange, codesSchema)) ?? undefined);
    sendJson(exchange.response, null);
  },
  async 'POST /api/mod/import'({ mod, workshop }, exchange): Promise<void> {
    const request = await bodyOf(exchange, importSchema);
    const answer = await mod.drafts.withScratch((scratch) =>
      workshop.importModel(request, scratch, mod.withDrafts()),
    );
    sendJson(exchange.response, answer);
  },
  'POST /api/mod/pack': (context, { response }) =>
    send(response, 200, pack(context), 'application/octet-stream'),
};
