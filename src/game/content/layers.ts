import { decodeText, InputError, inFile } from '../../base/text/index.ts';
import {
  attempt,
  foldCase,
  type Mount,
  type MountedFile,
  type Problem,
  type SourceFile,
} from '../../kit/ta/index.ts';
import { buildTrack, TRACK_LIMITS, type Track, type TrackDefinition } from '../track/index.ts';
import {
  type Content,
  type ContentFile,
  type ContentPart,
  checkCups,
  ENTRY_KINDS,
  layerContent,
  parseContent,
} from './content.ts';
import { MeshStore } from './meshes.ts';
import { findCutsceneWarnings, findMisplacedFiles, findThemeWarnings } from './mod-warnings.ts';
import { findModels, type HostedModel, isController } from './models.ts';
import { resolveDuplicateIds } from './same-id.ts';
import { type GameSounds, layerSounds } from './sounds.ts';
import { findThemeFaults } from './themes.ts';

/** One JSON file with the meshes that lie beside it, or a mounted folder or archive. */
export type Mod = (ContentFile & { readonly meshFiles?: readonly SourceFile[] }) | Mount;

export interface GameFiles {
  readonly content: Content;
  readonly sounds: GameSounds;
  /** The tracks that mods add, as they are built. */
  readonly modTracks: readonly Track[];
  /** The levels and props that mods hold, by hash. */
  readonly meshes: MeshStore;
  /** The models that mods add, by id. */
  readonly models: ReadonlyMap<string, HostedModel>;
  /** What is wrong in mods' folders and archives. The rest of them has loaded. */
  readonly problems: readonly Problem[];
}

/**
 * Parses a JSON file if it names a Whirlkart format. A folder may hold other programs' JSON too.
 */
function readIfOurs(file: MountedFile): ContentPart | undefined {
  if (file.size > TRACK_LIMITS.bytes) {
    throw new InputError(
      `the file is over the limit of ${TRACK_LIMITS.bytes / 1e6} MB; make it smaller`,
    );
  }
  const bytes = file.read();
  const text = decodeText(bytes);
  // An empty file may be one of ours whose save failed. If it were ignored, an old copy with the
  // same id would load in its place unnoticed.
  if (text.trim() === '') throw new InputError('the file is empty; restore it or delete it');
  // A template is for `anim generate`, and is no part of the game.
  return /whirlkart-\w/i.test(text) && !/"whirlkart-template"/.test(text)
    ? parseContent({ path: file.path, bytes })
    : undefined;
}

/** A part of a mod. It has no `file` if the mod is a single JSON file. */
interface ModPart {
  readonly part: ContentPart;
  readonly file?: MountedFile;
}

/**
 * Removes repeated ids from one mod's parts, so that each id of each kind is left only in the file
 * that wins it.
 */
function withoutRepeats(parts: readonly ModPart[], problems: Problem[]): ModPart[] {
  const lists = Object.keys(ENTRY_KINDS) as (keyof Content)[];
  const entriesOf = ({ data }: ContentPart, list: keyof Content): readonly { id: string }[] =>
    data[list] ?? [];
  const entries = parts.flatMap(({ part, file }) =>
    lists.flatMap((list) =>
      entriesOf(part, list).flatMap((entry) =>
        file ? [{ file, kind: ENTRY_KINDS[list], id: entry.id, entry }] : [],
      ),
    ),
  );
  const winners = new Set(resolveDuplicateIds(entries, problems).map(({ entry }) => entry));
  return parts.map(({ part, file }) => {
    if (!file) return { part };
    const kept = lists.map((list) => [
      list,
      entriesOf(part, list).filter((entry) => winners.has(entry)),
    ]);
    return { part: { ...part, data: Object.fromEntries(kept) }, file };
  });
}

/** Otherwise the fault would be found in the built-in cup, which the mod's maker cannot change. */
function checkArenaId({ id, kind }: TrackDefinition, builtIn: readonly ContentPart[]): void {
  const cup = builtIn.flatMap(({ data }) => data.cups ?? []).find((it) => it.tracks.includes(id));
  if (kind !== 'arena' || !cup) return;
  throw new InputError(`an arena cannot replace "${id}", which is in ${cup.name}; change its id`);
}

/**
 * Lays mods over the built-in content, later ones on top. A fault in a mod that is a single file
 * throws an error. A faulty file in a folder or an archive is left out and reported.
 */
export function layerMods(
  builtIn: { files: readonly ContentFile[]; bank: Mount },
  mods: readonly Mod[],
): GameFiles {
  const problems: Problem[] = [];
  const builtInParts = builtIn.files.map(parseContent);
  const built = new Map<TrackDefinition, Track>();
  const meshes = new MeshStore(
    mods.flatMap((mod) =>
      'bytes' in mod ? (mod.meshFiles ?? []) : mod.files.layers.flatMap(({ files }) => files),
    ),
  );
  const tolerantly = <Result>(file: MountedFile, read: () => Result): Result | undefined =>
    attempt(problems, { code: 'unreadable-file', file: file.path, layer: file.layer.name }, read);
  // A track that cannot be built is refused now, by the name of its file.
  const withTracksBuilt = (part: ContentPart): ContentPart => {
    for (const definition of part.data.tracks ?? []) {
      inFile(part.path, () => checkArenaId(definition, builtInParts));
      const track = inFile(part.path, () => buildTrack(definition, meshes));
      built.set(definition, track);
    }
    return part;
  };
  const readMod = (mod: Mod): ModPart[] => {
    if ('bytes' in mod) return [{ part: withTracksBuilt(parseContent(mod)) }];
    const problemsBefore = problems.length;
    const parts = mod.files
      .everySpelling()
      .filter((file) => foldCase(file.path).endsWith('.json') && !isController(file))
      .flatMap((file) => {
        const part = tolerantly(file, () => {
          const ours = readIfOurs(file);
          return ours && withTracksBuilt(ours);
        });
        return part ? [{ part, file }] : [];
      });
    problems.push(...findMisplacedFiles(mod, parts.length > 0 || problems.length > problemsBefore));
    return parts;
  };

  const partsByMod = mods.map(readMod);
  const everyPart = [...builtInParts, ...partsByMod.flat().map(({ part }) => part)];
  const hasItsTracks = ({ part, file }: ModPart): boolean | undefined =>
    !file || tolerantly(file, () => checkCups(part, everyPart) ?? true);
  const modParts = partsByMod.flatMap((parts) =>
    withoutRepeats(parts.filter(hasItsTracks), problems),
  );

  const mounts = mods.filter((mod) => 'files' in mod);
  const sounds = layerSounds(builtIn.bank, mounts, problems);
  const parts = [...builtInParts, ...modParts.map(({ part }) => part)];
  const content = layerContent(parts);
  const themeFaults = findThemeFaults(parts);
  for (const { part, file } of modParts) {
    const refuseTheme = (): void => {
      if (themeFaults.has(part)) throw themeFaults.get(part);
    };
    if (file) tolerantly(file, refuseTheme);
    else refuseTheme();
    const layer = file?.layer.name ?? part.path;
    problems.push(...findCutsceneWarnings(part, layer, content, sounds.bank));
    problems.push(...findThemeWarnings(part, layer, content));
  }
  const modTracks = content.tracks.flatMap((definition) => built.get(definition) ?? []);
  const models = new Map(mounts.flatMap((mod) => findModels(mod, problems)));
  return { content, sounds, modTracks, meshes, models, problems };
}
