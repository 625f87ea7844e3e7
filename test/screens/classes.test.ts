// The class, the mirror and the steering assist, in every seating.
import { describe, expect, test } from 'vitest';
import { readAddress } from '../../src/client/screens/index.ts';
import { INPUT_BITS, SKILLS } from '../../src/game/race/index.ts';
import {
  content,
  hasResults,
  joinRoom,
  openGame,
  openRoom,
  runUntil,
} from '../support/headless.ts';

const FAST_MIRROR = { speedClass: 'fast', mirror: true };
const SPLIT_PLAYERS = [0, 1].map((device) => ({
  device,
  kart: content.karts[device].id,
  driver: content.drivers[device].id,
}));
const startX = ({ display }) => display.model.track.world.start.position.x;
const PLAIN_X = startX(openGame('track=ring'));

async function begin(seating, change, prepare = () => {}) {
  if (seating === 'online') {
    const room = openRoom();
    const tab = await joinRoom(room, 'Host');
    prepare(tab);
    tab.display.room.send({ type: 'settings', change });
    tab.display.room.send({ type: 'start' });
    runUntil([tab], () => tab.display.name === 'race', room);
    return { tab, room };
  }
  const tab = openGame();
  prepare(tab);
  tab.act('goTo', seating === 'split' ? 'split' : 'race');
  tab.act('choose', { splitPlayers: SPLIT_PLAYERS, ...change });
  tab.act('start');
  return { tab };
}

/** Drives for a second or so, and gives for each seat the share of its ticks that were assisted. */
function assistedShares(tab, room) {
  tab.isDrivenByBot = false;
  const { ticks } = tab.reported.at(-1);
  const drive = (count, from = ticks.length) => {
    runUntil([tab], () => ticks.length >= from + count, room);
    return ticks.slice(from);
  };
  // A room hears of an input a few ticks late.
  drive(30);
  const driven = drive(60);
  return tab.display.model.seats.map(
    ({ player }) =>
      driven.filter(({ inputs }) => inputs[player.index] & INPUT_BITS.assist).length /
      driven.length,
  );
}

describe.each(['solo', 'split', 'online'])('%s', (seating) => {
  test('races fast and mirrored against experts, and says so', async () => {
    const { tab, room } = await begin(seating, { ...FAST_MIRROR, skill: 'expert', bots: 2 });
    const { race } = tab.display.model;
    expect(PLAIN_X).not.toBe(0);
    expect([race.rules.speedClass, startX(tab)]).toEqual(['fast', -PLAIN_X]);
    expect(tab.reported.at(-1).race.plan.skill).toBe('expert');
    tab.act('pause');
    expect(tab.text('class')).toBe('Fast class · Mirror');
    tab.act('resume');
    runUntil([tab], () => hasResults(tab), room);
    expect(tab.text('class')).toBe('Fast class · Mirror');
    if (room) expect(tab.display.model.room.figures.desyncs).toBe(0);
  });

  test('has no assist until it is switched on, and then has it in every tick', async () => {
    const { tab, room } = await begin(seating, { bots: 1 });
    const others = seating === 'split' ? [0] : [];
    expect(assistedShares(tab, room)).toEqual([0, ...others]);
    expect(tab.html()).not.toContain('data-testid="assist"');
    tab.act('setAssist', 0, true);
    expect(assistedShares(tab, room)).toEqual([1, ...others]);
    expect(tab.html().match(/data-testid="assist"/g)).toHaveLength(1);
    expect(tab.store.profile.settings.assist).toBe(seating !== 'split');
  });
});

test('on a split screen, a player’s own choice of assist overrules the setting', async () => {
  const splitPlayers = [{ ...SPLIT_PLAYERS[0], assist: false }, SPLIT_PLAYERS[1]];
  const { tab } = await begin('split', { splitPlayers }, (it) =>
    it.act('changeSettings', { assist: true }),
  );
  expect(assistedShares(tab)).toEqual([0, 1]);
});

test('the school has no assist, and is in the normal class', () => {
  const tab = openGame('track=ring&class=slow&mirror');
  tab.act('setAssist', 0, true);
  tab.act('quit');
  tab.act('startLessons');
  tab.isDrivenByBot = false;
  for (let frame = 0; frame < 30; frame++) tab.frame();
  const { player, race } = tab.display.model;
  expect([player.input.assist, race.rules.speedClass]).toEqual([false, 'normal']);
  tab.act('pause');
  expect(tab.html()).not.toContain('assist');
});

test('the menu remembers the class and the mirror, and a link to a race ignores them', () => {
  const stored = new Map();
  openGame('', { stored }).act('choose', FAST_MIRROR);
  const tab = openGame('', { stored });
  expect([tab.display.model.choice, startX(tab)]).toMatchObject([FAST_MIRROR, -PLAIN_X]);
  tab.act('choose', { mirror: false });
  expect(startX(tab)).toBe(PLAIN_X);
  expect(openGame('track=ring', { stored }).display.model.race.rules.speedClass).toBe('normal');
});

test('the address names the class, the mirror and the assist, and refuses what it cannot use', () => {
  const read = (query) => readAddress(query, content, []);
  expect(read('?class=fast&mirror&skill=expert&assist=on')).toMatchObject({
    choice: { ...FAST_MIRROR, skill: 'expert' },
    settings: { assist: true },
  });
  expect(read('?mirror=off&assist=off')).toMatchObject({
    choice: { mirror: false },
    settings: { assist: false },
  });
  expect(() => read('?class=150cc')).toThrow(/class.*slow, normal/);
  expect(() => read('?mirror=maybe')).toThrow(/mirror/);
});

test('a cup’s card shows the best place in the chosen class only, and any class earns rewards', () => {
  const tab = openGame('cup=breeze&class=slow&mirror&bots=0&laps=1');
  runUntil([tab], () => hasResults(tab));
  tab.act('nextRace');
  expect(startX(tab)).toBe(-PLAIN_X);
  runUntil([tab], () => hasResults(tab));
  expect(tab.store.profile.cups).toEqual({ breeze: { 'normal-slow-mirror': 1 } });
  expect(tab.display.model.rewards.length).toBeGreaterThan(0);
  tab.act('quit');
  tab.act('goTo', 'cup');
  expect(tab.text('cups')).toContain('1st');
  tab.act('choose', { mirror: false });
  expect(tab.text('cups')).not.toContain('1st');
});

test.each(SKILLS)('the skill %s has a name in the picker', (skill) => {
  const tab = openGame(`mode=race&skill=${skill}`);
  expect(tab.text('pick-skill').toLowerCase()).toBe(`skill ${skill}`);
});
