import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, startNode } from './run.js';
import { readBuildStamp, readModelsStamp } from './stamps.js';

/**
 * Brings dist/models/ up to date, for what otherwise runs from source.
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function buildModelsIfStale() {
  const stamp = readModelsStamp();
  if (stamp.isFresh) return true;
  console.error('Building the karts and drivers...');
  stamp.remove();
  // The rest of dist/ no longer matches the models, so `npm start` must build it again.
  readBuildStamp().remove();
  rmSync(join(ROOT, 'dist', 'models'), { recursive: true, force: true });
  const isBuilt = await startNode(['--import', 'tsx', 'scripts/build-cast.ts']);
  if (isBuilt) stamp.write();
  return isBuilt;
}
