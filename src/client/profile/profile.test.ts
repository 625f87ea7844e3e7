import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readContent } from '../../cli/content.ts';
import {
  freshProfile,
  lockOn,
  MOST_PROFILE_FILE_BYTES,
  noteCup,
  ProfileStore,
  parseProfile,
  parseProfileFile,
  REWARDS,
} from './index.ts';

function storageWith(entries = {}) {
  const storage = {
    entries,
    isFull: false,
    getItem: (key) => entries[key] ?? null,
    setItem: (key, text) => {
      if (storage.isFull) throw new Error('full');
      entries[key] = text;
    },
  };
  return storage;
}

const finishRace = (profile) => profile.racesFinished++;

test('a profile of version 1 opens whole', () => {
  const bytes = readFileSync(new URL('../../../test/fixtures/profile-1.json', import.meta.url));
  const stored = JSON.parse(String(bytes));
  const { laps, ...others } = stored.choice;
  const choice = { ...others, options: { laps } };
  expect(parseProfile(bytes)).toMatchObject({ ...stored, version: 2, choice });
});

test('an older profile whose version is in quotes is refused for that', () => {
  const text = '{"format": "whirlkart-profile", "version": "1", "choice": {"laps": 2}}';
  expect(() => parseProfile(text)).toThrow('"version" must be a number');
});

test("two tabs keep each other's progress", () => {
  const storage = storageWith();
  const tabs = [new ProfileStore(() => storage), new ProfileStore(() => storage)];
  for (const tab of [...tabs, ...tabs]) tab.change(finishRace);
  expect(new ProfileStore(() => storage).profile.racesFinished).toBe(4);
});

const answer = (analytics) => (profile) => Object.assign(profile.settings, { analytics });
const storedIn = (storage) => new ProfileStore(() => storage).profile;

test('a tab whose saving failed adds its progress later, but not its old agreement', () => {
  const storage = storageWith();
  const [stale, other] = [1, 2].map(() => new ProfileStore(() => storage));
  storage.isFull = true;
  stale.change(answer('agreed'));
  stale.change(finishRace);
  storage.isFull = false;
  other.change(finishRace);
  other.change(answer('declined'));
  stale.change(finishRace);
  expect(storedIn(storage)).toMatchObject({
    racesFinished: 3,
    settings: { analytics: 'declined' },
  });
  expect(stale.trouble).toBeUndefined();
});

test('after the browser’s data is cleared, an open tab keeps its progress and asks again', () => {
  const storage = storageWith();
  const store = new ProfileStore(() => storage);
  store.change(answer('agreed'));
  store.change(finishRace);
  delete storage.entries['whirlkart.profile'];
  store.change(finishRace);
  expect(storedIn(storage)).toMatchObject({ racesFinished: 2, settings: { analytics: 'unasked' } });
});

test('a tab that found a damaged profile takes up the one that another tab imports', () => {
  const storage = storageWith({ 'whirlkart.profile': '{' });
  const [waiting, importing] = [1, 2].map(() => new ProfileStore(() => storage));
  waiting.change(finishRace);
  importing.replace({ ...freshProfile(), racesFinished: 10 });
  waiting.change(finishRace);
  expect([waiting.trouble, storedIn(storage).racesFinished]).toEqual([undefined, 12]);
});

test('a tab whose saving failed leaves alone what a newer release has stored since', () => {
  const storage = storageWith();
  const store = new ProfileStore(() => storage);
  storage.isFull = true;
  store.change(finishRace);
  storage.isFull = false;
  const newer = '{"format":"whirlkart-profile","version":3}';
  storage.entries['whirlkart.profile'] = newer;
  store.change(finishRace);
  expect([storage.entries['whirlkart.profile'], store.profile.racesFinished]).toEqual([newer, 2]);
});

test.each([
  ['unasked', 'agreed', 'unasked'],
  ['declined', 'agreed', 'declined'],
  ['agreed', 'agreed', 'unasked'],
  ['agreed', 'declined', 'declined'],
])('where the answer is %s, importing one that has %s gives %s', (present, imported, expected) => {
  const storage = storageWith();
  const store = new ProfileStore(() => storage);
  store.change(answer(present));
  const profile = freshProfile();
  answer(imported)(profile);
  store.replace(profile);
  expect(storedIn(storage).settings.analytics).toBe(expected);
});

test.each([
  ['cut short', '{"format":"whirlkart-profile","version":1,"name":"Wa'],
  ['from a newer release', '{"format":"whirlkart-profile","version":3}'],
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

test('a cup gives each reward once, and a worse result takes nothing back', () => {
  const profile = freshProfile();
  expect(lockOn(profile, 'cup', 'gale')).toBe(REWARDS[0]);
  const contest = { skill: 'easy', speedClass: 'normal', mirror: false };
  const earned = [8, 2, 1, 9].map((rank) => noteCup(profile, 'breeze', contest, rank));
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

const fileWith = (parts) => JSON.stringify({ ...freshProfile(), ...parts });
const manyGhosts = (count, size) =>
  Object.fromEntries(Array.from({ length: count }, (_, name) => [name, 'a'.repeat(size)]));

test('a file may have more ghosts than a profile has room for, or none', () => {
  const ghosts = manyGhosts(400, 15_000);
  const profile = freshProfile();
  expect(parseProfileFile(Buffer.from(fileWith({ ghosts })))).toEqual({ profile, ghosts });
  expect(parseProfileFile(Buffer.from(fileWith({})))).toEqual({ profile, ghosts: {} });
});

test.each([
  ['at most 12 MB', { ghosts: manyGhosts(1, MOST_PROFILE_FILE_BYTES) }],
  ['at most 1 MB', { finds: { ring: Array(6000).fill('a'.repeat(200)) } }],
])('a file is refused because a profile is %s', (cause, parts) => {
  expect(() => parseProfileFile(Buffer.from(fileWith(parts)))).toThrow(cause);
});
