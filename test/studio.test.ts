import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { encodeWav, fileOf, packArchive } from '../src/kit/ta/index.ts';
import { scratchFolder, serve, whirlkart } from './support/processes.ts';

const corpus = process.env.WHIRLKART_CORPUS;
const mod = join(scratchFolder(), 'mod');
const bytesOf = (text) => new TextEncoder().encode(text);
const wav = encodeWav({ sampleRate: 11025, channels: [new Float32Array(100).fill(0.5)] });
const start = (...args) => serve([], { command: ['dist/cli/main.js', ...args] });

function write(path, content) {
  mkdirSync(dirname(join(mod, path)), { recursive: true });
  writeFileSync(join(mod, path), content);
}

let server;
const ask = (path, options) => fetch(server.url + path, options);
const json = async (path) => (await ask(path)).json();

/** As written: `fetch` would tidy the path and refuse the header. */
function statusOf(path, headers = {}) {
  return new Promise((resolve, reject) => {
    const { port } = new URL(server.url);
    get({ host: '127.0.0.1', port, path, headers }, (response) =>
      resolve(response.resume().statusCode),
    ).on('error', reject);
  });
}

beforeAll(async () => {
  write(
    'gamedata/SOUND.TDF',
    `[FIRST] { ok=zero; }
     [SCOUT] { select=Hello.wav; selecttext=Hi; Select1=; select2=gone; select4=cutoff; ok0=never;
               count11=one; dance=never; }
     [MUTE] { }`,
  );
  write('gamedata/allsound.tdf', '[EXIT] { sound=hello; }');
  write('guis/main.gui', '[G0] { [COMMON] { name=Other; } }\n[G1] { [COMMON] { name=exit; } }');
  write(
    'units/Scout.fbi',
    `[UNITINFO] { UnitName=SCOUT; Name=Scout; Description=Fast; SoundCategory=scout; Weapon2=gun;
                  ExplodeAs=blast; }`,
  );
  write('units/lost.fbi', '[UNITINFO] { UnitName=LOST; SoundCategory=typo; }');
  write('units/mute.fbi', '[UNITINFO] { UnitName=MUTE; SoundCategory=mute; }');
  write('weapons/all.tdf', '[GUN] { ID=7; soundstart=Hello; soundtrigger=1; burst=3; }');
  write('Sounds/HELLO.wav', wav);
  write('Sounds/broken.wav', wav.slice(0, 20));
  write('page.html', '<script>alert(1)</script>');
  write('../secret.txt', 'outside the mod');
  write('old.ufo', packArchive([fileOf('sounds/hello.wav', bytesOf('older'))]));
  server = await start('mount', mod, '--server');
});

afterAll(() => server?.stop());

test('a unit holds exactly the keys that play, and three weapon slots', async () => {
  const unused = { weaponId: 0, name: '', soundStart: '', soundHit: '', soundWater: '' };
  const empty = { ...unused, soundTrigger: false, burst: 0 };
  const gun = { weaponId: 7, name: 'GUN', soundStart: 'hello', soundTrigger: true, burst: 3 };
  expect(await json('api/studio/unit/sCOUT')).toEqual({
    name: 'scout',
    title: 'Scout — Fast',
    category: 'SCOUT',
    sounds: { select: 'hello', select1: '', select2: 'gone', count11: 'one' },
    weapons: [
      { slot: 'primary', index: 1, ...empty },
      { slot: 'secondary', index: 2, ...empty, ...gun },
      { slot: 'tertiary', index: 3, ...empty },
    ],
    explodeAs: 'BLAST',
  });
  expect((await json('api/studio/unit/lost')).sounds).toEqual({ ok: 'zero' });
  expect(await json('api/studio/unit/mute')).not.toHaveProperty('sounds');
  const { weapons } = await json('api/studio/unit/scout?weapon1=gun&weapon2=NONE');
  expect(weapons.map(({ name }) => name)).toEqual(['GUN', '', '']);
  expect(await json('api/studio/weapons')).toMatchObject([gun]);
});

test.each([
  ['/api/studio/unit/', 400],
  ['/api/studio/unit/nobody', 404],
  ['/api/studio/unit/100%', 400],
  ['/api/studio/sound/gone', 404],
  ['/api/studio/sound/..%2Fsecret', 400],
  ['/api/studio/sound/a%5Cb', 400],
  ['/api/vfs/../secret.txt', 404],
  ['/api/view/..%2Fsecret.txt', 404],
  ['/api/view/sounds/hello.wav?source=nothing.ufo', 404],
  ['/api/browse/nowhere', 404],
  ['/api/constructor', 404],
])('%s is refused with %i', async (path, status) => {
  expect(await statusOf(path)).toBe(status);
});

