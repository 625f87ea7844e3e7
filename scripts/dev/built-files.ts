import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildModelsIfStale } from '../models.js';
import { ROOT, startNode } from '../run.js';
import { StartFailure } from './backend.ts';

const DIST = join(ROOT, 'dist');
let latest: Promise<void> = Promise.resolve();

async function buildWhatIsStale(): Promise<void> {
  // The commands refuse to start without their pages' folders, though Vite serves the pages.
  for (const folder of ['web', 'studio/page']) mkdirSync(join(DIST, folder), { recursive: true });
  // The studio copies the schemas into a new mod.
  const outcomes = await Promise.all([
    buildModelsIfStale(),
    existsSync(join(DIST, 'schemas')) || startNode(['--import', 'tsx', 'scripts/build-schemas.ts']),
  ]);
  if (outcomes.includes(false))
    throw new StartFailure('The models or the schemas could not be built. The terminal says why.');
}

/** Builds the few things in dist/ that the commands cannot take from source. Calls take turns. */
export function prepareBuiltFiles(): Promise<void> {
  latest = latest.then(buildWhatIsStale, buildWhatIsStale);
  return latest;
}
