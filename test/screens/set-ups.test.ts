// Rules, series and seating are separate choices, and every combination must work.
import { describe, expect, test } from 'vitest';
import { allModes } from '../../src/game/modes/index.ts';
import {
  content,
  hasResults,
  joinRoom,
  openGame,
  openRoom,
  runUntil,
} from '../support/headless.ts';
import { builtIn } from '../support/replays.ts';

const SPLIT_PLAYERS = [0, 1].map((device) => ({
  device,
  kart: content.karts[device].id,
  driver: content.drivers[device].id,
}));

async function begin(mode, series, seating) {
  const change = { mode, series, options: { minutes: 1 }, bots: 2 };
  if (seating === 'online') {
    const room = openRoom();
    const tab = await joinRoom(room, 'Host');
    const next = () => (tab.display.room ?? tab.display.model.room).send({ type: 'start' });
    tab.display.room.send({ type: 'settings', change });
    next();
    return { tab, room, next };
  }
  const tab = openGame();
  tab.act('goTo', seating === 'split' ? 'split' : series === 'cup' ? 'cup' : mode);
  tab.act('choose', { ...change, splitPlayers: SPLIT_PLAYERS });
  tab.act('start');
  return { tab, next: () => tab.act('nextRace') };
}

describe.each(allModes())('$id', (mode) => {
  const cases = ['single', 'cup'].flatMap((series) =>
    ['solo', 'split', 'online'].map((seating) => [series, seating]),
  );
  test.each(cases)('as a %s race, %s, reaches its results', async (series, seating) => {
    const { tab, room, next } = await begin(mode.id, series, seating);
    const finish = () => runUntil([tab], () => hasResults(tab) && !room?.lobby.isRacing, room);
    finish();
    const { race, seats, track } = tab.display.model;
    const players = seating === 'split' ? 2 : 1;
    expect([race.rules.mode, seats.length]).toEqual([mode.id, players]);
    expect(race.karts).toHaveLength(players + (mode.hasRivals ? 2 : 0));
    expect(race.rules.items.length > 0).toBe(mode.hasItems);
    expect(tab.html()).toContain('data-testid="results"');
    if (series === 'single') return;

    next();
    runUntil([tab], () => !hasResults(tab), room);
    finish();
    const { cup } = tab.display.model;
    expect([track.id, tab.display.model.track.id, cup.round]).toEqual(['ring', 'ring-2', 2]);
    expect(cup.standings[0].points).toBeGreaterThan(15);
  });
});

test('free roam has no end by itself, and gets one in a cup or a room', async () => {
  const optionsAt = (query) => openGame(query).display.model.race.rules.options;
  expect(optionsAt('track=ring&mode=roam')).toEqual({});
  expect(optionsAt('cup=breeze&series=cup&mode=roam')).toEqual({ minutes: 3 });
  const room = openRoom();
  const tab = await joinRoom(room, 'Host');
  tab.display.room.send({ type: 'settings', change: { mode: 'roam' } });
  tab.display.room.send({ type: 'start' });
  runUntil([tab], () => tab.display.name === 'race', room);
  expect(tab.display.model.race.rules.options).toEqual({ minutes: 3 });
});

test('a room races at most nine laps of a track that suggests more', async () => {
  const served = { ...content, tracks: [{ ...content.tracks[0], laps: 40 }] };
  const room = openRoom(served);
  const tab = await joinRoom(room, 'Host', { served });
  tab.display.room.send({ type: 'start' });
  runUntil([tab], () => tab.display.name === 'race', room);
  expect(tab.text('lap')).toBe('1 /9');
});

test.each([
  ['track=ring', 'race', undefined, 'race'],
  ['cup=breeze', 'race', 2, 'cup'],
  ['track=ring&mode=cup', 'race', 2, 'cup'],
  ['cup=breeze&mode=race', 'race', undefined, 'race'],
  ['cup=breeze&mode=trial', 'trial', undefined, 'trial'],
  ['cup=breeze&mode=trial&series=cup', 'trial', 2, 'cup'],
])('the address %s starts the mode %s', (query, mode, rounds, analyticsMode) => {
  const { display, reported } = openGame(query);
  expect([display.model.race.rules.mode, display.model.cup?.rounds]).toEqual([mode, rounds]);
  expect(reported.map(({ facts }) => facts.mode)).toEqual([analyticsMode]);
});

test('the HUD has a bar for each lap, and one for a time limit', () => {
  const served = { ...content, tracks: [...content.tracks, builtIn.tracks[0]] };
  const barsAt = (query) =>
    openGame(query, { served })
      .html()
      .match(/--done/g).length;
  expect(barsAt('track=ring&laps=4')).toBe(4);
  expect(barsAt('track=clover-hills&mode=roam&minutes=2')).toBe(1);
});
