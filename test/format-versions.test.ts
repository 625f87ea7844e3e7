// When a format's version goes up, these tests fail until each older version has an upgrade step
// and a file in test/fixtures.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { NewerVersionError, parseAs } from '../src/base/text/index.ts';
import { readContexts } from '../src/cli/bank/contexts.ts';
import { parseProfile } from '../src/client/profile/format.ts';
import { GHOST } from '../src/client/screens/trial/best-runs.ts';
import { parseContent } from '../src/game/content/index.ts';
import { decodeReplay } from '../src/game/replay/index.ts';
import { decodeMesh, digestOf } from '../src/game/track/index.ts';
import { CONTROLLER, TEMPLATE } from '../src/kit/anim/format.ts';
import { CUTSCENE } from '../src/kit/cutscene/format.ts';
import { parseAccepted } from '../src/kit/ta/audit/accepted-format.ts';
import { RecordStore } from '../src/kit/ta/node/installs/record.ts';
import { ROOT, scratchFolder } from './support/processes.ts';

const scratch = scratchFolder();
const fixture = (name) => readFileSync(join(ROOT, 'test/fixtures', name));

afterEach(() => vi.unstubAllEnvs());

const asFormat = (format) => (bytes) => parseAs(JSON.parse(bytes), format, format.name);
const asContent = (bytes) => parseContent({ path: 'file.json', bytes });

/** For a reader that finds its own file. */
const fromFile = (path, read) => (bytes) => {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), bytes);
  vi.stubEnv('XDG_CONFIG_HOME', scratch);
  return read();
};

/** By default, the fixture of version N is `NAME-N.json`, and its `version` key holds that number. */
const FORMATS = {
  track: { read: asContent },
  roster: { read: asContent },
  items: { read: asContent },
  cups: { read: asContent },
  mix: { read: asContent },
  effects: { read: asContent },
  theme: { read: asContent },
  cutscene: { read: asFormat(CUTSCENE) },
  template: { read: asFormat(TEMPLATE) },
  controller: { read: asFormat(CONTROLLER) },
  profile: { read: parseProfile },
  'accepted-findings': { read: parseAccepted },
  contexts: { read: fromFile('whirlkart/contexts.json', readContexts) },
  installs: {
    read: fromFile('.whirlkart-installs/record.json', () => new RecordStore(scratch).read()),
    load: (version) =>
      Buffer.from(
        unzipSync(fixture(`installs-${version}.zip`))['game/.whirlkart-installs/record.json'],
      ),
  },
  ghost: {
    read: asFormat(GHOST),
    load: (version) =>
      JSON.parse(fixture(`release-${version}/local-storage.json`))['whirlkart.ghost.pocket-park.2'],
  },
  replay: {
    read: decodeReplay,
    load: (version) => fixture(`replay-${version}.wkreplay`),
    versionOf: (bytes) => bytes[8],
    withVersion: (bytes, version) => bytes.fill(version, 8, 9),
  },
  mesh: {
    read: (bytes) => decodeMesh(bytes, digestOf(bytes)),
    load: (version) => fixture(`mesh-${version}.wkmesh`),
    versionOf: (bytes) => bytes[4],
    withVersion: (bytes, version) => bytes.fill(version, 4, 5),
  },
};

describe.each(Object.entries(FORMATS))('the %s format', (name, format) => {
  const {
    read,
    load = (version) => fixture(`${name}-${version}.json`),
    versionOf = (bytes) => JSON.parse(bytes).version,
    withVersion = (bytes, version) =>
      Buffer.from(JSON.stringify({ ...JSON.parse(bytes), version })),
  } = format;

  test('refuses a newer version, and opens a fixture of each older one', () => {
    let refusal = '';
    try {
      read(withVersion(load(1), 99));
    } catch (error) {
      refusal = error.message;
    }
    const newer = /version 99 is newer than this release reads \((\d+)\); update Whirlkart/;
    expect(refusal).toMatch(newer);
    const newest = Number(refusal.match(newer)[1]);
    for (let version = 1; version === 1 || version < newest; version++) {
      expect(versionOf(load(version))).toBe(version);
      expect(() => read(load(version))).not.toThrow();
    }
  });
});

test('every format that the source declares is tested above', () => {
  const declared = readdirSync(join(ROOT, 'src'), { recursive: true })
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .map((name) => readFileSync(join(ROOT, 'src', name), 'utf8'))
    .filter((code) => /\bversion: z\.literal\(\w+\),/.test(code))
    .flatMap((code) => [...code.matchAll(/'whirlkart-([a-z-]+)'/g)].map(([, name]) => name));
  expect(new Set([...declared, 'replay', 'mesh'])).toEqual(new Set(Object.keys(FORMATS)));
});

test('the steps run in order from the version of a file, whether it is text or an object', () => {
  const step = (older) => ({ ...older, steps: [...older.steps, older.version] });
  const schema = z.object({ version: z.literal(3), steps: z.array(z.number()) });
  const format = { name: 'test', version: 3, schema, upgrades: { 1: step, 2: step } };
  for (const encode of [JSON.stringify, (file) => file]) {
    const read = (version) => parseAs(encode({ format: 'test', version, steps: [] }), format, 'it');
    expect([1, 2, 3].map((version) => read(version).steps)).toEqual([[1, 2], [2], []]);
    expect(() => read(4)).toThrow(NewerVersionError);
  }
});
