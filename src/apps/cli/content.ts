import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readFile } from '../../files/index.ts';
import {
  type Content,
  type ContentFile,
  findTrack,
  loadContent,
  trackIn,
} from '../../mods/index.ts';
import { inFile } from '../../text/index.ts';
import {
  buildTrack,
  findProblems,
  parseTrack,
  TRACK_LIMITS,
  type Track,
} from '../../track/index.ts';
import { printable } from './output.ts';

/** The same number of levels up from the source and from the build. */
export const PACKAGE_FOLDER = fileURLToPath(new URL('../../../', import.meta.url));

function readContentFile(path: string): ContentFile {
  return { path, bytes: readFile(path, TRACK_LIMITS.bytes) };
}

function builtInFiles(): ContentFile[] {
  const folder = join(PACKAGE_FOLDER, 'content');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => readContentFile(join(folder, name)));
}

/** The built-in content with mods on top. `inspect` is shown each track that a mod adds. */
export function readContent(
  modPaths: readonly string[] = [],
  inspect?: (track: Track) => void,
): Content {
  const mods = modPaths.map(readContentFile);
  // A track that cannot be built is refused now, by the name of its file.
  for (const mod of mods) {
    const definition = trackIn(mod);
    const track = definition && inFile(mod.path, () => buildTrack(definition));
    if (track) inspect?.(track);
  }
  return loadContent([...builtInFiles(), ...mods]);
}

/** A track with a fault of shape can still be raced, which helps when mending it. */
export function warnOfFaults(track: Track): void {
  const fault = findProblems(track).find(({ severity }) => severity === 'error');
  if (!fault) return;
  const text = `${track.id}, at ${Math.round(fault.atMetres)} m: ${fault.message}. \`whirlkart track check\` tells more`;
  process.stderr.write(`whirlkart: warning: ${printable(text)}\n`);
}

/** A track by its id, or from a file. */
export function openTrack(content: Content, idOrFile: string): Track {
  const isKnownId = content.tracks.some((track) => track.id === idOrFile);
  const isFile = /[./\\]/.test(idOrFile) || (existsSync(idOrFile) && statSync(idOrFile).isFile());
  if (isKnownId || !isFile) return buildTrack(findTrack(content, idOrFile));
  return inFile(idOrFile, () => buildTrack(parseTrack(readFile(idOrFile, TRACK_LIMITS.bytes))));
}
