// The routes by which the editors read and change a mod. They are private to the studio's page.
import { basename } from 'node:path';
import { z } from 'zod';
import {
  type FileData,
  type GameFiles,
  type ModelImportAnswer,
  type ModelImportRequest,
  type OpenMod,
  SOUND_TABLE,
} from '../../mods/index.ts';
import {
  type FileSource,
  isArchiveName,
  type LoadedBank,
  packArchive,
  type SourceFile,
  soundPath,
} from '../../ta/index.ts';
import { isLitter, openFolder } from '../../ta/node/index.ts';
import { InputError, idSchema, validate } from '../../text/index.ts';
import { TRACK_LIMITS } from '../../track/index.ts';
import { type Exchange, Refusal, sendJson } from '../exchange.ts';
import { send } from '../http.ts';
import { readUpload } from '../upload.ts';
import { draftSchema, type ModFolder, toBase64 } from './mod-folder.ts';
import type { Preview } from './preview.ts';

const BODY = {
  type: 'application/json',
  what: 'a change',
  bytes: 300_000_000,
  milliseconds: 60_000,
};

/** What the editors need of the game, which the command supplies. */
export interface Workshop {
  readonly folder: string;
  readonly gameFolder: string;
  /** By their paths in a mod. */
  readonly builtIn: readonly SourceFile[];
  layer(mod: FileSource): GameFiles;
  builtInSound(stem: string): Uint8Array | undefined;
  importModel(
    request: ModelImportRequest,
    scratch: string,
    mod: FileSource,
  ): Promise<ModelImportAnswer>;
}

export interface ModContext {
  readonly workshop: Workshop;
  readonly mod: ModFolder;
  readonly preview: Preview;
  readonly loaded: LoadedBank;
}

type ModRoute = (context: ModContext, exchange: Exchange) => void | Promise<void>;

const paths = z.array(z.string().max(1000)).max(10_000);
const choices = z.record(z.string(), z.string().nullable()).optional();
const changeSchema = z.object({ keep: z.array(draftSchema).max(10_000), drop: paths });
const importSchema = z.object({
  files: z
    .array(z.object({ path: z.string().max(1000), data: z.string() }))
    .min(1)
    .max(200),
  as: z.enum(['kart', 'driver']).optional(),
  id: idSchema.optional(),
  facing: z.enum(['+x', '-x', '+y', '-y', '+z', '-z']).optional(),
  scale: z.number().min(1e-6).max(1e6).optional(),
  seat: z.tuple([z.number(), z.number(), z.number()]).optional(),
  clips: choices,
  bones: choices,
});

async function bodyOf<Body>({ request }: Exchange, schema: z.ZodType<Body>): Promise<Body> {
  const text = Buffer.from(await readUpload(request, BODY)).toString();
  try {
    return validate(schema, JSON.parse(text));
  } catch (error) {
    throw new Refusal(400, (error as Error).message);
  }
}

const dataOf = (file: SourceFile): FileData => ({ path: file.path, data: toBase64(file.read()) });

/** A file that cannot be read, or that lies outside the folder, is not offered for editing. */
function ifReadable<Result>(read: () => Result | undefined): Result[] {
  try {
    return [read() ?? []].flat() as Result[];
  } catch (error) {
    if (error instanceof InputError || error instanceof Refusal) return [];
    throw error;
  }
}

function describeMod({ mod, workshop, loaded }: ModContext): OpenMod {
  const { files } = openFolder(mod.folder);
  const texts = files.filter(
    ({ path, size }) =>
      SOUND_TABLE.test(path) || (/\.json$/i.test(path) && size <= TRACK_LIMITS.bytes),
  );
  return {
    name: basename(mod.folder),
    paths: files.map(({ path }) => path),
    files: texts.flatMap(({ path }) => ifReadable(() => mod.read(path))),
    drafts: mod.drafts(),
    builtIn: workshop.builtIn.map(dataOf),
    archived: loaded.files
      .files()
      .filter(({ path, layer }) => SOUND_TABLE.test(path) && layer.name !== workshop.folder)
      .flatMap((file) => ifReadable(() => dataOf(file))),
  };
}

function pack({ mod }: ModContext): Uint8Array {
  if (mod.drafts().length > 0) throw new Refusal(409, 'save your changes first');
  const files = openFolder(mod.folder).files.filter(
    ({ path }) => !isArchiveName(path) && !isLitter(path),
  );
  if (files.length === 0) throw new Refusal(409, 'the mod is empty; make something first');
  return packArchive(files);
}

/** A name that ends in a slash takes the rest of the address as its subject. */
export const MOD_ROUTES: Readonly<Record<string, ModRoute>> = {
  'GET /api/mod': (context, { response }) => sendJson(response, describeMod(context)),
  'GET /api/mod/file/': ({ mod }, { response, subject }) =>
    sendJson(response, mod.read(subject) ?? null),
  'GET /api/mod/sound/'({ workshop, loaded }, { response, subject }): void {
    const bytes = loaded.files.find(soundPath(subject))?.read() ?? workshop.builtInSound(subject);
    if (!bytes) throw new Refusal(404, `there is no ${soundPath(subject)}`);
    send(response, 200, bytes, 'audio/wav');
  },
  'GET /api/mod/problems': ({ preview }, { response }) =>
    sendJson(response, preview.layered(true).files.problems),
  async 'POST /api/mod/drafts'({ mod }, exchange): Promise<void> {
    const { keep, drop } = await bodyOf(exchange, changeSchema);
    for (const draft of keep) mod.keep(draft);
    for (const path of drop) mod.drop(path);
    sendJson(exchange.response, null);
  },
  async 'POST /api/mod/save'({ mod }, exchange): Promise<void> {
    sendJson(exchange.response, mod.save(await bodyOf(exchange, paths)));
  },
  async 'POST /api/mod/import'({ mod, workshop }, exchange): Promise<void> {
    const request = await bodyOf(exchange, importSchema);
    const answer = await mod.withScratch((scratch) =>
      workshop.importModel(request, scratch, mod.withDrafts()),
    );
    sendJson(exchange.response, answer);
  },
  'POST /api/mod/pack': (context, { response }) =>
    send(response, 200, pack(context), 'application/octet-stream'),
};
