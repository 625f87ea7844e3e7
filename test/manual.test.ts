import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { commandOf } from '../scripts/run.js';
import { ROOT, scratchFolder, whirlkart } from './support/processes.ts';

const project = scratchFolder();
const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const manual = pages.map(read).join('\n');

test('the code in the manual type-checks against the built package', () => {
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(ROOT, join(project, 'node_modules', 'whirlkart'), 'junction');
  for (const name of ['three', '@types', 'driver.js'])
    symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name), 'junction');
  // The one that imports from the web is run by a browser test.
  const blocks = [...manual.matchAll(/```(js|ts)\n(.*?)```/gs)].filter(
    ([text]) => !text.includes("from 'https:"),
  );
  expect(blocks.length).toBeGreaterThan(10);
  for (const [index, [, kind, code]] of blocks.entries())
    writeFileSync(join(project, `block-${index}.m${kind}`), code);
  writeFileSync(join(project, 'styles.d.ts'), "declare module '*.css';");
  const compilerOptions = {
    module: 'preserve',
    target: 'es2023',
    checkJs: true,
    strict: false,
    noEmit: true,
    skipLibCheck: true,
    types: ['node'],
  };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const { status, stdout } = spawnSync(process.execPath, [commandOf('typescript', 'tsc')], {
    cwd: project,
    encoding: 'utf8',
  });
  expect([stdout, status]).toEqual(['', 0]);
});

test('every link in the manual leads somewhere, and the README leads to every page', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(
      ([link, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
          ? []
          : `${page}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
  expect(pages.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

test('the manual names every export, and every flag of serve', async () => {
  const subpaths = Object.keys(JSON.parse(read('package.json')).exports);
  const modules = await Promise.all(
    subpaths.map((path) => import(join(ROOT, 'src/exports', `${path}.ts`))),
  );
  const names = [
    ...modules.flatMap(Object.keys),
    ...whirlkart('serve', '--help').stdout.match(/--(?!help)[a-z-]+/g),
  ];
  expect(names.filter((name) => !manual.includes(name))).toEqual([]);
});
