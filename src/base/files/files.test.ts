import { chmodSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/support/processes.ts';
import { isInside, writeFile } from './files.ts';

test('a folder holds itself and what is beneath it, but no neighbour whose name starts alike', () => {
  const folder = resolve('mod');
  expect(isInside(folder, folder)).toBe(true);
  expect(isInside(folder, join(folder, 'models', 'kart.glb'))).toBe(true);
  expect(isInside(resolve(sep), folder)).toBe(true);
  expect(isInside(folder, resolve('mod-old', 'kart.glb'))).toBe(false);
  expect(isInside(folder, resolve('.'))).toBe(false);
});

const scratch = scratchFolder();
const replace = (file) => writeFile(file, (append) => append('new'));

test.skipIf(process.platform === 'win32').for([0o600, 0o666])(
  'a file that is replaced keeps its permissions, %i',
  (mode) => {
    const file = join(scratch, `kept-${mode}`);
    writeFileSync(file, 'old');
    chmodSync(file, mode);
    replace(file);
    expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['new', mode]);
  },
);

test.skipIf(process.platform === 'win32')('`..` after a link leads where the system says', () => {
  mkdirSync(join(scratch, 'far/down'), { recursive: true });
  symlinkSync(join(scratch, 'far/down'), join(scratch, 'link'));
  const files = [join(scratch, 'a'), join(scratch, 'far/a')];
  for (const file of files) writeFileSync(file, 'old');
  replace(`${scratch}/link/../a`);
  expect(files.map((file) => readFileSync(file, 'utf8'))).toEqual(['old', 'new']);
});
