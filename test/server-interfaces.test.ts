// An update of a library may change its private parts without notice, so the server uses none.
// Its one use of Node's is for speed, and src/server/rooms/frame-writer.test.ts watches that.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/processes.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const sources = ['src/server', 'src/client/online']
  .flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)),
  )
  .filter((path) => path.endsWith('.ts') && !path.endsWith('.test.ts'));
const usesOf = (pattern) =>
  sources.flatMap((path) => (read(path).match(pattern) ?? []).map((use) => `${path}: ${use}`));

test("but for a socket's descriptor, no member is used whose name begins with an underscore", () => {
  expect(sources).toContain(join('src/server/rooms/race-room.ts'));
  expect(usesOf(/(\.|\[')_\w+/g)).toEqual([
    `${join('src/server/rooms/frame-writer.ts')}: ._handle`,
  ]);
});

test("none of the matchmaker's functions is used that Colyseus marks as private", () => {
  const marked = /@(?:private|internal)\s+\*\/\s+export declare function (\w+)/g;
  const declarations = read('node_modules/@colyseus/core/build/MatchMaker.d.ts');
  const names = [...declarations.matchAll(marked)].map(([, name]) => name);
  expect(names).not.toEqual([]);
  expect(usesOf(new RegExp(`matchMaker\\.(${names.join('|')})\\b`, 'g'))).toEqual([]);
});
