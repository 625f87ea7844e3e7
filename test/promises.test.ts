// What users depend on. A change here breaks their programs or their files.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readContent } from '../src/cli/content.ts';
import {
  checkTrack,
  createRace,
  HANDLING_VERSION,
  hashRace,
  runBots,
} from '../src/game/race/index.ts';
import { buildTrack, parseTrack } from '../src/game/track/index.ts';
import { ROOT } from './support/processes.ts';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
const blocksIn = (page, language) =>
  [...read('docs', page).matchAll(/```(\w+)\n(.*?)```/gs)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);

test.each([
  ['anim', 'Animator InputError generateController parseController parseTemplate'],
  ['anim/three', 'ModelAnimator describeScene'],
  ['camera', 'CameraDirector ChaseCamera copyPose createPose interpolatePose'],
  [
    'race',
    'TICKS_PER_SECOND cloneRace copyRace createRace finishSeconds hashRace lapSeconds speedMph stepRace',
  ],
  [
    'cutscene',
    'CutscenePlayer GameParameters InputError TIME_DILATION cameraAt parseTimeline propertyAt subtitlesAt',
  ],
  ['cutscene/web', 'CutsceneAudio QaPanel'],
  ['stretch', 'DILATION_RANGE DilationCurve Stretcher stretch'],
  ['stretch/web', 'StretchPlayer'],
  ['telemetry', 'Logbook Tracker formatEntry posthogAdapter sensorsAdapter'],
  ['telemetry/web', 'flushWithPage httpAdapter'],
  ['tutorial', 'Guide LessonGate'],
  ['tutorial/web', 'Spotlight'],
  [
    'track',
    'InputError buildMeshTrack buildTrack createRaycast decodeMesh meshHashesOf mirrorTrack parseTrack withCourse',
  ],
])('whirlkart/%s exports what it always has', async (name, names) => {
  expect(
    Object.keys(await import(join(ROOT, 'src', 'exports', `${name}.ts`)))
      .sort()
      .join(' '),
  ).toBe(names);
});

const FIXTURES = ['track', 'roster', 'items', 'cups', 'mix', 'effects'].map(
  (name) => `test/fixtures/${name}-1.json`,
);

test('files of version 1 open whole', () => {
  const content = readContent(FIXTURES.map((path) => join(ROOT, path)));
  const [track, roster, items, cups, mix, effects] = FIXTURES.map((path) => JSON.parse(read(path)));
  expect(content.tracks.at(-1)).toMatchObject(track);
  expect([content.karts.slice(-1), content.drivers.slice(-1)]).toEqual([
    roster.karts,
    roster.drivers,
  ]);
  expect(content.items.slice(-items.items.length)).toEqual(items.items);
  expect(content.cups.slice(-1)).toEqual(cups.cups);
  expect([content.sounds.slice(-1), content.voices.slice(-1)]).toEqual([mix.sounds, mix.voices]);
  for (const effect of effects.effects)
    expect(content.effects.find(({ id }) => id === effect.id)).toMatchObject(effect);
  expect(checkTrack(buildTrack(content.tracks.at(-1)))).toEqual({
    ok: true,
    lengthMetres: 1163,
    problems: [],
  });
});

// It must not vary by machine. When the handling changes it, raise HANDLING_VERSION too, and say why.
test('a race has its known hash', () => {
  const track = buildTrack(parseTrack(read(FIXTURES[0])));
  const { items } = JSON.parse(read(FIXTURES[2]));
  const race = runBots(createRace(track, { entrants: [{}, {}, {}, {}], items }), track);
  expect([race.phase, HANDLING_VERSION, hashRace(race)]).toEqual(['finished', 2, '87d3052d']);
});

test("the manual's track passes its check", () => {
  expect(checkTrack(buildTrack(parseTrack(blocksIn('formats.md', 'json')[0]))).problems).toEqual(
    [],
  );
});

test("the manual's scripts run against the built package", () => {
  const [race, camera] = blocksIn('libraries.md', 'js').map((input) =>
    execFileSync(process.execPath, ['--input-type=module'], {
      cwd: ROOT,
      input,
      encoding: 'utf8',
      env: { ...process.env, FORCE_COLOR: '0' },
    }),
  );
  expect(race).toMatch(/^1 Hare [\d.]+\n2 Tortoise [\d.]+\n$/);
  expect(camera).toMatch(/x: 0, y: 3\.\d+, z: [67]\d\./);
});
