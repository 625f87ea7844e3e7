// Levels, stages and arenas in the game's screens, with a host whose answers the test holds back.
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { readAddress } from '../../src/client/screens/index.ts';
import { BOT_INPUT, hashRace } from '../../src/game/race/index.ts';
import { encodeReplay } from '../../src/game/replay/index.ts';
import {
  content,
  hasResults,
  joinRoom,
  openGame,
  openRoom,
  runUntil,
} from '../support/headless.ts';
import { LEVEL, LEVEL_TRACKS, levelMeshes, YARD } from '../support/level-mod.ts';
import { driveRace } from '../support/replays.ts';

const served = {
  ...content,
  tracks: [...content.tracks, ...LEVEL_TRACKS],
  cups: [{ id: 'breeze', name: 'Mixed Cup', tracks: ['ring', 'yard', 'yard-stage'] }],
};
let held;

beforeEach(() => {
  held = [];
  vi.stubGlobal(
    'fetch',
    (address, { signal } = {}) =>
      new Promise((resolve, reject) => {
        held.push({ name: String(address).split('/').at(-1), resolve, signal });
        signal?.addEventListener('abort', () => reject(signal.reason));
      }),
  );
});

afterEach(() => vi.unstubAllGlobals());

/** Answers every request, and then draws a frame or two. A body that is missing is a 404. */
async function answer(tabs, bodyOf = (name) => levelMeshes.read(name)) {
  do {
    for (const { name, resolve } of held.splice(0))
      resolve(new Response(bodyOf(name), { status: bodyOf(name) ? 200 : 404 }));
    await new Promise((resolve) => setTimeout(resolve, 30));
  } while (held.length > 0);
  for (const tab of [...tabs, ...tabs]) tab.frame(0);
}

const open = (query, options) => openGame(query, { served, ...options });
const trackOf = (tab) => tab.game.presenter.session.live.track.id;
const liveOf = (tab) => tab.game.presenter.session.live;

describe('at one screen', () => {
  test('the menu keeps its backdrop until the chosen level has come, and names the chosen one', async () => {
    const tab = open('mode=race');
    tab.act('choose', { track: 'yard' });
    expect(trackOf(tab)).toBe('ring');
    expect(tab.html()).toMatch(/class="summary">.*?Yard.*?Loading the track/);
    await answer([tab]);
    expect([tab.display.name, trackOf(tab)]).toEqual(['menu', 'yard']);
    tab.act('start');
    expect([tab.display.name, held.length]).toEqual(['race', 0]);
  });

  test('Start joins the download that the menu began, and Back leaves it', async () => {
    const tab = open('mode=race');
    tab.act('choose', { track: 'yard' });
    tab.act('start');
    expect([tab.display.name, held.length]).toEqual(['loading', 2]);
    tab.display.loading.cancel();
    tab.act('choose', { track: 'ring' });
    expect(held.every(({ signal }) => signal.aborted)).toBe(true);
    await answer([tab]);
    expect([tab.display.name, trackOf(tab)]).toEqual(['menu', 'ring']);
  });

  test.each([
    ['missing', () => undefined, `needs the mod that has the file meshes/${LEVEL.hash}.wkmesh`],
    ['damaged', () => LEVEL.bytes.slice(1), 'did not load: the mesh is damaged'],
  ])('a level that is %s is named, and can be tried again', async (_, bodyOf, words) => {
    const tab = open('track=yard');
    await answer([tab], (name) => (name === LEVEL.hash ? bodyOf() : levelMeshes.read(name)));
    expect(tab.text('track-loading')).toContain(words);
    tab.display.loading.retry();
    await answer([tab]);
    expect([tab.display.name, trackOf(tab)]).toEqual(['race', 'yard']);
  });

  test('a mirrored cup goes from a drawn track over a level to a stage, which has no laps', async () => {
    const tab = open('cup=breeze&mirror&bots=1&laps=2');
    runUntil([tab], () => hasResults(tab));
    tab.act('nextRace');
    expect(tab.display.name).toBe('loading');
    await answer([tab]);
    runUntil([tab], () => tab.text('section') === 'Cart Corner');
    expect(tab.text('lap')).toBe('1 /2');
    runUntil([tab], () => hasResults(tab));
    tab.act('nextRace');
    runUntil([tab], () => tab.display.model.player.progress.metres > 120);
    expect(tab.text('lap')).toMatch(/^[456]\d %$/);
    expect(tab.html()).not.toMatch(/>Lap/);
    runUntil([tab], () => hasResults(tab));
    expect(tab.display.model.cup.round).toBe(3);
  });

  test.each(['race', 'trial'])('a stage in the mode %s never speaks of laps', async (mode) => {
    const tab = open(`mode=${mode}&bots=1`);
    expect(tab.text('pick-laps')).toBeDefined();
    tab.act('choose', { track: 'yard-stage' });
    await answer([tab]);
    expect(tab.text('pick-laps')).toBeUndefined();
    tab.act('start');
    runUntil([tab], () => hasResults(tab));
    expect(tab.text('results')).not.toMatch(/\blap/i);
    expect(tab.display.model.trial?.unranked ?? '').not.toMatch(/laps/);
  });

  test.each([
    ['as it is', YARD],
    ['before it had movers', { ...YARD, movers: [] }],
  ])('a link’s ghost from the level %s can be raced', async (_, track) => {
    const alter = () => ({ inputs: [BOT_INPUT] });
    const run = encodeReplay(driveRace({ track, meshes: levelMeshes, alter }).replay);
    const stored = new Map();
    open('', { stored }).act('choose', { track: 'yard' });
    const tab = open('ghost=abc', { stored });
    // The backdrop's level comes first, which must not count as the player having moved on.
    const ghost = held.pop();
    await answer([tab]);
    held.push(ghost);
    await answer([tab], () => run);
    runUntil([tab], () => liveOf(tab).race.tick > 300);
    expect(tab.game.trials.ghostAt(tab.display.model.frame)).toBeDefined();
  });

  test('an arena is offered only for roaming, and is remembered through other pages', () => {
    const tab = open();
    tab.act('goTo', 'roam');
    tab.act('choose', { track: 'yard-arena' });
    for (const page of ['records', 'race', 'trial']) {
      tab.act('goTo', page);
      expect(tab.text('tracks')).toContain('Yard Stage');
      expect(tab.html()).not.toContain('Yard Arena');
    }
    tab.act('goTo', 'roam');
    expect(tab.display.model.choice.track).toBe('yard-arena');
    tab.act('raceNow');
    expect([tab.display.name, trackOf(tab)]).toEqual(['race', 'ring']);
  });

  test('a new player can roam at once if a mod has an arena, which no other mode can use', () => {
    const locksOnHome = (tab) => {
      tab.act('goTo', 'home');
      return tab.html().includes('Finish the Gale Cup');
    };
    const cups = [...served.cups, { id: 'gale', name: 'Gale Cup', tracks: ['ring'] }];
    const offers = [content, served].map((each) => ({ served: { ...each, cups } }));
    expect(offers.map((options) => locksOnHome(openGame('', options)))).toEqual([true, false]);
  });

  test('an arena’s address roams, and is refused with a mode that needs a course', async () => {
    const tab = open('track=yard-arena');
    await answer([tab]);
    runUntil([tab], () => liveOf(tab).race.tick > 400);
    expect([trackOf(tab), liveOf(tab).race.rules.mode]).toEqual(['yard-arena', 'roam']);
    expect(tab.html()).toContain('minimap');
    expect(() => readAddress('?track=yard-arena&mode=race', served, [])).toThrow(/from roam/);
  });
});

