import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readContent } from '../apps/cli/content.ts';
import { freshProfile, lockOn, noteCup, ProfileStore, parseProfile, REWARDS } from './index.ts';

function storageWith(entries = {}) {
  const storage = {
    entries,
    getItem: (key) => entries[key] ?? null,
    setItem: (key, text) => {
      entries[key] = text;
    },
    key: (index) => Object.keys(entries)[index],
    get length() {
      return Object.keys(entries).length;
    },
  };
  return storage;
}

const finishRace = (profile) => profile.racesFinished++;

test('a profile of version 1 opens whole', () => {
  const bytes = readFileSync(new URL('../../test/fixtures/profile-1.json', import.meta.url));
  expect(parseProfile(bytes)).toMatchObject(JSON.parse(String(bytes)));
});

test("two tabs keep each other's progress", () => {
  const storage = storageWith();
  const tabs = [new ProfileStore(() => storage), new ProfileStore(() => storage)];
  for (const tab of [...tabs, ...tabs]) tab.change(finishRace);
  expect(new ProfileStore(() => storage).profile.racesFinished).toBe(4);
});

test.each([
  ['cut short', '{"format":"whirlkart-profile","version":1,"name":"Wa'],
  ['from a newer release', '{"format":"whirlkart-profile","version":2}'],
  ['out of range', '{"format":"whirlkart-profile","version":1,"racesFinished":-1}'],
])('a stored profile that is %s is played without, and kept until asked', (_, text) => {
  const storage = storageWith({ 'whirlkart.profile': text });
  const store = new ProfileStore(() => storage);
  store.change(finishRace);
  expect(store.profile.racesFinished).toBe(1);
  expect(store.trouble).toMatchObject({ kind: 'unreadable', text });
  expect(storage.entries['whirlkart.profile']).toBe(text);
  store.replace(store.profile);
  expect(new ProfileStore(() => storage).profile.racesFinished).toBe(1);
});

test('forbidden storage keeps progress until the page closes', () => {
  const store = new ProfileStore(() => {
    throw new Error('denied');
  });
  store.change(finishRace);
  store.change(finishRace);
  expect([store.profile.racesFinished, store.trouble]).toEqual([2, { kind: 'unavailable' }]);
});

test('a player from before profiles keeps their name, and the way to their ghosts', () => {
  const storage = storageWith({ 'whirlkart.name': 'Wanda', 'whirlkart.ghost.dune-drop.3': '{}' });
  const { profile } = new ProfileStore(() => storage);
  expect([profile.name, lockOn(profile, 'page', 'trial')]).toEqual(['Wanda', undefined]);
});

test('a cup gives each reward once, and a worse result takes nothing back', () => {
  const profile = freshProfile();
  expect(lockOn(profile, 'cup', 'gale')).toBe(REWARDS[0]);
  const earned = [8, 2, 1, 9].map((rank) => noteCup(profile, 'breeze', 'easy', rank));
  expect(earned).toEqual([[REWARDS[0]], [REWARDS[1]], [], []]);
  expect([profile.cups, lockOn(profile, 'cup', 'gale')]).toEqual([
    { breeze: { easy: 1 } },
    undefined,
  ]);
});

test('rewards name what the game has', () => {
  const { cups, karts, drivers } = readContent();
  for (const [kind, all] of Object.entries({ cup: cups, kart: karts, driver: drivers })) {
    const named = REWARDS.flatMap(({ opens }) => opens[kind] ?? []);
    expect(all.map(({ id }) => id)).toEqual(expect.arrayContaining(named));
  }
});
