import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { whirlkart } from './support/processes.ts';

const corpus = process.env.WHIRLKART_CORPUS;
const sounds = (command, path, ...flags) =>
  whirlkart('sounds', command, join(corpus, 'ta', path), ...flags);
const unitsOf = (path) => JSON.parse(sounds('units', path, '--json').stdout);

describe.skipIf(!corpus)('real mods', () => {
  test("Mayhem's renamed folders are found: 500 units, of which 21 fall back", () => {
    const units = unitsOf('mayhem');
    const fallbacks = units.filter(({ by }) => by !== 'name').map(({ category }) => category);
    expect([units.length, fallbacks]).toEqual([500, Array(21).fill('arm_kbot')]);
  });

  test("Mayhem's report fits two screens, with every useful finding on them", () => {
    const { status, stdout } = sounds('check', 'mayhem');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^warning: Units whose/)]);
    expect(stdout.match(/.{1,80}|^\n/gm).length).toBeLessThanOrEqual(48);
    const { problems } = JSON.parse(sounds('check', 'mayhem', '--json').stdout);
    const useful = problems.filter(({ severity, places }) => severity === 'warning' && !places);
    expect(useful.filter(({ file, line }) => stdout.includes(`${file}:${line}`))).toHaveLength(23);
    expect(problems.filter(({ code }) => code === 'missing-sound')).toHaveLength(2245);
  });

  test('Kernel Panic reads the same loose and packed', () => {
    const units = unitsOf('kernel-panic');
    expect(units).toHaveLength(48);
    for (const name of ['kp-hpipack-lz77.ufo', 'kp-kbotio-zlib.gp3', 'kp-kbotio-v2.hpi']) {
      expect(unitsOf(join('archives', name))).toEqual(units);
    }
  });
});
