import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { commandOf } from '../../scripts/run.js';
import { ROOT, scratchFolder, serve } from '../support/processes.ts';

const NPM = process.env.npm_execpath;
const folder = scratchFolder();
const checkout = join(folder, 'checkout');
const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const subpaths = Object.keys(manifest.exports).map((path) => path.replace('.', 'whirlkart'));

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const node = (cwd, ...args) => run(cwd, process.execPath, ...args);

async function expectGameFrom(options) {
  const server = await serve([], options);
  try {
    const page = await (await fetch(server.url)).text();
    const script = await fetch(new URL(page.match(/src="([^"]+\.js)"/)[1], server.url));
    expect([script.status, script.headers.get('content-type')]).toEqual([
      200,
      'text/javascript; charset=utf-8',
    ]);
    expect((await (await fetch(`${server.url}api/content`)).json()).tracks[0].id).toBe(
      'clover-hills',
    );
  } finally {
    await server.stop();
  }
}

async function expectToWorkWhenInstalled(name, ...source) {
  const project = join(folder, name);
  mkdirSync(project);
  // The default from npm 12 on, whichever npm runs the test.
  writeFileSync(join(project, '.npmrc'), 'allow-git=none\n');
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  node(project, NPM, 'install', '--prefer-offline', '--no-audit', '--no-fund', ...source);

  // In strict mode, with no DOM or Node types, a subpath without sound declarations is an error.
  const lines = subpaths.map((path, index) => `export * as part${index} from '${path}';`);
  writeFileSync(join(project, 'all.ts'), lines.join('\n'));
  node(
    project,
    commandOf('typescript', 'tsc'),
    'all.ts',
    '--strict',
    '--module',
    'nodenext',
    '--lib',
    'es2023',
    '--skipLibCheck',
  );
  const countNames =
    "console.log(Math.min(...Object.values(await import('./all.js')).map((part) => Object.keys(part).length)))";
  expect(Number(node(project, '--input-type=module', '--eval', countNames))).toBeGreaterThan(0);
  expect(existsSync(join(project, 'node_modules', 'three'))).toBe(false);

  await expectGameFrom({ cwd: project, command: [NPM, 'exec', '--no', '--', 'whirlkart'] });
}

// A repository of the working tree, so that what is tested is what is about to be committed.
beforeAll(() => {
  const files = run(
    ROOT,
    'git',
    'ls-files',
    '--cached',
    '--others',
    '--exclude-standard',
    '-z',
  ).split('\0');
  for (const file of files)
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(checkout, file));
  run(checkout, 'git', 'init', '--quiet');
  run(checkout, 'git', 'add', '.');
  run(
    checkout,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--quiet',
    '--no-gpg-sign',
    '-m',
    'Test',
  );
});

test('npm start on a fresh clone installs, builds and serves', async () => {
  await expectGameFrom({ cwd: checkout, command: [NPM, 'start', '--'] });
});

test('the package works when installed from npm pack', async () => {
  node(ROOT, NPM, 'pack', '--pack-destination', folder);
  await expectToWorkWhenInstalled('from-pack', join(folder, `whirlkart-${manifest.version}.tgz`));
});

test('the package works when installed from a git URL, as the README says', async () => {
  const readme = readFileSync(join(ROOT, 'README.md'), 'utf8');
  const flags = /^npm install (.*)git\+file:/m.exec(readme)[1].split(' ').filter(Boolean);
  await expectToWorkWhenInstalled('from-git', ...flags, `git+${pathToFileURL(checkout)}`);
});
