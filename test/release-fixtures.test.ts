// Everything that release 24eb5b9 stored opens whole, today and after the changes that later releases will make.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readContent } from '../src/cli/content.ts';
import { ProfileStore } from '../src/client/profile/store.ts';
import { BestRuns } from '../src/client/screens/trial/best-runs.ts';
import { decodeReplay, verifyReplay } from '../src/game/replay/index.ts';
import { buildTrack } from '../src/game/track/index.ts';
import { EditedMod } from '../src/studio/server/edited-mod.ts';
import { buildLaterRelease } from './support/later-release.ts';
import { stubLocalStorage } from './support/local-storage.ts';
import { ROOT, scratchFolder, serve } from './support/processes.ts';
import { hostRecords } from './support/records.ts';
import { recordsAt } from './support/replays.ts';

const scratch = scratchFolder();
const fixture = (name) => join(ROOT, 'test/fixtures/release-1', name);
const [expected, boards, storage] = ['expected', 'boards', 'local-storage'].map((name) =>
  JSON.parse(readFileSync(fixture(`${name}.json`), 'utf8')),
);
const content = readContent([fixture('mod')]);
const verify = (replay) => verifyReplay(replay, buildTrack(replay.plan.track));
let copies = 0;

afterEach(() => vi.unstubAllGlobals());

function copyOfDatabase() {
  const folder = join(scratch, `data-${copies++}`);
  cpSync(fixture('records.sqlite'), join(folder, 'records.sqlite'));
  return folder;
}

async function expectReleasedBoards({ board }, query = '') {
  for (const [track, released] of Object.entries(boards)) {
    const { status, past, ...answer } = await board(query, track);
    expect(answer).toEqual(released);
  }
}

const sendRun = (url, track, body) =>
  fetch(`${url}api/records/${track}?name=Thief`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/octet-stream' },
    body,
  });

test.each(Object.entries(expected.replays))('%s verifies', (name, verdict) => {
  const bytes = readFileSync(fixture(name));
  const file = name.endsWith('.zip') ? unzipSync(bytes)['race.wkreplay'] : bytes;
  expect(verify(decodeReplay(file))).toEqual(verdict);
});

test('the boards are as they were, and every stored run verifies', async () => {
  const dataFolder = copyOfDatabase();
  const host = await hostRecords({ content, dataFolder });
  await expectReleasedBoards(host);
  for (const [id, verdict] of Object.entries(expected.storedReplays))
    expect(verify(decodeReplay(await host.replay(id)))).toEqual(verdict);

  const [first] = boards['pocket-park'].records;
  const again = await sendRun(host.url, 'pocket-park', await host.replay(first.id));
  expect([again.status, await again.json()]).toEqual([200, first]);
  await expectReleasedBoards(await hostRecords({ content, dataFolder }));
});

test('the boards stay readable when the tracks were rebuilt or removed before the upgrade', async () => {
  const builtIn = readContent();
  const tracks = builtIn.tracks.map((track) => ({ ...track, laps: 5, features: [] }));
  const host = await hostRecords({ content: { ...builtIn, tracks }, dataFolder: copyOfDatabase() });
  expect(await host.names('clover-hills')).toEqual([]);
  await expectReleasedBoards(host, '?rules=1');
});

test.each(Object.entries(expected.ghosts))('%s is the run to beat, and verifies', (key, ghost) => {
  stubLocalStorage(storage);
  const [, , id, laps] = key.split('.');
  const track = content.tracks.find((candidate) => candidate.id === id);
  const best = new BestRuns().find({ track, options: { laps: Number(laps) } });
  expect({ seconds: best.finishSeconds[0], verify: verify(best) }).toEqual(ghost);
});

test('the profile keeps every value, also once it has been saved again', () => {
  stubLocalStorage(storage);
  const released = JSON.parse(storage['whirlkart.profile']);
  const { laps, ...choice } = released.choice;
  const upgraded = { ...released, version: 2, choice: { ...choice, options: { laps } } };
  const store = new ProfileStore(() => localStorage);
  expect([store.trouble, store.profile]).toMatchObject([undefined, upgraded]);
  store.change(() => {});
  expect(JSON.parse(localStorage.getItem('whirlkart.profile'))).toMatchObject(upgraded);
});

test('the studio shows the drafts', () => {
  const folder = join(scratch, 'mod');
  cpSync(fixture('mod'), folder, { recursive: true });
  cpSync(fixture('drafts'), join(folder, '.drafts'), { recursive: true });
  const { unsaved, files } = new EditedMod(folder).list();
  const drafts = unsaved.sort().map(([path, base]) => {
    const file = files.find((listed) => listed.path === path);
    return { path, base, text: file ? Buffer.from(file.data, 'base64').toString() : null };
  });
  expect(drafts).toEqual(expected.drafts);
});

describe('a later release', () => {
  async function start(name, edits) {
    const command = buildLaterRelease(join(scratch, name), edits);
    const flags = ['--mod', fixture('mod'), '--data', copyOfDatabase()];
    return {
      verifyFile(file) {
        const args = [...command, 'replay', 'verify', fixture(file), '--json'];
        return JSON.parse(spawnSync(process.execPath, args, { encoding: 'utf8' }).stdout);
      },
      /** `beforehand` is given the data folder before this release opens it. */
      async host(beforehand) {
        await beforehand?.(flags.at(-1));
        const server = await serve(flags, { command });
        onTestFinished(server.stop);
        return { url: server.url, ...recordsAt(server.url) };
      },
    };
  }

  test('with unused fields in a kart and new defaults in a track disturbs no replay and no board', async () => {
    const later = await start('new-fields', [
      ['game/simulation/create-kart.ts', /\bfinds: 0,/, '$& hornTicks: 7,'],
      ['game/content/roster.ts', /\btopSpeedMph: z\./, 'hornHertz: z.number().default(440), $&'],
      ['game/content/roster.ts', /\bextraMph: z\./, 'heightMetres: z.number().default(1), $&'],
      ['game/track/format.ts', /\btwoFaced: z\./, "weather: z.string().default('dry'), $&"],
      ['game/track/format.ts', /\brollDegrees: z\./, 'lamps: z.number().default(2), $&'],
    ]);
    expect(later.verifyFile('race.wkreplay')).toEqual(expected.replays['race.wkreplay']);
    // Today's code opens the database first, so the boards that it stores are the ones tested.
    const host = await later.host((dataFolder) => hostRecords({ content, dataFolder }));
    const served = await (await fetch(`${host.url}api/content`)).text();
    for (const field of ['"hornHertz":440', '"weather":"dry"']) expect(served).toContain(field);
    await expectReleasedBoards(host);
    const [first] = boards['pocket-park'].records;
    expect((await sendRun(host.url, 'pocket-park', await host.replay(first.id))).status).toBe(200);
  });

  test('with other handling starts fresh boards, and lists the old ones at ?rules=1', async () => {
    const later = await start('new-handling', [
      ['game/race/tick.ts', /HANDLING_VERSION = \d+/, 'HANDLING_VERSION = 99'],
    ]);
    const host = await later.host();
    for (const query of ['', '?rules=99']) {
      const fresh = { rules: 99, records: [], past: [{ rules: 1, changed: 'rules' }] };
      expect(await host.board(query, 'clover-hills')).toMatchObject(fresh);
    }
    await expectReleasedBoards(host, '?rules=1');
  });
});
