import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SOUND_STEMS, synthesise } from '../assets/synth/index.ts';
import { readFile } from '../base/files/index.ts';
import { InputError, inFile } from '../base/text/index.ts';
import {
  type Content,
  type ContentFile,
  findModels,
  findTrack,
  type GameFiles,
  type HostedModel,
  layerMods,
  type MeshStore,
  type Mod,
} from '../game/content/index.ts';
import {
  buildTrack,
  findProblems,
  parseTrack,
  TRACK_LIMITS,
  type Track,
  type TrackDefinition,
} from '../game/track/index.ts';
import {
  encodeWav,
  type FileSource,
  isArchiveName,
  type LoadedBank,
  loadBank,
  mount,
  type Sound,
  type SourceFile,
  soundPath,
} from '../kit/ta/index.ts';
import { mountPaths, openFolder } from '../kit/ta/node/index.ts';
import { remark } from './output.ts';

const MOST_WARNINGS = 10;
/** What people hand to `--mod` in place of a mod. */
const NOT_MODS = [
  { name: /\.(?:zip|rar|7z|tar|gz|tgz)$/i, remedy: 'unpack it, and name the folder' },
  {
    name: /\.(?:tdf|fbi|wav|mp3)$/i,
    remedy: 'name the folder that holds gamedata/, sounds/ or music/',
  },
];

/** The same number of levels up from the source and from the build. */
export const PACKAGE_FOLDER = fileURLToPath(new URL('../../', import.meta.url));

function readContentFile(path: string): ContentFile {
  return { path, bytes: readFile(path, TRACK_LIMITS.bytes) };
}

/** Lists what is in the folder `meshes` beside a track file or a replay. */
export function meshFilesBeside(file: string): SourceFile[] {
  const folder = join(dirname(file), 'meshes');
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return openFolder(folder).files.map((mesh) => ({ ...mesh, path: join(folder, mesh.path) }));
}

function builtInFiles(): ContentFile[] {
  const folder = join(PACKAGE_FOLDER, 'content');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  // The browser bundles the lessons and translations, and only the tools read the rest.
  return names
    .filter(
      (name) => name.endsWith('.json') && !/^(lessons|starter|templates|translations)/.test(name),
    )
    .sort()
    .map((name) => readContentFile(join(folder, name)));
}

/** The built-in bank's text. Browsers synthesise its sounds for themselves. */
function builtInText(): FileSource {
  return { ...openFolder(join(PACKAGE_FOLDER, 'content', 'bank')), name: 'built-in' };
}

function synthesisedFile(stem: string): SourceFile {
  let bytes: Uint8Array | undefined;
  const read = (): Uint8Array => {
    bytes ??= encodeWav(synthesise(stem) as Sound);
    return bytes;
  };
  return {
    path: soundPath(stem),
    get size(): number {
      return read().length;
    },
    read,
  };
}

/** The game's own bank as a whole mod. Each WAV is synthesised when it is first needed. */
export function builtInBank(): LoadedBank {
  const text = builtInText();
  return loadBank(
    mount([{ ...text, files: [...text.files, ...SOUND_STEMS.map(synthesisedFile)] }]),
  );
}

export function builtInModels(): [string, HostedModel][] {
  return findModels(mount([openFolder(join(PACKAGE_FOLDER, 'dist', 'models'))]), []);
}

/** The built-in models under the mods' own. An entry whose model is nowhere is warned of. */
export function withBuiltInModels({ content, models }: GameFiles): Map<string, HostedModel> {
  const all = new Map([...builtInModels(), ...models]);
  for (const { id, model } of [...content.karts, ...content.drivers]) {
    if (model && !all.has(model))
      warn(`no mod has the model "${model}", so "${id}" gets a stand-in`);
  }
  return all;
}

function openMod(path: string): Mod {
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  if (isFolder || isArchiveName(path)) return mountPaths(path);
  const remedy = NOT_MODS.find(({ name }) => name.test(path))?.remedy;
  if (!remedy) return { ...readContentFile(path), meshFiles: meshFilesBeside(path) };
  throw new InputError(`a mod is a folder, an HPI archive or a JSON file; ${remedy}`, {
    file: path,
  });
}

export function warn(text: string): void {
  remark(`warning: ${text}`);
}

export function layerOverBuiltIn(mods: readonly Mod[]): GameFiles {
  return layerMods({ files: builtInFiles(), bank: mount([builtInText()]) }, mods);
}

/** The built-in content with mods on top. What had to be left out of a mod is warned of. */
export function readGameFiles(modPaths: readonly string[] = []): GameFiles {
  const game = layerOverBuiltIn(modPaths.map(openMod));
  for (const { layer, file, line, message } of game.problems.slice(0, MOST_WARNINGS)) {
    const isWhole = file === '.' || file === layer || file === basename(layer);
    warn(`${isWhole ? layer : `${layer}: ${file}`}${line === null ? '' : `:${line}`}: ${message}`);
  }
  const more = game.problems.length - MOST_WARNINGS;
  if (more > 0) warn(`${more} more; \`whirlkart sounds check\` lists them`);
  return game;
}

export function readContent(modPaths?: readonly string[]): Content {
  return readGameFiles(modPaths).content;
}

/** A track with a fault of shape can still be raced, which helps when mending it. */
export function warnOfFaults(track: Track): void {
  const fault = findProblems(track).find(({ severity }) => severity === 'error');
  if (!fault) return;
  warn(
    `${track.id}, at ${Math.round(fault.atMetres)} m: ${fault.message}. \`whirlkart track check\` tells more`,
  );
}

export interface OpenedTrack {
  readonly definition: TrackDefinition;
  readonly track: Track;
  /** The mods' meshes, and those beside the track's file. */
  readonly meshes: MeshStore;
}

/** A track by its id, or from a file: as it is written, and built. */
export function openTrack(game: GameFiles, idOrFile: string): OpenedTrack {
  const { content, modTracks } = game;
  const isKnownId = content.tracks.some((track) => track.id === idOrFile);
  const isFile = /[./\\]/.test(idOrFile) || (existsSync(idOrFile) && statSync(idOrFile).isFile());
  if (isKnownId || !isFile) {
    const definition = findTrack(content, idOrFile);
    const track = modTracks.find(({ id }) => id === idOrFile) ?? buildTrack(definition);
    return { definition, track, meshes: game.meshes };
  }
  return inFile(idOrFile, () => {
    const definition = parseTrack(readFile(idOrFile, TRACK_LIMITS.bytes));
    const meshes = game.meshes.with(meshFilesBeside(idOrFile));
    return { definition, track: buildTrack(definition, meshes), meshes };
  });
}
