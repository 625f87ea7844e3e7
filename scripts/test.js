// Runs every check, the quickest first.
import { findChromium, installChromium } from './chromium.js';
import { commandOf, runNode } from './run.js';

/**
 * @param {string} title
 * @param {string[]} args
 */
function step(title, args) {
  console.log(`\n== ${title}`);
  runNode(args, { stdio: 'inherit' });
}

const tsc = commandOf('typescript', 'tsc');
const vitest = commandOf('vitest', 'vitest');

step('Lint', [commandOf('@biomejs/biome', 'biome'), 'check', '--error-on-warnings']);
step('Types', [tsc]);
step('Types without DOM or Node', [tsc, '--project', 'tsconfig.portable.json']);
step('Import rules', ['scripts/check-imports.js']);
step('Unit tests, and installing the package', [
  vitest,
  'run',
  '--project=package',
  '--project=unit',
  '--project=screens',
]);

if (findChromium() ?? installChromium()) {
  step('Browser tests', [vitest, 'run', '--project', 'browser']);
} else {
  const rule = '!'.repeat(78);
  const advice = 'Chromium was not found and could not be installed. Set WHIRLKART_CHROMIUM.';
  console.error(`\n${rule}\nTHE BROWSER TESTS DID NOT RUN\n${advice}\n${rule}`);
  if (process.env.CI) process.exit(1);
}
