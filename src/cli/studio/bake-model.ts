// Bakes a level or a prop that was dropped on the studio.
import { join } from 'node:path';
import { InputError } from '../../base/text/index.ts';
import type { BakeAnswer, FileData } from '../../game/content/index.ts';
import { adviceOnWeight, bakeMesh } from '../../game/level/import/index.ts';
import { readModel } from '../../kit/anim/node/index.ts';
import { putModel, withOwnName } from './dropped-model.ts';

export async function bakeForStudio(
  files: readonly FileData[],
  scratch: string,
): Promise<BakeAnswer & { bytes: Uint8Array }> {
  const dropped = join(scratch, 'dropped', 'model');
  try {
    const { mesh, bytes, hash } = await bakeMesh(await readModel(putModel(dropped, files)));
    return { hash, bytes, advice: adviceOnWeight(mesh, bytes.length) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(withOwnName(error.message, error, [dropped]));
  }
}
