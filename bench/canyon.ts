// The canyon is somebody else's level, so it is measured only where a copy of it is at hand.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ROOT, runNode } from '../scripts/run.js';

const LEVEL = 'levels/canyon.glb';

/** Imports the canyon into a mod for `measure`. Without the level, it gives a sentence that says so. */
export async function withCanyon<Result>(
  measure: (mod: string) => Promise<Result>,
): Promise<Result | string> {
  const level = [process.env.WHIRLKART_CORPUS ?? [], join(ROOT, '../shared/corpus')]
    .flat()
    .map((corpus) => resolve(corpus, LEVEL))
    .find(existsSync);
  if (!level) return `not measured: neither WHIRLKART_CORPUS nor ../shared/corpus holds ${LEVEL}`;
  const mod = mkdtempSync(join(tmpdir(), 'whirlkart-canyon-'));
  try {
    runNode(['scripts/build.js', '--if-stale']);
    const out = join(mod, 'tracks/canyon.json');
    runNode(['dist/cli/main.js', 'track', 'import', level, '--road', 'track', '--out', out], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    return await measure(mod);
  } finally {
    rmSync(mod, { recursive: true, force: true });
  }
}
