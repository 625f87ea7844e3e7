import { afterEach, expect, test, vi } from 'vitest';
import { CRATE, LEVEL, levelMeshes, YARD } from '../../../test/support/level-mod.ts';
import { MeshLoader } from './mesh-loader.ts';

const HOST = new URL('http://127.0.0.1/game/');
const LEVEL_ONLY = { ...YARD, props: [] };
const CRATE_ONLY = { ...YARD, level: undefined };

/** Gives the list of requests, which grows. */
function stubHost(bodyOf = (hash, _cache) => levelMeshes.read(hash)) {
  const requests = [];
  vi.stubGlobal('fetch', async ({ pathname }, { cache }) => {
    requests.push(`${cache} ${pathname}`);
    const body = bodyOf(pathname.split('/').at(-1), cache);
    return new Response(body, { headers: { 'Content-Length': String(body.length) } });
  });
  return requests;
}

afterEach(() => vi.unstubAllGlobals());

test('it reports the bytes of all meshes together, and fetches each once', async () => {
  const [requests, loader, onProgress] = [stubHost(), new MeshLoader(HOST), vi.fn()];
  const meshes = await loader.load(YARD, { onProgress });
  await loader.load(LEVEL_ONLY);
  const totalBytes = LEVEL.size + CRATE.size;
  expect(onProgress).toHaveBeenLastCalledWith({ loadedBytes: totalBytes, totalBytes });
  expect(meshes.get(CRATE.hash)).toEqual(levelMeshes.get(CRATE.hash));
  expect(requests).toEqual([LEVEL, CRATE].map(({ hash }) => `default /game/api/meshes/${hash}`));
});

test('a damaged copy in the browser’s cache is replaced', async () => {
  stubHost((_, cache) => (cache === 'reload' ? LEVEL.bytes : LEVEL.bytes.slice(0, 99)));
  expect((await new MeshLoader(HOST).load(LEVEL_ONLY)).get(LEVEL.hash).parts).toHaveLength(3);
});

test('a host that cannot be reached is named as the cause', async () => {
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
  await expect(new MeshLoader(HOST).load(CRATE_ONLY)).rejects.toThrow(
    'a model of "Yard" did not load: the host is out of reach',
  );
});

test('a load that is cancelled keeps nothing', async () => {
  stubHost();
  const [loader, controller] = [new MeshLoader(HOST), new AbortController()];
  const loading = loader.load(YARD, { signal: controller.signal });
  controller.abort('no more');
  await expect(loading).rejects.toBe('no more');
  expect(loader.get(LEVEL.hash)).toBeUndefined();
});

test('over its limit it forgets the oldest meshes, but never the latest track’s', async () => {
  stubHost();
  const loader = new MeshLoader(HOST, 1);
  const kept = () => [LEVEL, CRATE].map(({ hash }) => loader.get(hash) !== undefined);
  await loader.load(YARD);
  expect(kept()).toEqual([true, true]);
  await loader.load(CRATE_ONLY);
  expect(kept()).toEqual([false, true]);
});
