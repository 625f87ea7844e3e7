// Converts what is dropped on the studio's page, and plans new lines, with the code of `sounds add`.
import { z } from 'zod';
import { InputError } from '../../base/text/index.ts';
import { MOST_EDITED_BYTES, type ModVoices, type PlannedFiles } from '../../game/content/index.ts';
import {
  convertRecording,
  encodeTdf,
  findEvent,
  findSpeaker,
  foldCase,
  guessPartialTables,
  guessTarget,
  hasOwnCategories,
  type LoadedBank,
  openVoices,
  planAddition,
  readTake,
  type Take,
  unitsOf,
  type Voices,
} from '../../kit/ta/index.ts';
import { ifReadable } from './edited-mod.ts';
import type { ModContext } from './mod-context.ts';
import { toBase64 } from './mod-folder.ts';

const shortText = z.string().max(1000);
const fileSchema = z.object({ path: shortText, data: z.string() });

export const conversionSchema = z.object({ file: fileSchema, quality: z.enum(['usual', 'full']) });

export const linesSchema = z.object({
  speaker: z.union([z.object({ unit: shortText }), z.object({ category: shortText })]),
  event: shortText,
  files: z.array(fileSchema).max(200),
  trim: z.boolean(),
  level: z.boolean(),
  ownCategory: z.boolean(),
});

function toPlannedFiles(
  files: readonly { readonly path: string; readonly bytes: Uint8Array }[],
  notes: readonly string[],
): PlannedFiles {
  const large = files.find(({ bytes }) => bytes.length > MOST_EDITED_BYTES);
  if (!large)
    return { files: files.map(({ path, bytes }) => ({ path, data: toBase64(bytes) })), notes };
  throw new InputError(
    `${large.path} would take over ${MOST_EDITED_BYTES / 1e6} MB as a WAV; shorten it`,
  );
}

export async function convertSound({
  file,
  quality,
}: z.infer<typeof conversionSchema>): Promise<PlannedFiles> {
  const { wav, note } = await convertRecording(
    file.path,
    Buffer.from(file.data, 'base64'),
    quality,
  );
  return toPlannedFiles([{ path: file.path, bytes: wav }], note ? [note] : []);
}

const contextGames = new WeakMap<LoadedBank, LoadedBank | undefined>();

/** The base game, or else the current context beneath a mod that is not whole. It is read once for each mount. */
export function gameOf({ loaded, installer }: ModContext): LoadedBank | undefined {
  if (loaded.loadBase) return loaded.loadBase();
  if (!installer?.setting.mod || !installer.setting.game) return undefined;
  if (!contextGames.has(loaded)) {
    const [game] =
      hasOwnCategories(loaded.bank) && guessPartialTables(loaded).length === 0
        ? []
        : ifReadable(() => installer.loadGame());
    contextGames.set(loaded, game);
  }
  return contextGames.get(loaded);
}

/** The mod, with its unsaved changes, as one for TA. A mod for Whirlkart has no such view. */
function voicesForTa(context: ModContext): Voices | undefined {
  const { mod, support, loaded } = context;
  const base = gameOf(context);
  if (!base && guessTarget(loaded) !== 'ta') return undefined;
  const game = base && ({ target: 'ta', loaded: base } as const);
  const voices = openVoices(mod.withDrafts(), game, support.mountOptions);
  return base || hasOwnCategories(voices.bank) ? voices : undefined;
}

export function describeVoices(context: ModContext): ModVoices {
  const voices = voicesForTa(context);
  if (!voices) return { units: [], gameTables: [] };
  const { bank, own, gameTable } = voices;
  const tables = gameTable ? [gameTable.table, ...gameTable.versions] : [];
  return {
    units: unitsOf(bank).map((unit) => {
      const { category, by } = bank.categoryOf(unit);
      return {
        name: unit.name,
        title: unit.title,
        category: category?.name ?? null,
        fallsBack: by === 'absent' || by === 'unknown-name',
        isOwn: own.bank.unit(unit.name) !== undefined,
      };
    }),
    gameTables: tables.map((table) => ({ path: table.file, data: toBase64(encodeTdf(table)) })),
  };
}

/** The page lists Whirlkart's own voices beside the game's. */
function voicesFor(context: ModContext, speaker: z.infer<typeof linesSchema>['speaker']): Voices {
  const { mod, support } = context;
  const forTa = voicesForTa(context);
  if (forTa && 'unit' in speaker) return forTa;
  const source = mod.withDrafts();
  const ours = support.whirlkartVoices(source);
  const name = 'category' in speaker ? speaker.category : '';
  const isDriver =
    ours.drivers.includes(foldCase(name)) && !forTa?.game?.loaded.bank.category(name);
  return forTa?.bank.category(name) && !isDriver
    ? forTa
    : openVoices(source, ours, support.mountOptions);
}

export async function planLines(
  context: ModContext,
  request: z.infer<typeof linesSchema>,
): Promise<PlannedFiles> {
  const takes: Take[] = [];
  for (const { path, data } of request.files)
    takes.push(await readTake(path, Buffer.from(data, 'base64')));
  const voices = voicesFor(context, request.speaker);
  const speaker =
    'unit' in request.speaker ? findSpeaker(voices, request.speaker.unit) : request.speaker;
  const plan = planAddition(voices, {
    ...request,
    speaker,
    event: findEvent(request.event),
    takes,
  });
  const repeats = plan.lines
    .filter(({ made }) => !made)
    .map(({ recording, key }) => `${recording} is there already, as ${key}`);
  return toPlannedFiles(plan.files, [...plan.notes, ...repeats]);
}
