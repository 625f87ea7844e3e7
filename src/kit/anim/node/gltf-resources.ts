// Finds the buffers and textures that a model names, and nothing else on the disk.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isInside, onFile, readFile } from '../../../base/files/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { LIMITS } from './gltf-schema.ts';

export type ResourceKind = 'buffer' | 'texture';

const fold = (name: string): string => name.normalize().toLowerCase();

/** Models made on Windows or a Mac often spell a name in another letter case. */
function follow(folder: string, steps: readonly string[]): string | undefined {
  let path = folder;
  for (const step of steps) {
    if (!statSync(path).isDirectory()) return undefined;
    const name = existsSync(join(path, step))
      ? step
      : readdirSync(path).find((each) => fold(each) === fold(step));
    if (name === undefined || !existsSync(join(path, name))) return undefined;
    path = join(path, name);
  }
  return statSync(path).isFile() ? realpathSync(path) : undefined;
}

function spellings(uri: string): string[] {
  try {
    return [decodeURIComponent(uri), uri];
  } catch {
    return [uri];
  }
}

/** Packs keep shared files beside their models' folder. From there, only these kinds are taken. */
function isInProject(folder: string, path: string): boolean {
  const isShared = /\.(?:bin|png|jpe?g|webp|avif|ktx2)$/i.test(path);
  return isInside(isShared ? dirname(folder) : folder, path);
}

export function readResource(modelFile: string, uri: string, kind: ResourceKind): Uint8Array {
  const label = `its ${kind} "${uri.slice(0, 200)}"`;
  const remedy = 'put that file beside the model, or export a .glb with everything embedded';
  const folder = onFile(modelFile, () => realpathSync(dirname(modelFile)));
  let cause = /^(?:https?:|ftp:)?\/\//i.test(uri)
    ? 'is on a network, and is never fetched'
    : 'is missing';
  for (const spelling of spellings(uri)) {
    const steps = spelling.split(/[\\/]+/);
    const name = steps[steps.length - 1];
    const isRelative = !/^(?:[a-z][a-z0-9+.-]*:|[\\/])/i.test(spelling);
    const isNear = isRelative && steps.filter((step) => step === '..').length <= 1;
    if (!isNear && cause === 'is missing') cause = "is outside the model's project";
    // A path on the artist's own machine is of no use, but the file has often come along.
    for (const route of [...(isNear ? [steps] : []), [name], ['textures', name]]) {
      const path = onFile(modelFile, () => follow(folder, route));
      if (path === undefined) continue;
      if (isInProject(folder, path)) return readFile(path, LIMITS.bytes);
      cause = "is outside the model's project";
    }
  }
  throw new InputError(`${label} ${cause}; ${remedy}`);
}
