// Makes a copy of the built product with some of its code changed, as a later release would change it.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './processes.ts';

/** Each edit is `[file in dist, pattern, replacement]`. It returns the path of the copy's command. */
export function buildLaterRelease(folder, edits) {
  mkdirSync(folder, { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(folder, 'package.json'));
  for (const name of ['node_modules', 'content'])
    symlinkSync(join(ROOT, name), join(folder, name), 'junction');
  const filter = (path) => !/\.(d\.ts|map)$/.test(path);
  cpSync(join(ROOT, 'dist'), join(folder, 'dist'), { recursive: true, filter });
  for (const [name, pattern, replacement] of edits) {
    const file = join(folder, 'dist', name);
    const code = readFileSync(file, 'utf8');
    if (!pattern.test(code)) throw new Error(`dist/${name} no longer has ${pattern}`);
    writeFileSync(file, code.replace(pattern, replacement));
  }
  return join(folder, 'dist/cli/main.js');
}
