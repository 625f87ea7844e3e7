// Installs and builds whatever is missing or out of date. It needs nothing but Node and npm.
// With --no-build it only installs.
import './check-node.js';
import { readJson, runNode } from './run.js';

/** @returns {boolean} */
function isInstalled() {
  const { packages } = readJson('package-lock.json');
  const names = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies });
  try {
    return names.every(
      (name) =>
        readJson('node_modules', name, 'package.json').version ===
        packages[`node_modules/${name}`].version,
    );
  } catch {
    return false;
  }
}

if (!isInstalled()) {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Run this through npm, as in `npm start`.');
  console.error('Installing dependencies...');
  runNode([npm, 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}
if (!process.argv.includes('--no-build')) runNode(['scripts/build.js', '--if-stale']);
