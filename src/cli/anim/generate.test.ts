import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, whirlkart } from '../../../test/support/processes.ts';

const folder = scratchFolder();

test('--json reports every model, and one that does not fit sets the exit status', () => {
  const models = Object.entries({ car: ['FL', 'FR', 'RL', 'RR'], trike: ['FL', 'FR', 'RL'] }).map(
    ([name, wheels]) => {
      const file = join(folder, `${name}.gltf`);
      const nodes = wheels.map((corner) => ({ name: `Wheel_${corner}` }));
      writeFileSync(
        file,
        JSON.stringify({
          asset: { version: '2.0' },
          scenes: [{ nodes: [...nodes.keys()] }],
          nodes,
        }),
      );
      return file;
    },
  );
  const { status, stdout } = whirlkart(
    'anim',
    'generate',
    ...models,
    '--template',
    'kart',
    '--out',
    folder,
    '--json',
  );
  const controller = join(folder, 'car.controller.json');
  expect(JSON.parse(stdout).models).toMatchObject([
    {
      file: models[0],
      ok: true,
      controller,
      clips: {},
      missingClips: expect.arrayContaining(['roll']),
    },
    { ok: false, controller: null, missingBones: expect.arrayContaining(['wheel_rear_right']) },
  ]);
  expect([status, existsSync(controller)]).toEqual([1, true]);
});
