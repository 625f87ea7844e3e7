// Runs every check. With --quick it builds only the models, and runs only the fast tests in src/.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buildModelsIfStale } from './models.js';
import { commandOf, ROOT, runNode } from './run.js';

const isQuick = process.argv.includes('--quick');
const vitest = [commandOf('vitest', 'vitest'), 'run'];

/**
 * Checks run side by side, so each one's output is held back until it ends.
 * @param {string} title
 * @param {string[]} args
 * @returns {Promise<boolean>} Whether it passed.
 */
async function check(title, args) {
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: ['ignore', 'pipe', 'pipe'] });
  /** @type {Buffer[]} */
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => output.push(data));
  const [status] = await once(child, 'close');
  console.log(`== ${title}: ${status === 0 ? 'passed' : 'FAILED'}\n${Buffer.concat(output)}`);
  return status === 0;
}

/** @param {string} config */
function typeCheck(config) {
  const cache = ['--incremental', '--tsBuildInfoFile', `node_modules/.cache/${config}`];
  return [commandOf('typescript', 'tsc'), '--project', config, ...(isQuick ? cache : [])];
}

async function runAllTests() {
  const { findChromium, installChromium } = await import('./chromium.js');
  const hasBrowser = Boolean(findChromium() ?? installChromium());
  // One run for all projects lets the waits of one test overlap the work of another.
  runNode(hasBrowser ? vitest : [...vitest, '--project=!browser'], { stdio: 'inherit' });
  if (hasBrowser) return;
  const rule = '!'.repeat(78);
  const advice = 'Chromium was not found and could not be installed. Set WHIRLKART_CHROMIUM.';
  console.error(`\n${rule}\nTHE BROWSER TESTS DID NOT RUN\n${advice}\n${rule}`);
  if (process.env.CI) process.exit(1);
}

function runQuickTests() {
  // The tests in src/cli/ run the built command.
  const filters = [
    'src/',
    'test/screens/',
    '--project=!integration',
    '--tags-filter=!slow',
    '--maxWorkers=100%',
  ];
  const env = { ...process.env, WHIRLKART_CORPUS: undefined };
  runNode([...vitest, ...filters], { stdio: 'inherit', env });
}

const outcomes = await Promise.all([
  check('Lint', [commandOf('@biomejs/biome', 'biome'), 'check', '--error-on-warnings']),
  check('Types', typeCheck('tsconfig.json')),
  check('Types without DOM or Node', typeCheck('tsconfig.portable.json')),
  check('Import rules', ['scripts/check-imports.js']),
  buildModelsIfStale(),
]);
if (outcomes.includes(false)) process.exit(1);
if (isQuick) runQuickTests();
else await runAllTests();
