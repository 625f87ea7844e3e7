import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatJson, parseJson, rewriteJson } from './index.ts';

const HAND_WRITTEN = `// My track
{
\t"laps": 3, // short, or "long"
\t/* the road, */ "points": [
\t\t[0,0,1.50],
\t\t// the hairpin
\t\t[2, 2, 2], // tight
\t],
}
`.replaceAll('\n', '\r\n');

function edited(text, change) {
  const { value } = parseJson(text);
  change(value);
  return rewriteJson(text, value);
}

test.each([
  ['a number', (value) => value.laps++, '"laps": 3', '"laps": 4'],
  ['a part of a list', (value) => value.points[1].splice(1, 1, 7), '[2, 2, 2]', '[2, 7, 2]'],
  ['a new entry', (value) => value.points.splice(1, 0, [9]), '1.50],', '1.50],\r\n\t\t[9],'],
  ['a lost entry', (value) => value.points.shift(), '\r\n\t\t[0,0,1.50],', ''],
  ['a new key', (value) => Object.assign(value, { id: 'a' }), '\t],', '\t],\r\n\t"id": "a",'],
])('only the text of %s changes', (_, change, before, after) => {
  expect(edited(HAND_WRITTEN, change)).toBe(HAND_WRITTEN.replace(before, after));
});

test('a comment at the end of a line stays with the entry on that line', () => {
  const list = (...lines) => ['[ // all', ...lines, ']'].join('\n');
  const text = list(' 1, // one', ' 2, /* two */', ' 3 // three');
  const after = (change) => edited(text, change);
  expect(after((all) => all.splice(1, 1))).toBe(list(' 1, // one', ' 3 // three'));
  expect(after((all) => all.shift())).toBe(list(' 2, /* two */', ' 3 // three'));
  expect(after((all) => all.pop())).toBe(list(' 1, // one', ' 2 /* two */'));
  expect(after((all) => all.push(4))).toBe(
    list(' 1, // one', ' 2, /* two */', ' 3, // three', ' 4'),
  );
  expect(edited('[1, // one\n 2]', (all) => all.pop())).toMatch(/^\[1 \/\/ one\n *\]$/);
});

test('every built-in file is saved as it was opened, and after an edit that is taken back', () => {
  const names = readdirSync('content', { recursive: true }).filter((name) =>
    name.endsWith('.json'),
  );
  expect(names.length).toBeGreaterThan(20);
  for (const name of names) {
    const text = readFileSync(`content/${name}`, 'utf8');
    const changed = edited(text, (value) => Object.assign(value, { extra: [1] }));
    expect([edited(text, () => {}), edited(changed, (value) => delete value.extra)]).toEqual([
      text,
      text,
    ]);
  }
});

test('any value can be written over any other', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, 2, null, 'a, b', '// c'),
      fc.array(tie('value'), { maxLength: 5 }),
      fc.dictionary(fc.constantFrom('a', 'b', 'c'), tie('value')),
    ),
  }));
  const layouts = fc.constantFrom(formatJson, (it) =>
    JSON.stringify(it, null, 1).replaceAll('\n', ' // x, y\n'),
  );
  const property = fc.property(value, value, layouts, (before, after, layOut) => {
    expect(parseJson(rewriteJson(layOut(before), after)).value).toEqual(after);
  });
  fc.assert(property, { seed: 9, numRuns: 1500 });
});

test('a file that was pasted with its code fence reads, and keeps it', () => {
  const fenced = '```json\r\n{ "laps": 3 }\r\n```\r\n';
  expect(edited(fenced, (value) => value.laps++)).toBe(fenced.replace('3', '4'));
});
