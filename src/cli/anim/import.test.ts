import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { body, box, modelOf, tyres } from '../../../test/support/cars.ts';
import { scratchFolder, whirlkart } from '../../../test/support/processes.ts';
import { folderOf } from '../../../test/support/sources.ts';
import { writeGlb } from '../../kit/anim/node/index.ts';
import { importForStudio } from '../studio/import-model.ts';
import { runImport } from './import-run.ts';

const folder = scratchFolder();

function wedge(name) {
  const data = Buffer.from(new Float32Array([-1, 0, -2, 0, 1, 2, 1, 0, -2]).buffer);
  const model = {
    asset: { version: '2.0' },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:;base64,${data.toString('base64')}` }],
  };
  writeFileSync(join(folder, name), JSON.stringify(model));
  return join(folder, name);
}

const entryIn = (roster) => JSON.parse(readFileSync(roster, 'utf8')).karts[0];
const edit = (file, from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));

test("importing again keeps a modder's edits, and another model needs --force", async () => {
  const mod = join(folder, 'mod');
  const first = await runImport(wedge('Red Wedge.gltf'), mod, {});
  expect(entryIn(first.roster)).toMatchObject({ name: 'Red Wedge', model: 'red-wedge' });
  edit(first.roster, /"topSpeedMph": [\d.]+/, '"topSpeedMph": 99');
  edit(first.controller, /"clips": \{\s*\}/, '"clips": { "hop": null }');

  const second = await runImport(first.file, mod, { scale: 0.5, name: 'Slice' });
  expect(second.missingClips).toEqual(['hop']);
  expect(entryIn(first.roster)).toMatchObject({ name: 'Slice', topSpeedMph: 99 });

  const other = wedge('other.gltf');
  await expect(runImport(other, mod, { id: 'red-wedge' })).rejects.toThrow('--force');
  await expect(runImport(other, mod, { id: 'pippin' })).rejects.toThrow('has its own');
  expect((await runImport(other, mod, { id: 'red-wedge', force: true })).ok).toBe(true);
});

test('the studio imports again over copies that have no receipts', async () => {
  const files = [{ path: 'wedge.gltf', data: readFileSync(wedge('wedge.gltf'), 'base64') }];
  const first = await importForStudio({ files }, join(folder, 'first'), folderOf({}));
  const mod = folderOf(
    Object.fromEntries(first.files.map(({ path, data }) => [path, Buffer.from(data, 'base64')])),
  );
  const second = await importForStudio({ files, scale: 0.5 }, join(folder, 'second'), mod);
  expect(second.files.map(({ path }) => path)).toEqual([
    'models/wedge.glb',
    'models/wedge.controller.json',
  ]);
  expect(second.files[0].data).not.toBe(first.files[0].data);
});

test('a model that does not fit gets a report and exit status 1, and nothing is written', () => {
  const mod = join(folder, 'none');
  const { status, stdout } = whirlkart(
    'anim',
    'import',
    wedge('a.gltf'),
    '--as',
    'driver',
    '--out',
    mod,
    '--json',
  );
  expect([status, existsSync(mod)]).toEqual([1, false]);
  expect(JSON.parse(stdout)).toMatchObject({
    ok: false,
    missingClips: expect.arrayContaining(['idle']),
  });
});

test('the command counts wheels, and asks what a statue is', async () => {
  const run = async (name, shapes) => {
    writeFileSync(join(folder, name), await writeGlb(modelOf(shapes)));
    return whirlkart(
      'anim',
      'import',
      join(folder, name),
      '--mod',
      join(folder, name, '..', 'asked'),
      '--json',
    );
  };
  const statue = await run('statue.glb', [box([0.6, 1.8, 0.3])]);
  expect([statue.status, existsSync(join(folder, 'asked'))]).toEqual([1, false]);
  expect(statue.stderr).toContain('give --as kart or --as driver');
  const car = await run('car.glb', [body(), ...tyres()]);
  expect(JSON.parse(car.stdout).wheels).toEqual({ found: 4, added: 0 });
});

test('the studio is told which choice is needed, and no flag or scratch path', async () => {
  const data = Buffer.from(await writeGlb(modelOf([box([0.6, 1.8, 0.3])]))).toString('base64');
  const files = [{ path: 'Statue.vrm', data }];
  const ask = (choices) =>
    importForStudio({ files, ...choices }, join(folder, 'asking'), folderOf({}));
  expect(await ask({})).toEqual({
    needs: ['as'],
    cause: 'Statue.vrm: it is not plain whether this is a kart or a driver',
  });
  expect(await ask({ as: 'kart', id: 'pippin' })).toMatchObject({ needs: ['id', 'force'] });
  expect(await ask({ as: 'kart', id: 'pippin', force: true })).toMatchObject({ ok: true });
});