describe('in a room', () => {
  const send = (tab, command) => (tab.display.room ?? tab.display.model.room).send(command);
  const ticks = (room, tabs, count) => runUntil(tabs, () => count-- === 0, room);

  /** The host has the level, and the guest's requests for it are still unanswered. */
  async function startRace() {
    const room = openRoom(served, levelMeshes);
    const host = await joinRoom(room, 'Host', { served });
    send(host, { type: 'settings', change: { bots: 1, options: { laps: 3 } } });
    send(host, { type: 'vote', track: 'yard' });
    ticks(room, [host], 12);
    await answer([host]);
    const guest = await joinRoom(room, 'Guest', { served });
    send(host, { type: 'start' });
    ticks(room, [host, guest], 120);
    expect([host.display.name, guest.display.name]).toEqual(['race', 'loading']);
    expect(liveOf(host).confirmed.tick).toBe(0);
    return { room, host, guest };
  }

  function expectInStep(room, tabs) {
    ticks(room, tabs, 300);
    const [first, ...others] = tabs.map(liveOf);
    expect(first.confirmed.tick).toBeGreaterThan(200);
    for (const { confirmed, figures } of others)
      expect([hashRace(confirmed), figures.desyncs]).toEqual([hashRace(first.confirmed), 0]);
  }

  test('the grid waits for a guest’s download', async () => {
    const { room, host, guest } = await startRace();
    await answer([guest]);
    expectInStep(room, [host, guest]);
  });

  test('a guest who is too slow, and a spectator, join the race under way', async () => {
    const { room, host, guest } = await startRace();
    runUntil([host, guest], () => liveOf(host).confirmed.tick > 400, room);
    const late = await joinRoom(room, 'Late', { served });
    ticks(room, [host, guest, late], 60);
    await answer([guest, late]);
    expectInStep(room, [host, guest, late]);
    expect([guest, late].map(({ display }) => display.model.isSpectator)).toEqual([false, true]);
  });

  test('nobody waits for a guest whose download fails, and the race’s end brings them back', async () => {
    const { room, host, guest } = await startRace();
    await answer([guest], () => undefined);
    ticks(room, [host, guest], 30);
    expect(liveOf(host).confirmed.tick).toBeGreaterThan(0);
    runUntil([host, guest], () => !room.lobby.isRacing, room);
    expect(guest.display.name).toBe('lobby');
  });

  test('a vote for an arena counts only while the room roams', async () => {
    const room = openRoom({ ...served, tracks: served.tracks.toReversed() }, levelMeshes);
    const host = await joinRoom(room, 'Host', { served });
    const voteAfter = (command) => {
      send(host, command);
      ticks(room, [host], 12);
      return host.display.room.lobby.members[0].vote;
    };
    const vote = { type: 'vote', track: 'yard-arena' };
    const setMode = (mode) => voteAfter({ type: 'settings', change: { mode } });
    const votes = [voteAfter(vote), setMode('roam'), voteAfter(vote), setMode('race')];
    expect(votes).toEqual([null, null, 'yard-arena', null]);
    setMode('roam');
    voteAfter(vote);
    await answer([host]);
    send(host, { type: 'start' });
    runUntil([host], () => host.display.name === 'race' && liveOf(host).confirmed.tick > 300, room);
    expect([trackOf(host), liveOf(host).figures.desyncs]).toEqual(['yard-arena', 0]);
  });
});
