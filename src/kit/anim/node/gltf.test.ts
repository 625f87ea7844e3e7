import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test/support/processes.ts';
import { createRandom, nextRandom } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { parseModel, readModel, writeGlb } from './gltf.ts';

const folder = scratchFolder();
const CORNERS = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const bytesOf = (numbers) => Buffer.from(new Float32Array(numbers).buffer);
const inline = (bytes) => `data:application/octet-stream;base64,${bytes.toString('base64')}`;

function pngHeader(pixels) {
  const bytes = Buffer.from(`89504e470d0a1a0a0000000d49484452${'00'.repeat(17)}`, 'hex');
  bytes.writeUInt32BE(pixels, 16);
  bytes.writeUInt32BE(pixels, 20);
  return bytes;
}

const accessor = { bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 };
const triangle = (changes = {}) =>
  JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [accessor],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: inline(bytesOf(CORNERS)) }],
    ...changes,
  });

function save(name, content) {
  const file = join(folder, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}
const cornersOf = (document) => [...document.getRoot().listAccessors()[0].getArray()];
const readWith = (uri) =>
  readModel(
    save('home/pack/models/a.gltf', `\uFEFF${triangle({ buffers: [{ byteLength: 36, uri }] })}`),
  );

test.each([
  'Data/my%20car.bin',
  'data\\MY CAR.BIN',
  './Data/my car.bin',
  '../shared.bin',
  'C:\\Users\\artist\\100%.bin',
])('finds the buffer %s', async (uri) => {
  for (const name of ['models/Data/my car.bin', 'shared.bin', 'models/100%.bin'])
    save(`home/pack/${name}`, bytesOf(CORNERS));
  expect(cornersOf(await readWith(uri))).toEqual(CORNERS);
});

test('reads nothing outside the project', async () => {
  const far = save('home/far.bin', bytesOf(CORNERS));
  save('home/pack/notes.txt', bytesOf(CORNERS));
  symlinkSync(far, join(dirname(save('home/pack/models/a.gltf', '')), 'link.bin'));
  for (const uri of ['../../far.bin', '..%2F..%2Ffar.bin', far, 'link.bin', '../notes.txt'])
    await expect(readWith(uri)).rejects.toThrow("outside the model's project");
  await expect(readWith('http://127.0.0.1/far.bin')).rejects.toThrow('never fetched');
});

test('sparse data is filled in', async () => {
  const sparse = {
    count: 1,
    indices: { bufferView: 0, componentType: 5121 },
    values: { bufferView: 0, byteOffset: 12 },
  };
  const file = save(
    'sparse.gltf',
    triangle({ accessors: [{ ...accessor, bufferView: undefined, sparse }] }),
  );
  expect(cornersOf(await readModel(file))).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 0]);
});

const chain = (count) =>
  Array.from({ length: count }, (_, at) => ({ children: at + 1 < count ? [at + 1] : [] }));

test.each([
  ['empty', ''],
  ['an FBX', 'Kaydara FBX Binary  \0'],
  ['an OBJ', '# cube\nv 1 0 0\n'],
  ['an archive', 'PK\x03\x04'],
  ['not a glTF', '{ "format": "whirlkart-track" }'],
  ['only glTF 2', triangle({ asset: { version: '1.0' } })],
  ['extension ACME_fur', triangle({ extensionsRequired: ['ACME_fur'] })],
  ['more than its data holds', triangle({ accessors: [{ ...accessor, count: 4 }] })],
  ['when decoded', triangle({ accessors: [{ ...accessor, bufferView: undefined, count: 2e9 }] })],
  [
    '3,000,000 triangles',
    triangle({ accessors: [{ ...accessor, bufferView: undefined, count: 9e6 }] }),
  ],
  ['50001 nodes', triangle({ nodes: chain(50_001) })],
  ['nested too deeply', triangle({ nodes: chain(300) })],
  ['its own ancestor', triangle({ nodes: [{ children: [1] }, { children: [0] }] })],
  [
    'NaN',
    triangle({ buffers: [{ byteLength: 36, uri: inline(bytesOf(CORNERS.with(1, Number.NaN))) }] }),
  ],
  ['cut short', triangle({ buffers: [{ byteLength: 36, uri: inline(bytesOf([1])) }] })],
  ['texture "paint.png" is missing', triangle({ images: [{ uri: 'paint.png' }] })],
  ['30000 by 30000 pixels', triangle({ images: [{ uri: inline(pngHeader(30_000)) }] })],
])('refuses by name: %s', async (cause, content) => {
  const file = save('bad.gltf', content);
  await expect(readModel(file)).rejects.toMatchObject({
    file,
    message: expect.stringContaining(cause),
  });
});

test('a mutated or truncated GLB is read or refused, and never crashes the reader', async () => {
  const glb = await writeGlb(await readModel(save('good.gltf', triangle())));
  const random = createRandom(7);
  const below = (count) => Math.floor(nextRandom(random) * count);
  const digits = [...glb.keys()].filter((at) => glb[at] >= 48 && glb[at] <= 57);
  const outcomes = new Set();
  for (let round = 0; round < 300; round++) {
    const bytes = glb.slice(0, round % 10 === 0 ? below(glb.length) : undefined);
    if (round % 2 === 0) bytes[below(bytes.length)] = below(256);
    else bytes[digits[below(digits.length)]] = 48 + below(10);
    const outcome = await parseModel(bytes, () => new Uint8Array()).then(
      () => 'read',
      (error) => (error instanceof InputError ? 'refused' : error),
    );
    outcomes.add(outcome);
  }
  expect(outcomes).toEqual(new Set(['read', 'refused']));
});
