import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { parseController } from '../index.ts';
import { generateFiles, readMap, readTemplate } from './index.ts';

const CORPUS = process.env.WHIRLKART_CORPUS;
const driver = readTemplate('driver');
let folder: string;
const at = (path: string) => join(folder, path);

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'whirlkart-anim-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

function put(path: string, text: string): string {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), text);
  return at(path);
}

function putModel(path: string, ...extraClips: string[]): string {
  const bytes = Buffer.from(new Float32Array([1, 0, 0, 0]).buffer);
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'RightArm' }],
    buffers: [
      { byteLength: 16, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` },
    ],
    bufferViews: [{ buffer: 0, byteLength: 16 }],
    accessors: ['SCALAR', 'VEC3'].map((type) => ({
      bufferView: 0,
      componentType: 5126,
      count: 1,
      type,
    })),
    animations: ['Idle', 'Hit', 'Cheer', 'Throw', ...extraClips].map((name) => ({
      name,
      samplers: [{ input: 0, output: 1 }],
      channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
    })),
  };
  return put(path, JSON.stringify(gltf));
}

const run = (more = {}) =>
  generateFiles({ models: [at('in')], template: driver, outFolder: at('out'), ...more });
const statuses = async (more = {}) => (await run(more)).map(({ status }) => status);
const mapOf = (map: object) => readMap(put('map.json', JSON.stringify(map)), driver);
const stored = (id: string) => parseController(readFileSync(at(`out/${id}.controller.json`)));

test('a changed template makes files stale, and one run updates all and keeps overrides', async () => {
  putModel('in/Ann.gltf', 'Lob');
  putModel('in/deep/Bob.gltf', 'Lob');
  expect(await statuses({ check: true })).toEqual(['stale', 'stale']);
  expect(existsSync(at('out'))).toBe(false);
  await run({ map: mapOf({ models: { 'ann.gltf': { throw: 'Lob' } } }) });
  expect(await statuses({ check: true })).toEqual(['unchanged', 'unchanged']);

  const template = { ...driver, layers: driver.layers.slice(0, 2) };
  expect(await run({ template, check: true })).toMatchObject([{ ok: false }, { ok: false }]);
  expect(stored('ann').layers).toEqual(driver.layers);
  expect(await statuses({ template })).toEqual(['written', 'written']);
  expect(stored('ann')).toMatchObject({
    model: '../in/Ann.gltf',
    layers: template.layers,
    clips: { throw: { name: 'Lob', seconds: 1 } },
  });
  expect(stored('bob').clips.throw.name).toBe('Throw');
});

test('overrides follow a model that moves, and a damaged controller is left alone', async () => {
  putModel('in/ann.gltf', 'Lob');
  await run({ map: mapOf({ throw: 'Lob' }) });
  renameSync(at('in'), at('moved'));
  const models = [at('moved')];
  expect(await run({ models })).toMatchObject([{ status: 'written', clips: { throw: 'Lob' } }]);
  const file = put('out/ann.controller.json', '{\n<<<<<<<');
  expect((await run({ models }))[0].error).toMatch(/ann.controller.json:2: .* mend or delete it/);
  expect(readFileSync(file, 'utf8')).toBe('{\n<<<<<<<');
});

test('a map for all passes by models that lack its clip, unless all do', async () => {
  putModel('in/ann.gltf', 'Lob');
  putModel('in/bob.gltf');
  expect(await statuses({ map: mapOf({ throw: 'Lbo' }) })).toEqual(['failed', 'failed']);
  const [ann, bob] = await run({ map: mapOf({ throw: 'Lob' }) });
  expect([ann.clips.throw, bob.clips.throw]).toEqual(['Lob', 'Throw']);
  expect(bob.findings[0].message).toMatch(/"Lob" for "throw" was passed over/);
});

test('models of one name get a file each, in one run or in several', async () => {
  const [red, blue, green] = ['red', 'blue', 'green'].map((team) =>
    putModel(`in/${team}/hero.gltf`),
  );
  const names = async (...models: string[]) =>
    (await run({ models })).map(({ controller }) => basename(controller ?? '', '.controller.json'));
  expect(await names(red, blue, red)).toEqual(['red-hero', 'blue-hero']);
  expect(await names(green)).toEqual(['hero']);
  expect(await names(putModel('Hero.gltf'), blue, green)).toEqual([
    expect.stringMatching(/.-hero$/),
    'blue-hero',
    'hero',
  ]);
});

test('a bad model does not stop the batch', async () => {
  const models = [
    put('in/bad.glb', 'glTF, but not much of it'),
    at('absent.glb'),
    putModel('in/good.gltf'),
  ];
  expect(await run({ models })).toMatchObject([
    { ok: false, controller: null, error: expect.stringContaining('bad.glb') },
    { ok: false, controller: null, error: expect.stringContaining('absent.glb') },
    { ok: true, controller: at('out/good.controller.json') },
  ]);
  expect(readdirSync(at('out'))).toEqual(['good.controller.json']);
});

describe.skipIf(!CORPUS)('models from elsewhere', () => {
  const bind = async (path: string, template = driver) =>
    (await run({ models: [`${CORPUS}/models/${path}`], template }))[0];

  test('the knight', async () => {
    expect(await bind('Knight.glb')).toMatchObject({
      ok: true,
      clips: { idle: 'Sit_Chair_Idle', throw: 'Throw', hit: 'Hit_A', cheer: 'Cheer' },
    });
    expect(stored('knight').bones).toMatchObject({ head: 'head', upper_arm_right: 'upperarm.r' });
  });

  test('the soldier, with stand-ins', async () => {
    const { ok, clips, findings } = await bind('soldier');
    expect([ok, clips.idle, clips.throw]).toEqual([true, 'drive', 'attack-melee-right']);
    expect(clips.look_left).toBeUndefined();
    expect(findings).toContainEqual(expect.objectContaining({ kind: 'stand-in', slot: 'throw' }));
  });

  test('the fox does not fit', async () => {
    const { ok, controller, clips, findings } = await bind('Fox.glb');
    expect([ok, controller, clips]).toEqual([false, null, {}]);
    const errors = findings.filter(({ severity }) => severity === 'error');
    expect(errors.map(({ slot }) => slot)).toEqual(['idle', 'hit', 'cheer', 'throw']);
    expect(errors[0].candidates.toSorted()).toEqual(['Run', 'Survey', 'Walk']);
  });

  test('the truck is a kart, with no clips', async () => {
    expect(await bind('truck', readTemplate('kart'))).toMatchObject({ ok: true, clips: {} });
    expect(stored('vehicle-truck-red').bones.wheel_rear_left).toBe('wheel-back-left');
  });
});
