// What users of the TA libraries depend on.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROBLEM_TITLES } from '../src/kit/ta/index.ts';
import { ROOT, scratchFolder } from './support/processes.ts';

const cwd = scratchFolder();
const page = (name) => readFileSync(join(ROOT, 'docs', name), 'utf8');

test.each([
  [
    'ta',
    'InputError SOUND_EVENTS checkBank decodeSound encodeTdf encodeWav fileOf findField findSection ' +
      'loadBank mount openArchive packArchive parseTdf pickVariant removeTdfKey setTdfValue soundPath',
  ],
  ['ta/node', 'extractFiles mountPaths openArchiveFile openFolder'],
])('whirlkart/%s exports what it always has', async (name, names) => {
  const exported = await import(join(ROOT, `src/exports/${name}.ts`));
  expect(Object.keys(exported).sort().join(' ')).toBe(names);
  for (const each of names.split(' ')) expect(page('ta-library.md')).toContain(`\`${each}`);
});

test("the manual's scripts run against the built package", () => {
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/whirlkart'), 'junction');
  const outputs = [...page('ta-library.md').matchAll(/```js\n(.*?)```/gs)].map(([, input]) =>
    execFileSync(process.execPath, ['--input-type=module'], { cwd, input, encoding: 'utf8' }),
  );
  expect(outputs).toEqual([
    '',
    expect.stringMatching(/^(select1 beep|select2 grunt) 22050 Hz\nwarning dropped-by-ta .*\n$/),
  ]);
});

test('the manual lists every problem code', () => {
  const missing = Object.keys(PROBLEM_TITLES).filter(
    (code) => !page('ta-checking.md').includes(`\`${code}\``),
  );
  expect(missing).toEqual([]);
});
