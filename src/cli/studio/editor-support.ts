import { cpSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { SOUND_STEMS, synthesise } from '../../assets/synth/index.ts';
import { onFile } from '../../base/files/index.ts';
import type { GameFiles } from '../../game/content/index.ts';
import {
  encodeWav,
  type FileSource,
  mount,
  type Sound,
  type WhirlkartGame,
} from '../../kit/ta/index.ts';
import { openFolder } from '../../kit/ta/node/index.ts';
import type { EditorSupport } from '../../studio/server/index.ts';
import { type MountFlags, mountOptionsOf } from '../bank/open.ts';
import { builtInBank, builtInModels, layerOverBuiltIn, PACKAGE_FOLDER } from '../content.ts';
import { findWarnings } from '../hpi/pack-warnings.ts';
import { print } from '../output.ts';

const CONTENT = join(PACKAGE_FOLDER, 'content');

/**
 * Creates a starter mod at a new or empty path. A path with an extension, or in a folder that does
 * not exist, is more likely a typing mistake, and is left alone.
 */
export function startModIfNew(path: string, isForTa: boolean): void {
  const isNew = existsSync(path)
    ? statSync(path).isDirectory() &&
      onFile(path, () => readdirSync(path)).every((name) => name === '.git')
    : extname(path) === '' && existsSync(dirname(resolve(path)));
  if (!isNew) return;
  if (isForTa) {
    // The starter's track and scene are of no use to TA.
    onFile(path, () => mkdirSync(path, { recursive: true }));
    return;
  }
  onFile(path, () => {
    cpSync(join(CONTENT, 'starter'), path, { recursive: true });
    cpSync(join(PACKAGE_FOLDER, 'dist', 'schemas'), join(path, '.schemas'), { recursive: true });
  });
  print(`Started a mod in ${path}, with a track, an effect and a cutscene to change.`);
}

/** Whirlkart's own bank, with its drivers and the mod's. */
export function whirlkartVoices(mod: FileSource): WhirlkartGame {
  const { drivers } = layerOverBuiltIn([mount([mod])]).content;
  return { target: 'whirlkart', loaded: builtInBank(), drivers: drivers.map(({ id }) => id) };
}

/**
 * Gives the studio what its editors need. An archive gets nothing, since it can be browsed but not
 * edited.
 */
export function editorSupportFor(folder: string, flags: MountFlags): EditorSupport | undefined {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  let models: ReturnType<typeof builtInModels> | undefined;
  return {
    folder,
    mountOptions: mountOptionsOf(flags),
    packWarnings: (packed) => findWarnings(packed, `${basename(packed.name)}.ufo`, flags.base),
    whirlkartVoices,
    gameFolder: join(PACKAGE_FOLDER, 'dist', 'web'),
    builtIn: openFolder(CONTENT)
      .files.filter(({ path }) => !/^(lessons|starter|translations)\//.test(path))
      .map((file) => ({ ...file, path: file.path.replace(/^bank\//, '') })),
    layer(source): GameFiles {
      const files = layerOverBuiltIn([mount([source])]);
      models ??= builtInModels();
      return { ...files, models: new Map([...models, ...files.models]) };
    },
    builtInSound: (stem) =>
      SOUND_STEMS.includes(stem) ? encodeWav(synthesise(stem) as Sound) : undefined,
    // These are imported on first use, because the glTF libraries take a while to load.
    importModel: async (...args) => (await import('./import-model.ts')).importForStudio(...args),
    bakeModel: async (...args) => (await import('./bake-model.ts')).bakeForStudio(...args),
  };
}