test('a sound is sent with or without its extension, and only once', async () => {
  for (const name of ['hello', 'Hello.WAV']) {
    const response = await ask(`api/studio/sound/${name}`);
    expect(response.headers.get('Content-Type')).toBe('audio/wav');
    expect(new Uint8Array(await response.arrayBuffer())).toEqual(wav);
    const known = { 'If-None-Match': response.headers.get('ETag') };
    expect(await statusOf('/api/vfs/sounds/hello.wav', known)).toBe(304);
  }
});

test('the file routes list, describe and tell the layers apart', async () => {
  const { entries } = await json('api/vfs/');
  expect(entries.slice(0, 3).map(({ name }) => name)).toEqual(['gamedata', 'guis', 'Sounds']);
  expect(entries.at(-1)).toEqual({ name: 'page.html', path: 'page.html', type: 'file', size: 25 });
  expect((await json('api/vfs/sounds/hello.wav?layering')).layers).toMatchObject([
    { kind: 'folder', active: true },
    { kind: 'archive', active: false, size: 5 },
  ]);
  expect(await (await ask('api/view/sounds/hello.wav?source=old.ufo')).text()).toBe('older');
  expect(await json('api/describe/sounds/hello.wav')).toMatchObject({ sampleRate: 11025 });
  expect((await json('api/vfs/sounds/broken.wav?describe')).problems).toHaveLength(1);
  expect(await json('api/vfs/nothing')).toEqual({ error: 'there is no file nothing' });
  expect(await json('api/stats')).toMatchObject({ archives: 1, units: 3, categories: 3 });
});

test('gadgets and problems are listed', async () => {
  expect(await json('api/studio/gadgets')).toMatchObject([
    { sound: 'EXIT', name: 'exit', place: { file: 'guis/main.gui', line: 2 } },
  ]);
  const { target, problems } = JSON.parse(whirlkart('sounds', 'check', mod, '--json').stdout);
  expect(problems.map(({ code }) => code)).toContain('variant-gap');
  expect(await json('api/studio/problems')).toEqual({ target, problems });
});

test("a mod's page is never served as one", async () => {
  const { headers } = await ask('api/vfs/page.html');
  expect(headers.get('Content-Type')).toBe('application/octet-stream');
  expect(headers.get('X-Content-Type-Options')).toBe('nosniff');
});

test('only this machine is answered, and only its own page may reload', async () => {
  for (const path of ['/', '/api/stats']) {
    expect(await statusOf(path, { Host: 'localhost:9' })).toBe(200);
    expect(await statusOf(path, { Host: 'mods.example' })).toBe(403);
    expect(await statusOf(path, { Host: 'localhost.mods.example' })).toBe(403);
  }
  expect(await statusOf('/api/studio/bank?reload', { 'Sec-Fetch-Site': 'cross-site' })).toBe(403);
  expect((await ask('api/stats', { method: 'POST' })).status).toBe(405);
});

test('a reload reads the disk again, and one that fails keeps the mount', async () => {
  write('units/new.fbi', '[UNITINFO] { UnitName=NEW; }');
  expect(await statusOf('/api/studio/unit/new')).toBe(404);
  expect(await statusOf('/api/studio/bank?reload')).toBe(200);
  renameSync(mod, `${mod}-moved`);
  expect(await statusOf('/api/studio/bank?reload')).toBe(422);
  renameSync(`${mod}-moved`, mod);
  expect(await statusOf('/api/studio/unit/new')).toBe(200);
});

test("without a path, the studio opens the game's own bank", async ({ onTestFinished }) => {
  const own = await start('studio');
  onTestFinished(own.stop);
  const { bank, layers } = await (await fetch(`${own.url}api/studio/bank`)).json();
  const { sounds } = await (await fetch(`${own.url}api/studio/unit/${bank.units[0].name}`)).json();
  const [stem] = Object.values(sounds);
  expect(await (await fetch(`${own.url}api/studio/sound/${stem}`)).text()).toMatch(/^RIFF/);
  // A size would mean that every sound had been synthesised before the page could show.
  expect(layers[0].files).toContainEqual({ path: `sounds/${stem}.wav` });
  expect(whirlkart('studio', '--base', mod).stderr).toContain('give its path too');
});

test.skipIf(!corpus)('every unit of a large mod is answered', async ({ onTestFinished }) => {
  const folder = join(corpus, 'ta/mayhem');
  const large = await start('studio', folder);
  onTestFinished(large.stop);
  const names = readdirSync(join(folder, 'UnitsM')).filter((name) => /\.fbi$/i.test(name));
  expect(names).toHaveLength(500);
  for (const name of names) {
    const unit = await (await fetch(`${large.url}api/studio/unit/${name.slice(0, -4)}`)).json();
    expect(unit.category, name).toBeTruthy();
    expect(Object.keys(unit.sounds ?? {}).join(), name).not.toMatch(/text|[A-Z]/);
  }
});
