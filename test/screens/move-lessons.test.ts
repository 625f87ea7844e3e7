// When a move's lesson opens, where it is offered, and what the profile keeps of it.
import { expect, test } from 'vitest';
import { freshProfile } from '../../src/client/profile/index.ts';
import { schoolCourse } from '../../src/client/screens/school/course.ts';
import { CHAPTERS } from '../../src/client/ui/index.ts';
import {
  content,
  hasResults,
  joinRoom,
  openGame,
  openRoom,
  runUntil,
} from '../support/headless.ts';

const ramps = [90, 200, 310, 420].map((atMetres) => ({ kind: 'ramp', atMetres }));
const served = { ...content, tracks: [{ ...schoolCourse('trick'), features: ramps }] };
const STRAIGHT = 'track=practice&tutorial=on';

function storing(moves, finished = CHAPTERS.map(({ id }) => id)) {
  const profile = { ...freshProfile(), moves, guide: { finished, at: {} } };
  return new Map([['whirlkart.profile', JSON.stringify(profile)]]);
}
const movesIn = (stored) => JSON.parse(stored.get('whirlkart.profile')).moves;
const offerIn = (tab) => {
  tab.frame();
  tab.frame();
  return tab.display.model.offer;
};
function openHome(stored) {
  const tab = openGame('tutorial=on', { stored });
  tab.act('goTo', 'home');
  return tab;
}

/** Drives down a straight by the keys that `keysNow` gives for each tick. */
function drive(query, isDone, keysNow = () => []) {
  const tab = openGame(`${STRAIGHT}&${query}`, { served });
  const { player, live } = tab.game.presenter.session;
  tab.isDrivenByBot = false;
  runUntil([tab], () => {
    tab.keyboard.releaseAll();
    for (const key of ['ArrowUp', ...keysNow(player, live.race)]) tab.keyboard.press(key);
    return isDone(player, live.race);
  });
  return tab;
}
const indexOf = (race, kind) => race.rules.items.findIndex(({ effect }) => effect.kind === kind);
const past = (metres) => (kart) => kart.progress.metres > metres;

test('three plain jumps open the lesson on tricks, which is not offered in the race', () => {
  expect(drive('bots=0', past(290)).store.profile.moves).toEqual({});
  const tab = drive('bots=0', past(400));
  expect([tab.store.profile.moves, offerIn(tab)]).toEqual([{ trick: 'open' }, undefined]);
  tab.act('quit');
  tab.act('goTo', 'home');
  expect(offerIn(tab)).toBe('trick');
});

test('a player who does tricks is offered no lesson on them, even after plain jumps', () => {
  const keys = (kart) => (kart.mode === 'air' && kart.progress.metres > 300 ? ['Space'] : []);
  const early = (kart) => (kart.progress.metres < 280 && kart.mode === 'air' ? ['Space'] : []);
  expect(drive('bots=0', past(520), early).store.profile.moves).toEqual({ trick: 'known' });
  expect(drive('bots=0', past(520), keys).store.profile.moves).toEqual({ trick: 'known' });
});

test.each([
  ['trap', [], { shield: 'open' }],
  ['trap', ['KeyE'], { shield: 'known' }],
  ['boost', [], {}],
])('a seeker comes at a player with a %s, who holds %j', (kind, keys, moves) => {
  const isOver = ({ eventCounts }) => eventCounts.hit + eventCounts.block > 0;
  const tab = drive('bots=1', isOver, (kart, race) => {
    if (race.tick !== 200) return keys;
    Object.assign(kart.gear, { item: indexOf(race, kind), usesLeft: 1 });
    const [seeker] = race.hazards;
    Object.assign(seeker, { item: indexOf(race, 'seeker'), target: kart.index, radiusMetres: 0.6 });
    Object.assign(seeker.position, kart.position);
    Object.assign(seeker.location, kart.location);
    seeker.velocity.z = 48;
    return keys;
  });
  expect(tab.store.profile.moves).toEqual(moves);
});

