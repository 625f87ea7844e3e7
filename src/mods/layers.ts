import { attempt, foldCase, type Mount, type MountedFile, type Problem } from '../ta/index.ts';
import { decodeText, InputError, inFile } from '../text/index.ts';
import { buildTrack, TRACK_LIMITS, type Track } from '../track/index.ts';
import {
  type Content,
  type ContentFile,
  type ContentPart,
  checkCups,
  layerContent,
  parseContent,
} from './content.ts';
import { findModels, type HostedModel, isController } from './models.ts';
import { findSceneSlips, findStrays } from './slips.ts';
import { type GameSounds, layerSounds } from './sounds.ts';

/** One JSON file, or a mounted folder or archive. */
export type Mod = ContentFile | Mount;

export interface GameFiles {
  readonly content: Content;
  readonly sounds: GameSounds;
  /** The tracks that mods add, as they are built. */
  readonly modTracks: readonly Track[];
  /** The mods' own, by id. */
  readonly models: ReadonlyMap<string, HostedModel>;
  /** What is wrong in mods' folders and archives. The rest of them has loaded. */
  readonly problems: readonly Problem[];
}

/** A folder may hold other programs' JSON too. Ours says what it is. */
function readIfOurs(file: MountedFile): ContentPart | undefined {
  if (file.size > TRACK_LIMITS.bytes) {
    throw new InputError(
      `the file is over the limit of ${TRACK_LIMITS.bytes / 1e6} MB; make it smaller`,
    );
  }
  const bytes = file.read();
  const text = decodeText(bytes);
  // A template is for `anim generate`, and is no part of the game.
  return /whirlkart-\w/i.test(text) && !/"whirlkart-template"/.test(text)
    ? parseContent({ path: file.path, bytes })
    : undefined;
}

/**
 * Lays mods over the built-in content, later ones on top. A file that is named by itself must be
 * sound, but one in a folder or an archive is only left out if it is not.
 */
export function layerMods(
  builtIn: { files: readonly ContentFile[]; bank: Mount },
  mods: readonly Mod[],
): GameFiles {
  const problems: Problem[] = [];
  const modTracks: Track[] = [];
  const parts = builtIn.files.map(parseContent);
  const builtInCount = parts.length;
  const layerOf = new Map<ContentPart, string>();
  const tolerantly = <Result>(
    file: string,
    layer: string,
    read: () => Result,
  ): Result | undefined => attempt(problems, { code: 'unreadable-file', file, layer }, read);
  const add = (part: ContentPart): void => {
    // A track that cannot be built is refused now, by the name of its file.
    modTracks.push(
      ...inFile(part.path, () => (part.data.tracks ?? []).map((track) => buildTrack(track))),
    );
    parts.push(part);
  };

  for (const mod of mods) {
    if ('bytes' in mod) {
      add(parseContent(mod));
      continue;
    }
    const countBefore = parts.length + problems.length;
    for (const file of mod.files.files().filter(({ path }) => foldCase(path).endsWith('.json'))) {
      if (isController(file)) continue;
      tolerantly(file.path, file.layer.name, () => {
        const part = readIfOurs(file);
        if (!part) return;
        add(part);
        layerOf.set(part, file.layer.name);
      });
    }
    problems.push(...findStrays(mod, parts.length + problems.length > countBefore));
  }
  const whole = parts.filter((part) => {
    const layer = layerOf.get(part);
    return (
      layer === undefined || tolerantly(part.path, layer, () => checkCups(part, parts) ?? true)
    );
  });

  const mounts = mods.filter((mod) => 'files' in mod);
  const sounds = layerSounds(builtIn.bank, mounts, problems);
  const content = layerContent(whole);
  for (const part of whole.slice(builtInCount)) {
    problems.push(...findSceneSlips(part, layerOf.get(part) ?? part.path, content, sounds.bank));
  }
  const models = new Map(mounts.flatMap((mod) => findModels(mod, problems)));
  return { content, sounds, modTracks, models, problems };
}
