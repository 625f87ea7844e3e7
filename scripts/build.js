// Builds the libraries and the command into dist/, the game and examples into dist/web/, and the
// studio's page into dist/studio/page/. The karts and drivers go into dist/models/.
import './check-node.js';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { commandOf, ROOT, readJson, startNode } from './run.js';

const DIST = join(ROOT, 'dist');
const STAMP = join(DIST, '.sources-hash');

/**
 * By content, since a checkout or a copy changes times without changing anything else.
 * @returns {string}
 */
function hashSources() {
  const sources = ['src', 'examples', 'content', 'scripts'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => !name.endsWith('.test.ts'))
      .map((name) => join(folder, name)),
  );
  const settings = readdirSync(ROOT).filter((name) => /^(package|tsconfig|vite\.)/.test(name));
  const hash = createHash('sha256');
  for (const name of [...sources, ...settings].sort()) {
    const path = join(ROOT, name);
    if (statSync(path).isFile()) hash.update(name).update(readFileSync(path));
  }
  return hash.digest('hex');
}

/** A worklet takes one script with no imports, and as a string it needs no help from a bundler. */
async function bundleStretchThread() {
  const { build } = await import('vite');
  const entry = join(ROOT, 'src/kit/stretch/web/thread.ts');
  const built = await build({
    configFile: false,
    logLevel: 'warn',
    build: { write: false, lib: { entry, formats: ['iife'], name: 'thread' } },
  });
  const [{ output }] = /** @type {import('vite').Rolldown.RolldownOutput[]} */ (built);
  const module = `export const THREAD_CODE = ${JSON.stringify(output[0].code)};\n`;
  writeFileSync(join(DIST, 'kit/stretch/web/thread-code.js'), module);
}

const sourcesHash = hashSources();
const isFresh = existsSync(STAMP) && readFileSync(STAMP, 'utf8') === sourcesHash;
if (!(isFresh && process.argv.includes('--if-stale'))) {
  console.error('Building...');
  rmSync(DIST, { recursive: true, force: true });
  const bundle = (/** @type {string} */ config) =>
    startNode([commandOf('vite', 'vite'), 'build', '--config', config, '--logLevel', 'warn']);
  const buildCode = async () => {
    // The tests check the types.
    if (
      !(await startNode([commandOf('typescript', 'tsc'), '-p', 'tsconfig.node.json', '--noCheck']))
    )
      return false;
    await bundleStretchThread();
    // The examples go inside the game's folder, which its build empties.
    const pages = await Promise.all([
      bundle('vite.config.ts').then((isBuilt) => isBuilt && bundle('examples/vite.config.ts')),
      bundle('src/studio/page/vite.config.ts'),
    ]);
    return pages.every(Boolean);
  };
  const outcomes = await Promise.all([
    buildCode(),
    startNode(['--import', 'tsx', 'scripts/build-cast.ts']),
    startNode(['--import', 'tsx', 'scripts/build-schemas.ts']),
  ]);
  if (outcomes.includes(false)) process.exit(1);
  chmodSync(join(ROOT, readJson('package.json').bin.whirlkart), 0o755);
  writeFileSync(STAMP, sourcesHash);
}
