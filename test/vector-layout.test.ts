// See the note on `Vector`: one careless literal anywhere in a program halves the simulation's speed.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ROOT } from './support/processes.ts';

const WRITES = 10_000;

/** The bytes that optimised code allocates for a write to a vector, in a new process. */
function bytesPerWrite(setUp) {
  const script = `
    import { getHeapStatistics } from 'node:v8';
    import { vector } from './src/base/math/index.ts';
    ${setUp}
    const vectors = Array.from({ length: ${WRITES} }, () => vector(0.5, 0.5, 0.5));
    function move(all) {
      for (let index = 0; index < all.length; index++) all[index].x += 0.001;
    }
    eval('%PrepareFunctionForOptimization(move)');
    move(vectors.slice(0, 9));
    eval('%OptimizeFunctionOnNextCall(move)');
    move(vectors);
    gc();
    const before = getHeapStatistics().used_heap_size;
    move(vectors);
    console.log(getHeapStatistics().used_heap_size - before);`;
  const flags = ['--allow-natives-syntax', '--expose-gc', '--import=tsx', '--input-type=module'];
  return Number(execFileSync(process.execPath, [...flags, '-e', script], { cwd: ROOT })) / WRITES;
}

test('vectors are written in place once the game, the server and the studio are loaded', () => {
  const modules = ['server/index', 'studio/server/index', 'game/track/index', 'game/replay/index'];
  const imports = modules.map((path) => `import './src/${path}.ts';`).join('\n');
  expect(bytesPerWrite(imports)).toBeLessThan(4);
});

test('a literal with the same keys and other values is enough to spoil that', () => {
  expect(bytesPerWrite("globalThis.axes = { x: 'a', y: 'b', z: 'c' };")).toBeGreaterThan(8);
});
