// Installs and builds whatever is missing or out of date. It needs nothing but Node and npm.
import { readJson, runNode } from './run.js';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Whirlkart needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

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
runNode(['scripts/build.js', '--if-stale']);
