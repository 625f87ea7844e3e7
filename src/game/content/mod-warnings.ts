// What a mod holds that loads without an error, but that the game would never play.
import {
  foldCase,
  foldPath,
  type Mount,
  type Problem,
  SOUND_EVENTS,
  type SoundBank,
  whyEmpty,
} from '../../kit/ta/index.ts';
import { DEFAULT_THEME } from '../track/index.ts';
import type { Content, ContentPart } from './content.ts';
import { ROLES, SCENE_KINDS } from './cutscenes.ts';

const BANK_FILE = /\.(?:tdf|fbi|wav|mp3)$/;
const MISPLACED_FILES = [
  {
    path: /^music\/(?:.+\/.+\.mp3|.+\.(?:wav|ogg|opus|flac|m4a|aac|wma))$/,
    message: 'only .mp3 files directly in music/ play; convert or move it',
  },
  { path: /^(?:all)?sound\.tdf$/, message: 'it is read only in gamedata/; move it there' },
];

function warning(layer: string, file: string, line: number | null, message: string): Problem {
  return { severity: 'warning', code: 'never-played', layer, file, line, message };
}

/**
 * Warns of files in the wrong place. `hasContent` says whether any of the mod's JSON is the game's.
 */
export function findMisplacedFiles(mod: Mount, hasContent: boolean): Problem[] {
  const files = mod.files.files();
  const misplaced = MISPLACED_FILES.flatMap(({ path, message }) =>
    files
      .filter((file) => path.test(foldPath(file.path)))
      .map((file) => warning(file.layer.name, file.path, null, message)),
  );
  const needsBank = !hasContent || files.some(({ path }) => BANK_FILE.test(foldCase(path)));
  const hasText = ['gamedata', mod.folders.units, mod.folders.weapons].some((folder) =>
    mod.files.list(folder),
  );
  const why =
    needsBank && !hasText && misplaced.length === 0 && whyEmpty({ ...mod, documents: [] });
  return why ? [warning(mod.files.layers[0].name, '.', null, why)] : misplaced;
}

/**
 * Warns of a track's unknown theme. The track still loads, so that one made for a later release can
 * be raced.
 */
export function findThemeWarnings(
  { path, data, lineOf }: ContentPart,
  layer: string,
  { themes }: Content,
): Problem[] {
  const [track] = data.tracks ?? [];
  if (!track || themes.some(({ id }) => id === track.theme)) return [];
  const message = `there is no theme "${track.theme}", so it is drawn as ${DEFAULT_THEME}; choose from ${themes.map(({ id }) => id).join(', ')}`;
  return [warning(layer, path, lineOf(['theme']) ?? null, message)];
}

function isSceneSound(name: string, { data }: SoundBank): boolean {
  const folded = foldCase(name);
  const parts = ['engine', ...SOUND_EVENTS];
  return (
    ROLES.some((role) => parts.some((part) => folded === `${role}.${part}`)) ||
    data.interfaceSounds.some((section) => `${foldCase(section.name)}_`.startsWith(`${folded}_`))
  );
}

/**
 * Warns of a cutscene that the game never asks for, and of sounds in it that the game cannot find.
 */
export function findCutsceneWarnings(
  { path, data, lineOf }: ContentPart,
  layer: string,
  { tracks }: Content,
  bank: SoundBank,
): Problem[] {
  const [scene] = data.cutscenes ?? [];
  if (!scene) return [];
  const warnings: Problem[] = [];
  const ids = SCENE_KINDS.flatMap((kind) => [kind, ...tracks.map(({ id }) => `${kind}-${id}`)]);
  if (!ids.includes(scene.id)) {
    const message = `no scene is called "${scene.id}"; use ${SCENE_KINDS.join(', ')}, or one of those with a track's id, as in intro-<track id>`;
    warnings.push(warning(layer, path, lineOf(['id']) ?? null, message));
  }
  for (const name of new Set([...scene.clips, ...scene.ambience].map(({ sound }) => sound))) {
    if (isSceneSound(name, bank)) continue;
    const message = `there is no sound "${name}"; name a section of gamedata/allsound.tdf, or a driver's line such as player.select`;
    warnings.push(warning(layer, path, null, message));
  }
  return warnings;
}
