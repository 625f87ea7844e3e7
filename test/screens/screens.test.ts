// How the game moves between its screens, with no browser.
import { expect, test } from 'vitest';
import { hasResults, joinRoom, openGame, openRoom, runUntil } from '../support/headless.ts';

const screenOf = (tab) => tab.game.screen.constructor.name;
const play = (tab, seconds) => {
  for (let tick = 0; tick < seconds * 60; tick++) tab.frame();
};

test('the keys drive, a pause holds the race, and quitting returns to the page that started it', () => {
  const tab = openGame();
  tab.isDrivenByBot = false;
  tab.act('goTo', 'race');
  tab.act('start');
  tab.keyboard.press('ArrowUp');
  play(tab, 4);
  const { race } = tab.display.model;
  expect(Number.parseInt(tab.text('speed'), 10)).toBeGreaterThan(15);

  tab.game.onPress('pause');
  const { tick } = race;
  play(tab, 1);
  expect([race.tick, tab.game.platform.controls.isDriving]).toEqual([tick, false]);
  expect(tab.html()).toContain('Restart');
  tab.act('quit');
  expect([screenOf(tab), tab.display.model.page]).toEqual(['MenuScreen', 'race']);
});

test('hiding the page pauses a local race', () => {
  const tab = openGame('track=ring');
  tab.game.screen.onHidden();
  tab.frame();
  expect(tab.display.model.isPaused).toBe(true);
});

test('the race behind the menu carries on from page to page, until a choice changes it', () => {
  const tab = openGame();
  const { session } = tab.game.presenter;
  for (const page of ['home', 'settings', 'race']) tab.act('goTo', page);
  tab.act('goOnline');
  tab.display.form.close();
  expect(tab.game.presenter.session).toBe(session);
  tab.act('choose', { track: 'ring-2' });
  expect(tab.display.model.track.id).toBe('ring-2');
});

test('choices are remembered for the next visit, but not a locked kart or the page’s own mode', () => {
  const stored = new Map();
  const tab = openGame('', { stored });
  tab.act('goTo', 'trial');
  tab.act('choose', { options: { laps: 5 }, track: 'ring-2' });
  tab.act('goTo', 'garage');
  tab.act('choose', { kart: 'meteor' });
  expect(tab.display.model.choice.kart).toBe('meteor');
  tab.act('goTo', 'home');
  const usual = openGame().display.model.choice;
  expect(tab.display.model.choice.kart).toBe(usual.kart);
  expect(openGame('', { stored }).display.model.choice).toEqual({
    ...usual,
    options: { laps: 5 },
    track: 'ring-2',
  });
});

test.each([
  ['race', { breeze: { normal: 1 } }, 'home'],
  ['trial', {}, 'cup'],
])('a cup in the mode %s leaves the profile with the cups %j', (mode, cups, page) => {
  const tab = openGame(`cup=breeze&series=cup&mode=${mode}&bots=0`);
  runUntil([tab], () => hasResults(tab));
  tab.act('nextRace');
  runUntil([tab], () => hasResults(tab));
  tab.frame();
  tab.act('quit');
  expect([tab.store.profile.cups, tab.store.profile.racesFinished]).toEqual([cups, 2]);
  expect(tab.display.model.page).toBe(page);
});

test('a bug report hears of free roam from its first tick', () => {
  const tab = openGame('track=ring&mode=roam');
  play(tab, 1);
  expect(tab.reported[0].ticks).toHaveLength(tab.display.model.race.tick);
});

test('the lessons can be left for the home page', () => {
  const tab = openGame();
  tab.act('startLessons');
  expect([screenOf(tab), tab.display.model.school.number]).toEqual(['LessonsScreen', 1]);
  tab.act('quit');
  expect(tab.display.model.page).toBe('home');
});

test('a room’s race goes on behind the pause menu, and leaving it leads to the menu', async () => {
  const room = openRoom();
  const tab = await joinRoom(room, 'Host');
  expect(screenOf(tab)).toBe('LobbyScreen');
  tab.display.room.send({ type: 'start' });
  runUntil([tab], () => tab.display.model.race?.tick > 10, room);
  tab.act('pause');
  runUntil([tab], () => tab.display.model.race.tick > 100, room);
  expect([tab.display.model.isPaused, tab.html().includes('Restart')]).toEqual([true, false]);
  tab.display.model.room.leave();
  expect(screenOf(tab)).toBe('MenuScreen');
});

test('someone who is removed from a room is told why, on the form for joining', async () => {
  const room = openRoom();
  const [host, other] = [await joinRoom(room, 'Host'), await joinRoom(room, 'Other')];
  host.display.room.send({ type: 'kick', member: other.display.room.memberId });
  other.frame();
  expect([screenOf(other), other.text('join-status')]).toEqual(['JoinScreen', 'kicked']);
});

test('closing the form while it connects gives the seat up again', async () => {
  const room = openRoom();
  const tab = openGame('', { room });
  tab.act('goOnline');
  tab.display.form.type({ name: 'Hasty' });
  tab.display.form.enter({ by: 'making' });
  tab.display.form.close();
  await new Promise((resolve) => setTimeout(resolve));
  expect([screenOf(tab), room.lobby.listing().members]).toEqual(['MenuScreen', 0]);
});
