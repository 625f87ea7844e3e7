import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, startNode } from '../run.js';
import { readBuildStamp, readModelsStamp } from '../stamps.js';
import { StartFailure } from './backend.ts';

const DIST = join(ROOT, 'dist');
let latest: Promise<void> = Promise.resolve();

async function run(script: string): Promise<void> {
  // The rest of dist/ may now be of other sources, so `npm start` must build it again.
  readBuildStamp().remove();
  if (!(await startNode(['--import', 'tsx', script])))
    throw new StartFailure(`${script} failed. The terminal says why.`);
}

async function buildWhatIsStale(): Promise<void> {
  // The commands refuse to start without their pages' folders, though Vite serves the pages.
  for (const folder of ['web', 'studio/page']) mkdirSync(join(DIST, folder), { recursive: true });
  const stamp = readModelsStamp();
  if (!stamp.isFresh) {
    console.log('Building the karts and drivers...');
    stamp.remove();
    rmSync(join(DIST, 'models'), { recursive: true, force: true });
    await run('scripts/build-cast.ts');
    stamp.write();
  }
  // The studio copies these into a new mod.
  if (!existsSync(join(DIST, 'schemas'))) await run('scripts/build-schemas.ts');
}

/** Builds the few things in dist/ that the commands cannot take from source. Calls take turns. */
export function prepareBuiltFiles(): Promise<void> {
  latest = latest.then(buildWhatIsStale, buildWhatIsStale);
  return latest;
}
