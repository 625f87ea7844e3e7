import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder, serve, whirlkart } from './support/processes.ts';
import { OVAL, trackFile } from './support/scenes.ts';

const folder = scratchFolder();
const ovalFile = join(folder, 'oval.json');
writeFileSync(ovalFile, JSON.stringify(trackFile(OVAL)));

const race = (...flags) =>
  JSON.parse(
    whirlkart('race', '--track', 'clover-hills', '--laps', '1', '--json', ...flags).stdout,
  );

describe('race', () => {
  test('reports each kart, and the seed alone decides the result', () => {
    const result = race();
    expect(result.karts.map(({ place }) => place).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    for (const kart of result.karts) {
      expect(kart).toEqual({
        name: expect.any(String),
        place: kart.place,
        finished: true,
        seconds: kart.lapSeconds[0],
        lapSeconds: [expect.any(Number)],
        score: 0,
        rescues: expect.any(Number),
      });
    }
    expect(race('--seed', '1')).toEqual(result);
    expect(race('--seed', '2').hash).not.toBe(result.hash);
  });

  test('traces each kart at each tick, and --no-drift holds', () => {
    const trace = join(folder, 'trace.jsonl');
    const readTrace = () =>
      readFileSync(trace, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    const { ticks } = race('--bots', '2', '--skill', 'hard', '--trace', trace);
    const lines = readTrace();
    expect(lines).toHaveLength(ticks * 2);
    expect(Object.keys(lines[0])).toEqual([
      'tick',
      'kart',
      'position',
      'up',
      'mph',
      'mode',
      'drifting',
    ]);
    expect(new Set(lines.map(({ mode }) => mode))).toEqual(new Set(['ground', 'air']));
    expect(lines.some(({ drifting }) => drifting)).toBe(true);
    race('--bots', '2', '--skill', 'hard', '--no-drift', '--trace', trace);
    expect(readTrace().some(({ drifting }) => drifting)).toBe(false);
  });

  test('--no-items changes the race', () => {
    expect(race('--no-items').karts).not.toEqual(race().karts);
  });

  test('--class sets the pace, and --mirror turns the track over', () => {
    const seconds = ['slow', 'normal', 'fast'].map(
      (name) => race('--bots', '1', '--skill', 'expert', '--class', name).karts[0].seconds,
    );
    expect(seconds[0]).toBeGreaterThan(seconds[1] * 1.1);
    expect(seconds[1]).toBeGreaterThan(seconds[2] * 1.1);
    const trace = join(folder, 'mirror.jsonl');
    const meanX = (...flags) => {
      race('--bots', '1', '--trace', trace, '--force', ...flags);
      const lines = readFileSync(trace, 'utf8').trim().split('\n');
      return lines.reduce((sum, line) => sum + JSON.parse(line).position[0], 0) / lines.length;
    };
    expect(meanX('--mirror') / meanX()).toBeCloseTo(-1, 1);
  });

  test('takes a track file', () => {
    expect(whirlkart('race', '--track', ovalFile, '--bots', '1', '--laps', '1').stdout).toMatch(
      /^Place .*\n1 /,
    );
  });
});

test('track list shows built-in tracks, then mods', () => {
  const tracks = JSON.parse(whirlkart('track', 'list', '--json', '--mod', ovalFile).stdout);
  expect(tracks[0]).toEqual({
    id: 'clover-hills',
    name: 'Clover Hills',
    kind: 'circuit',
    lengthMetres: expect.any(Number),
    modes: ['race', 'trial', 'roam'],
  });
  expect(tracks.at(-1).id).toBe('test');
});

test.each([
  [['race'], 2, /required option '--track/],
  [['race', '--track', 'clover-hills', '--bots', '13'], 2, /from 1 to 12/],
  [['rase'], 2, /unknown command 'rase'/],
  [['race', '--track', 'nowhere'], 1, /no track "nowhere"; choose from clover-hills/],
  [['race', '--track', 'missing.json'], 1, /missing\.json: there is no such file/],
  [
    ['race', '--track', 'clover-hills', '--trace', join(folder, 'no', 'trace')],
    1,
    /no such file or folder/,
  ],
  [['serve', '--mod', 'LICENSE'], 1, /LICENSE: this is not a track file/],
])('%j exits with %i and one message', (args, status, message) => {
  const result = whirlkart(...args);
  expect([result.status, result.stdout]).toEqual([status, '']);
  expect(result.stderr).toMatch(message);
  expect(result.stderr.trim().split('\n')).toHaveLength(1);
  expect(existsSync(join(folder, 'no'))).toBe(false);
});

test('serve gives the game, its content and its health, and nothing else', async () => {
  const server = await serve(['--mod', ovalFile]);
  try {
    const get = (path, options) => fetch(server.url + path, options);
    expect((await get('healthz')).status).toBe(200);
    expect(await (await get('?track=test')).text()).toContain('<title>Whirlkart</title>');
    expect((await (await get('api/content')).json()).tracks.at(-1).id).toBe('test');
    for (const path of ['package.json', '..%2f..%2fpackage.json', '%E0%A4%A'])
      expect((await get(path)).status).toBe(404);
    expect((await get('', { method: 'POST' })).status).toBe(405);

    const second = whirlkart('serve', '--port', new URL(server.url).port);
    expect([second.status, second.stderr]).toEqual([1, expect.stringMatching(/port is in use/)]);
  } finally {
    await server.stop();
  }
});
