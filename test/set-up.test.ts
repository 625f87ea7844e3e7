import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import semver from 'semver';
import { expect, test } from 'vitest';
import { readJson } from '../scripts/run.js';

const manifest = readJson('package.json');
const { '': root, ...locked } = readJson('package-lock.json').packages;
const admits = (version) => semver.satisfies(version, manifest.engines.node);

test('engines admits just the Nodes that every dependency runs on', () => {
  // Colyseus asks for 22, and the whole suite shows that it runs on 20.
  const ranges = Object.entries(locked)
    .filter(([path, { engines }]) => engines?.node && !path.includes('/@colyseus/'))
    .map(([, { engines }]) => engines.node);
  const versions = Array.from(
    { length: 14 * 30 },
    (_, at) => `${18 + Math.floor(at / 30)}.${at % 30}.0`,
  );
  const runs = (version) => ranges.every((range) => semver.satisfies(version, range));
  expect(versions.filter((version) => admits(version) !== runs(version))).toEqual([]);
  expect(root.engines).toEqual(manifest.engines);
});

test('the README names the same Nodes', () => {
  const [, words] = /with Node (.*):/.exec(readFileSync('README.md', 'utf8'));
  const named = words.match(/[\d.]+/g).map((version) => semver.coerce(version).version);
  expect(named).toEqual(manifest.engines.node.match(/[\d.]+/g));
});

function runAs(version, script) {
  const pretend = `Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
  const args = ['--import', `data:text/javascript,${pretend}`, script, '--if-stale'];
  return spawnSync(process.execPath, args, { encoding: 'utf8' });
}

test.each([
  ['20.18.3', 'set-up'],
  ['21.7.3', 'set-up'],
  ['22.11.0', 'set-up'],
  ['23.11.0', 'build'],
])('on Node %s, %s stops and says what it needs', (version, script) => {
  const { status, stderr } = runAs(version, `scripts/${script}.js`);
  expect([admits(version), status]).toEqual([false, 1]);
  expect(stderr).toContain(`needs Node ${manifest.engines.node}, and this is ${version}`);
});

test.each(['20.19.0', '22.13.0', '24.0.0', '27.1.0'])('Node %s passes the check', (version) => {
  expect([admits(version), runAs(version, 'scripts/check-node.js').status]).toEqual([true, 0]);
});

test('npm 12 has an answer for every install script, and so warns of none', () => {
  const withScripts = Object.keys(locked)
    .filter((path) => locked[path].hasInstallScript)
    .map((path) => path.split('node_modules/').at(-1));
  expect(Object.keys(manifest.allowScripts ?? {}).sort()).toEqual([...new Set(withScripts)].sort());
});
