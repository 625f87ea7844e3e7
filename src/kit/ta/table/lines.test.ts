import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SOUND_EVENTS } from '../bank/index.ts';
import { encodeTdf, parseTdf } from '../tdf/index.ts';
import { linesOf, withLines } from './lines.ts';

const TEXT =
  '// Café\r\n[A]\r\n{\r\n  OK1 = a;  // first\r\n  ok2=b;\r\n  ok2text=Bee;\r\n  ok4=d;\r\n  select=s;\r\n}\r\n';

function edited(event, change) {
  const document = parseTdf(Buffer.from(TEXT, 'latin1'));
  const lines = change(linesOf(document.sections[0], event));
  return Buffer.from(encodeTdf(withLines(document, 'A', event, lines))).toString('latin1');
}

test('moving or removing a line leaves no gap, takes its caption along, and keeps other bytes', () => {
  expect(edited('ok', (lines) => lines.slice(1))).toBe(
    '// Café\r\n[A]\r\n{\r\n  OK1 = b;  // first\r\n  ok2=d;\r\n  select=s;\r\n  ok1text=Bee;\r\n}\r\n',
  );
  expect(edited('select', (lines) => [...lines, { sound: 't', caption: '' }])).toBe(
    TEXT.replace('}', '  select1=t;\r\n}'),
  );
});

test('every built-in table is saved as it was opened', () => {
  const names = readdirSync('content/bank', { recursive: true }).filter((name) =>
    name.endsWith('.tdf'),
  );
  for (const bytes of names.map((name) => readFileSync(`content/bank/${name}`))) {
    let document = parseTdf(bytes);
    for (const section of document.sections)
      for (const event of SOUND_EVENTS)
        document = withLines(document, section.name, event, linesOf(section, event));
    expect(Buffer.from(encodeTdf(document)).equals(bytes)).toBe(true);
  }
});
