import { mkdtempSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openFolder } from '../../kit/ta/node/index.ts';
import { EditedMod } from './edited-mod.ts';

const [OLD, NEW, SPARE] = ['a', 'b', 'c'].map((digit) => digit.repeat(32));
const TRACK = 'tracks/yard.json';
const meshOf = (hash) => `tracks/meshes/${hash}.wkmesh`;

function openMod() {
  const folder = mkdtempSync(join(tmpdir(), 'whirlkart-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const mod = new EditedMod(folder);
  mod.editLock.request('page', true, () => undefined);
  for (const hash of [OLD, NEW, SPARE]) mod.meshes.put(hash, Buffer.from(hash));
  const write = (path, text) =>
    mod.change('page', {
      ...{ path, data: text && btoa(text), madeFrom: [mod.read(path).tag] },
      ...{ madeAtMilliseconds: Date.now(), isLeftover: false },
    });
  const meshesIn = ({ files }) =>
    files.map(({ path }) => path).filter((path) => path.endsWith('.wkmesh'));
  const save = () => {
    mod.save('page', []);
    return meshesIn(openFolder(folder));
  };
  return { folder, mod, write, save, drafted: () => meshesIn(mod.withDrafts()) };
}

test('a mesh lies beside a track for as long as one names it, and comes back with a backup', () => {
  const { mod, write, save, drafted } = openMod();
  write(TRACK, `{"mesh": "${OLD}"}`);
  expect(drafted()).toEqual([meshOf(OLD)]);
  expect(save()).toEqual([meshOf(OLD)]);
  write(TRACK, `{"mesh": "${NEW}"}`);
  expect(save()).toEqual([meshOf(NEW)]);
  write(TRACK, null);
  expect(save()).toEqual([]);
  mod.restore('page', mod.list().backups.find(({ reason }) => reason === 'earlier').id);
  expect(save()).toEqual([meshOf(OLD)]);
});

test('a mesh stays while another file names it, even one with a fault', () => {
  const { write, save } = openMod();
  write(TRACK, `{"mesh": "${OLD}"}`);
  write('tracks/other.json', `{"mesh": "${OLD}", `);
  save();
  write(TRACK, null);
  expect(save()).toEqual([meshOf(OLD)]);
});

test('a saved track gets a lost mesh back when its model is baked again', () => {
  const { mod, write, save, drafted } = openMod();
  const lost = 'd'.repeat(32);
  write(TRACK, `{"mesh": "${lost}"}`);
  expect(save()).toEqual([]);
  mod.addMesh(lost, Buffer.from(lost));
  expect(drafted()).toEqual([meshOf(lost)]);
});

test('an old mesh is removed only if no backup names it', () => {
  const { folder, write, save } = openMod();
  write(TRACK, `{"mesh": "${OLD}"}`);
  save();
  write(TRACK, null);
  save();
  for (const hash of [OLD, SPARE]) utimesSync(join(folder, '.meshes', `${hash}.wkmesh`), 0, 0);
  save();
  expect(readdirSync(join(folder, '.meshes'))).toEqual([
    '.gitignore',
    `${OLD}.wkmesh`,
    `${NEW}.wkmesh`,
  ]);
});