test.each([
  ['bots=1', [], 'open'],
  ['bots=1', ['ArrowDown'], 'known'],
  ['bots=0', [], undefined],
])('with %s, traps that are let go with %j', (bots, keys, stage) => {
  const isOver = ({ eventCounts }) => eventCounts.use === 2;
  const tab = drive(bots, isOver, (kart, race) => {
    if (race.tick === 200) Object.assign(kart.gear, { item: indexOf(race, 'trap'), usesLeft: 2 });
    return race.tick % 10 === 0 ? ['KeyE'] : race.tick > 200 ? keys : [];
  });
  expect(tab.store.profile.moves.throw).toBe(stage);
});

test.each([
  [0.5, 'open'],
  [0.1, undefined],
  [1.1, 'known'],
])('five slipstreams that end at a share of %d', (share, stage) => {
  const isOver = (_, race) => race.tick > 510;
  const tab = drive('bots=0', isOver, (kart, { tick }) => {
    if ([200, 260, 320, 380, 440].includes(tick)) kart.slipstream.share = share;
    return [];
  });
  expect(tab.store.profile.moves.slipstream).toBe(stage);
});

test('the results offer one lesson, once, and it leads there', () => {
  const stored = storing({ shield: 'open', throw: 'open' });
  const tab = openGame('track=ring&bots=0&items=off&tutorial=on', { stored });
  runUntil([tab], () => hasResults(tab));
  expect(offerIn(tab)).toBe('shield');
  expect(tab.html()).toMatch(/New lesson: Shield.*Hold <kbd[^>]*>E</);
  tab.act('startLessons', 'shield');
  expect(tab.display.model.school.move).toBe('shield');
  tab.act('quit');
  expect([tab.display.model.page, offerIn(tab)]).toEqual(['home', undefined]);
  expect([offerIn(openHome(stored)), offerIn(openHome(stored))]).toEqual(['throw', undefined]);
});

test('a cup offers nothing until its last race is over', () => {
  const stored = storing({ shield: 'open' });
  const tab = openGame('cup=breeze&bots=1&items=off&tutorial=on', { stored });
  runUntil([tab], () => hasResults(tab));
  expect(offerIn(tab)).toBeUndefined();
  tab.act('nextRace');
  runUntil([tab], () => hasResults(tab));
  expect(offerIn(tab)).toBe('shield');
});

test('a room offers nothing, and the offer waits for the home page', async () => {
  const [room, stored] = [openRoom(), storing({ shield: 'open' })];
  const tab = await joinRoom(room, 'Ana', { stored, query: 'tutorial=on' });
  tab.display.room.send({ type: 'start' });
  runUntil([tab], () => hasResults(tab), room);
  expect([offerIn(tab), movesIn(stored).shield]).toEqual([undefined, 'open']);
  tab.game.go.menu('home');
  expect(offerIn(tab)).toBe('shield');
});

test('no offer is made over the tutorial, or where the address turns that off', () => {
  const tab = openHome(storing({ trick: 'open' }, []));
  expect(offerIn(tab)).toBeUndefined();
  const unguided = openGame('', { stored: storing({ trick: 'open' }) });
  unguided.act('goTo', 'home');
  expect(offerIn(unguided)).toBeUndefined();
});

test('two tabs make one offer between them, and keep each other’s progress', () => {
  const stored = storing({ trick: 'open' });
  const tabs = [0, 1].map(() => openGame('tutorial=on', { stored }));
  for (const tab of tabs) tab.act('goTo', 'home');
  expect(tabs.map(offerIn)).toEqual(['trick', undefined]);
  tabs[0].game.coach.note('shield', 'passed');
  tabs[1].game.coach.note('shield', 'open');
  tabs[1].game.coach.note('throw', 'known');
  expect(movesIn(stored)).toEqual({ trick: 'offered', shield: 'passed', throw: 'known' });
});

test('the school lists the lessons once a move has been met, and marks those that are passed', () => {
  const newcomer = openHome(storing({}));
  newcomer.act('openSchool');
  expect(newcomer.display.model.school.lessons).toBe(8);

  const tab = openHome(storing({ trick: 'offered' }));
  tab.isDrivenByBot = false;
  tab.act('openSchool');
  expect(tab.html()).not.toContain('Passed');
  tab.act('startLessons', 'shield');
  tab.keyboard.press('KeyE');
  runUntil([tab], () => tab.display.model.school.isOver);
  tab.act('quit');
  expect(tab.text('school')).toMatch(/First lessons.*Tricks.*Shield Passed/);
});
