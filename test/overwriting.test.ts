// What the commands may replace, and what they must not.
import { execFile } from 'node:child_process';
import {
  appendFileSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encodeWav } from '../src/kit/ta/index.ts';
import { ROOT, scratchFolder } from './support/processes.ts';
import { OVAL, trackFile } from './support/scenes.ts';
import { archiveOf } from './support/sources.ts';

const scratch = scratchFolder();

/** A working folder with these files in it, and a home of its own. */
function folderWith(contents) {
  const home = mkdtempSync(join(scratch, 'home-'));
  const cwd = join(home, 'work');
  const at = (path) => join(cwd, path);
  const put = (path, content) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  };
  for (const entry of Object.entries(contents)) put(...entry);
  const read = (path) => readFileSync(at(path), 'latin1');
  const run = (words, state = join(home, 'state')) =>
    new Promise((resolve) => {
      const command = [join(ROOT, 'dist/cli/main.js'), ...words.split(' ')];
      const env = { ...process.env, XDG_STATE_HOME: state, XDG_CONFIG_HOME: cwd };
      execFile(process.execPath, command, { cwd, env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  const snapshot = () =>
    readdirSync(cwd, { recursive: true })
      .filter((path) => statSync(at(path)).isFile())
      .sort()
      .map((path) => [path, read(path)]);
  return {
    at,
    put,
    read,
    edit: (path, from, to) => put(path, read(path).replace(from, to)),
    async succeeds(words, state) {
      expect(await run(words, state)).toMatchObject({ status: 0 });
    },
    async refuses(words, cause) {
      const before = snapshot();
      expect(await run(words)).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
      expect(snapshot()).toEqual(before);
    },
  };
}

const TRACK = JSON.stringify(trackFile(OVAL));
const YARD = 'x,y\n0,0\n200,0\n200,100\n0,100\n';
const RACE = 'race --bots 1 --laps 1 --track';
const wav = (level) =>
  encodeWav({ sampleRate: 8000, channels: [new Float32Array(800).fill(level)] });
const TRIANGLE = Buffer.from(new Float32Array([-1, 0, -2, 0, 1, 2, 1, 0, -2]).buffer);
const gltfOf = (uri) =>
  JSON.stringify({
    asset: { version: '2.0' },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri }],
  });
const INPUT = /input.*which would be lost/;
const EDITED = /has been edited.*--force/;

describe('an input is not written over, even with --force', () => {
  test.for([
    'mine.json',
    'deep/../mine.json',
    'link.json',
    'hard.json',
    'shortcut/../../mine.json',
  ])('a track that is spelled %s', async (spelling) => {
    const { at, refuses } = folderWith({ 'mine.json': TRACK, 'deep/down/a': '' });
    symlinkSync(at('mine.json'), at('link.json'));
    symlinkSync(at('deep/down'), at('shortcut'));
    linkSync(at('mine.json'), at('hard.json'));
    await refuses(`${RACE} mine.json --record ${spelling} --force`, INPUT);
  });

  test.for([
    [`${RACE} test --mod mod --trace mod/mine.json`, { 'mod/mine.json': TRACK }],
    [`${RACE} test --mod mod --trace mod/a.ufo`, { 'mod/a.ufo': archiveOf({ 'a.json': TRACK }) }],
    ['track import yard.csv --out new/../yard.csv', { 'yard.csv': YARD }],
    ['hpi pack mod --target mod/notes.txt', { 'mod/notes.txt': 'mine', 'mod/a': '1' }],
    ['hpi extract b.ufo --target .', { 'b.ufo': archiveOf({ a: '1', 'b.ufo': '2' }) }],
    [
      'mount flatten game --target game/sounds',
      { 'game/sounds/b': 'mine', 'game/a.ufo': archiveOf({ a: '1', b: '2' }) },
    ],
    [
      'anim import car.gltf --as kart --mod .',
      { 'car.gltf': gltfOf('models/car.glb'), 'models/car.glb': TRIANGLE },
    ],
    [
      'anim import car.gltf --as kart --mod . --map car.roster.json',
      { 'car.gltf': gltfOf('car.bin'), 'car.bin': TRIANGLE, 'car.roster.json': '{"clips":{}}' },
    ],
  ])('%s', ([words, contents]) => folderWith(contents).refuses(`${words} --force`, INPUT));

  test('nor do two outputs share a file', async () => {
    const { at, refuses } = folderWith({ 'mine.json': TRACK, 'out/a': '' });
    symlinkSync(at('out'), at('shortcut'));
    await refuses(`${RACE} mine.json --record out/x --trace shortcut/x`, /this same file/);
  });
});

describe('a file that a person may have edited takes --force', () => {
  test('track import replaces its own work, until it is edited', async () => {
    const { at, read, edit, succeeds, refuses } = folderWith({ 'yard.csv': YARD });
    const words = 'track import yard.csv --out yard.json';
    await succeeds(`${words} --name First`);
    await succeeds(`${words} --name Second`);
    // On another machine, or with a home that cannot be written to, the same bytes are no loss.
    await succeeds(`${words} --name Second`, at('yard.csv'));
    edit('yard.json', 'Second', 'My own');
    await refuses(`${words} --name Second`, EDITED);
    await succeeds(`${words} --name Third --force`);
    expect(read('yard.json')).toContain('Third');
    await refuses(`${RACE} clover-hills --trace yard.json`, EDITED);
  });

  test('race writes neither output if one is refused', async () => {
    const { refuses } = folderWith({ 'mine.json': TRACK, 'best.wkreplay': 'my best lap' });
    await refuses(`${RACE} mine.json --record best.wkreplay --trace new.jsonl`, EDITED);
  });

  test('stretch keeps another recording, and its own result once that has grown', async () => {
    const { at, succeeds, refuses } = folderWith({ 'a.wav': wav(0.1), 'b.wav': wav(0.2) });
    await refuses('stretch a.wav b.wav --dilation 1', EDITED);
    await succeeds('stretch a.wav c.wav --dilation 2');
    appendFileSync(at('c.wav'), 'a tag');
    await refuses('stretch a.wav c.wav --dilation 2', EDITED);
  });

  test("hpi pack packs again after a change, but not over the game's archive", async () => {
    const { put, succeeds, refuses } = folderWith({
      'mod/a': '1',
      'totala1.hpi': archiveOf({ b: '2' }),
    });
    await succeeds('hpi pack mod --target mod/mod.ufo');
    put('mod/a', 'changed');
    await succeeds('hpi pack mod --target mod/mod.ufo');
    await refuses('hpi pack mod --target totala1.hpi', EDITED);
  });

  test('anim keeps overrides and comments, and stops at any other edit', async () => {
    const { put, read, edit, succeeds, refuses } = folderWith({
      'car.gltf': gltfOf('car.bin'),
      'car.bin': TRIANGLE,
    });
    const importing = 'anim import car.gltf --as kart --mod mod';
    const generating = 'anim generate mod/models --template kart --out mod/models';
    const [controller, model] = ['mod/models/car.controller.json', 'mod/models/car.glb'];
    await succeeds(importing);
    edit('mod/car.roster.json', '"karts"', '// Tuned by hand.\n  "karts"');
    edit(controller, /"clips": \{\s*\}/, '"clips": { "hop": null }');
    await succeeds(`${importing} --scale 0.5 --name Slice`);
    expect(read('mod/car.roster.json')).toMatch(/Tuned by hand.*Slice/s);

    edit(controller, /"fadeSeconds": [\d.]+/, '"fadeSeconds": 0.77');
    await refuses(generating, /car.controller.json: this file has been edited/);
    await refuses(importing, /car.controller.json: this file has been edited/);
    await succeeds(`${generating} --force`);
    expect(JSON.parse(read(controller)).overrides.clips).toEqual({ hop: null });

    put(model, Buffer.from(read(model).replace('"steer_left"', '"steer_mine"'), 'latin1'));
    await refuses(importing, /car.glb: this file has been edited/);
  });

  test('ctx keeps the comments in its file', async () => {
    const stored = readFileSync(join(ROOT, 'test/fixtures/contexts-1.json'), 'utf8');
    const { read, succeeds } = folderWith({ 'whirlkart/contexts.json': `// Mine.\n${stored}` });
    await succeeds('ctx use patched');
    expect(read('whirlkart/contexts.json')).toMatch(/^\/\/ Mine.*"current": "patched"/s);
  });
});

describe('sounds merge into the game', () => {
  const tableOf = (text) => archiveOf({ 'gamedata/sound.tdf': text });
  const GAME = {
    'game/totala1.hpi': archiveOf({ 'sounds/clank.wav': wav(0) }),
    'game/rev31.gp3': tableOf('[TANK]{ok=clank;}'),
    'game/mod.ufo': tableOf('[TANK]{ok=first;}'),
  };
  const TABLE = 'game/gamedata/sound.tdf';
  const words = `sounds merge game --out ${TABLE}`;

  test("follows a mod that has changed, and keeps a person's lines and table", async () => {
    const { put, read, succeeds, refuses } = folderWith(GAME);
    await succeeds(words);
    put('game/mod.ufo', tableOf('[TANK]{ok=second;}'));
    await succeeds(words);
    expect(read(TABLE)).toMatch(/^\[TANK\]\{ok=second;\}\s*$/);

    const mine = `${read(TABLE)}[MINE]{ok=hello;}\n`;
    put(TABLE, mine);
    await refuses(words, /one of the sources.*--force/);
    await succeeds(`${words} --force`);
    expect(read(`${TABLE}.bak`)).toBe(mine);
    await succeeds(words);
    expect(read(TABLE)).toMatch(/ok=second.*ok=hello/s);
  });

  test('does not drop what another merge put there, nor replace a table that is no source', async () => {
    const { succeeds, refuses, put } = folderWith({ ...GAME, 'extra.tdf': '[NEW]{ok=new;}' });
    await succeeds(`sounds merge game extra.tdf --out ${TABLE}`);
    put('game/other.ufo', tableOf('[OTHER]{ok=other;}'));
    await refuses(words, /one of the sources/);
    await refuses('sounds merge game --out extra.tdf', EDITED);
  });
});
