// Everything that release 24eb5b9 stored opens whole, today and after the changes that later releases will make.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { distance } from '../src/base/math/index.ts';
import { readContent } from '../src/cli/content.ts';
import { ProfileStore } from '../src/client/profile/store.ts';
import { BestRuns } from '../src/client/screens/trial/best-runs.ts';
import { USUAL_RULES } from '../src/game/content/index.ts';
import { finishSeconds } from '../src/game/race/index.ts';
import { decodeReplay, encodeReplay, PosePlayer, verifyReplay } from '../src/game/replay/index.ts';
import { buildTrack } from '../src/game/track/index.ts';
import { EditedMod } from '../src/studio/server/edited-mod.ts';
import { buildLaterRelease } from './support/later-release.ts';
import { stubLocalStorage } from './support/local-storage.ts';
import { ROOT, scratchFolder, serve } from './support/processes.ts';
import { hostRecords } from './support/records.ts';
import { driveRace, recordsAt } from './support/replays.ts';

const scratch = scratchFolder();
const fixture = (name) => join(ROOT, 'test/fixtures/release-1', name);
const [expected, boards, storage] = ['expected', 'boards', 'local-storage'].map((name) =>
  JSON.parse(readFileSync(fixture(`${name}.json`), 'utf8')),
);
const content = readContent([fixture('mod')]);
const OLDER = { valid: false, hash: null, reason: expect.stringContaining('older handling') };
let copies = 0;

afterEach(() => vi.unstubAllGlobals());

function copyOfDatabase() {
  const folder = join(scratch, `data-${copies++}`);
  cpSync(fixture('records.sqlite'), join(folder, 'records.sqlite'));
  return folder;
}

async function expectReleasedBoards({ board }) {
  for (const [track, released] of Object.entries(boards)) {
    const { status, past, ...answer } = await board('?rules=1', track);
    expect(answer).toEqual({ ...released, class: 'normal', mirror: false });
  }
}

const sendRun = (url, track, body) =>
  fetch(`${url}api/records/${track}?name=Thief`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/octet-stream' },
    body,
  });

/** It has the hash that the release gave, and its poses show each kart's laps and finish. */
function expectWhole(replay, { hash }) {
  const track = buildTrack(replay.plan.track);
  expect([replay.hash, verifyReplay(replay, track)]).toEqual([hash, OLDER]);
  const reel = new PosePlayer(replay, track);
  reel.show(0);
  const starts = structuredClone(reel.poses);
  reel.show(replay.ticks);
  expect(reel.race.karts.map(finishSeconds)).toEqual(replay.finishSeconds);
  for (const [kart, { position }] of reel.poses.entries())
    expect(distance(position, starts[kart].position)).toBeGreaterThan(1);
}

test.each(Object.entries(expected.replays))('%s plays from its poses', (name, verdict) => {
  const bytes = readFileSync(fixture(name));
  const file = name.endsWith('.zip') ? unzipSync(bytes)['race.wkreplay'] : bytes;
  expectWhole(decodeReplay(file), verdict);
});

test('the boards are past ones, apart from every current one, and every stored run plays', async () => {
  const dataFolder = copyOfDatabase();
  const host = await hostRecords({ content, dataFolder });
  await expectReleasedBoards(host);
  for (const [id, verdict] of Object.entries(expected.storedReplays))
    expectWhole(decodeReplay(await host.replay(id)), verdict);
  for (const track of Object.keys(boards)) {
    expect(await host.board('', track)).toMatchObject({ records: [], past: [{ rules: 1 }] });
    for (const query of ['?rules=1&class=fast', '?rules=1&mirror=on'])
      expect(await host.board(query, track)).toMatchObject({ records: [], past: [] });
  }

  const [first] = boards['pocket-park'].records;
  const again = await sendRun(host.url, 'pocket-park', await host.replay(first.id));
  expect([again.status, await again.json()]).toEqual([
    422,
    { error: expect.stringContaining('another release') },
  ]);
  await expectReleasedBoards(await hostRecords({ content, dataFolder }));
});

test('the boards stay readable when the tracks were rebuilt or removed before the upgrade', async () => {
  const builtIn = readContent();
  const tracks = builtIn.tracks.map((track) => ({ ...track, laps: 5, features: [] }));
  const host = await hostRecords({ content: { ...builtIn, tracks }, dataFolder: copyOfDatabase() });
  expect(await host.names('clover-hills')).toEqual([]);
  await expectReleasedBoards(host);
});

test.each(Object.entries(expected.ghosts))(
  '%s is raced, but is not the run to beat',
  (key, ghost) => {
    stubLocalStorage(storage);
    const [, , id, laps] = key.split('.');
    const track = content.tracks.find((candidate) => candidate.id === id);
    const challenge = { ...USUAL_RULES, mode: 'trial', track, options: { laps: Number(laps) } };
    const shown = new BestRuns().findGhost(challenge);
    expect([shown.finishSeconds[0], new BestRuns().find(challenge)]).toEqual([
      ghost.seconds,
      undefined,
    ]);
    expectWhole(shown, ghost.verify);
  },
);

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
        const args = [...command, 'replay', 'verify', file, '--json'];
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
    const track = content.tracks.find(({ id }) => id === 'pocket-park');
    const { replay } = driveRace({ track, options: { laps: track.laps } });
    const [file, bytes] = [join(scratch, 'today.wkreplay'), encodeReplay(replay)];
    writeFileSync(file, bytes);
    expect(later.verifyFile(file)).toEqual({ valid: true, hash: replay.hash });
    // Today's code opens the database first, so the boards that it stores are the ones tested.
    const host = await later.host(async (dataFolder) => {
      const today = await hostRecords({ content, dataFolder, track: track.id });
      await today.submit(bytes, 'Ann');
    });
    const served = await (await fetch(`${host.url}api/content`)).text();
    for (const field of ['"hornHertz":440', '"weather":"dry"']) expect(served).toContain(field);
    await expectReleasedBoards(host);
    expect(await host.names(track.id)).toEqual(['Ann']);
    expect((await sendRun(host.url, track.id, bytes)).status).toBe(200);
  });

  test('with other handling starts fresh boards, and lists the old ones at ?rules=1', async () => {
    const later = await start('new-handling', [
      ['game/race/tick.ts', /HANDLING_VERSION = \d+/, 'HANDLING_VERSION = 99'],
    ]);
    const host = await later.host();
    for (const query of ['', '?rules=99']) {
      const fresh = { rules: 99, records: [], past: [{ rules: 1 }] };
      expect(await host.board(query, 'clover-hills')).toMatchObject(fresh);
    }
    await expectReleasedBoards(host);
  });
});
