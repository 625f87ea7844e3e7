// Makes a copy of the product with some of its source changed, as a later release would change it.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './processes.ts';

/** Each edit is `[file in src, pattern, replacement]`. It returns Node's arguments for the copy's command. */
export function buildLaterRelease(folder, edits) {
  mkdirSync(folder, { recursive: true });
  for (const name of ['package.json', 'src'])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  for (const name of ['node_modules', 'content', 'dist'])
    symlinkSync(join(ROOT, name), join(folder, name), 'junction');
  for (const [name, pattern, replacement] of edits) {
    const file = join(folder, 'src', name);
    const code = readFileSync(file, 'utf8');
    if (!pattern.test(code)) throw new Error(`src/${name} no longer has ${pattern}`);
    writeFileSync(file, code.replace(pattern, replacement));
  }
  return ['--import', 'tsx', join(folder, 'src/cli/main.ts')];
}
