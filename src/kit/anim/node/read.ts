import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readFile } from '../../../base/files/index.ts';
import { InputError, inFile } from '../../../base/text/index.ts';
import { parseTemplate, type Template } from '../format.ts';
import { type OverrideMap, parseMap } from '../generate/map.ts';

export const MOST_JSON_BYTES = 4_000_000;
const BUILT_IN = ['driver', 'kart'];

/** The same number of levels up from the source and from the build. */
const builtInPath = (id: string): string =>
  fileURLToPath(new URL(`../../../../content/templates/${id}.json`, import.meta.url));

export function readTemplate(idOrFile: string): Template {
  const file = BUILT_IN.includes(idOrFile) ? builtInPath(idOrFile) : idOrFile;
  if (!existsSync(file))
    throw new InputError(`there is no such template; give ${BUILT_IN.join(', ')} or a file`, {
      file,
    });
  return inFile(file, () => parseTemplate(readFile(file, MOST_JSON_BYTES)));
}

export interface MapFile extends OverrideMap {
  readonly file: string;
}

export function readMap(file: string, template: Template): MapFile {
  return { file, ...inFile(file, () => parseMap(readFile(file, MOST_JSON_BYTES), template)) };
}
