// One scripted visit by four people, whose counts are known, against what the host's charts say.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { steerByKeys } from '../../bench/people.ts';
import { freePort } from '../../bench/services.ts';
import { schoolCourse } from '../../src/client/screens/school/course.ts';
import { buildTrack } from '../../src/game/track/index.ts';
import { rowsAt } from '../support/analytics.ts';
import { launchBrowser } from '../support/browser.ts';
import { scratchFolder, serve } from '../support/processes.ts';
import { trackFile } from '../support/scenes.ts';
import { openTabAt } from '../support/tabs.ts';

const RADIUS_METRES = 40;
const ONLINE_LAPS = 6;
const ring = trackFile(
  Array.from({ length: 8 }, (_, point) => [
    RADIUS_METRES * (1 - Math.cos((point * Math.PI) / 4)),
    0,
    RADIUS_METRES * Math.sin((point * Math.PI) / 4),
  ]),
  { id: 'ring', name: 'Ring', laps: 1 },
);
const cups = [{ id: 'rings', name: 'Ring Cup', tracks: ['ring', 'ring'] }];
const [ringTrack, schoolTrack] = [ring, schoolCourse()].map((each) => buildTrack(each));
const LESSON_KEYS = {
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
  drift: ['ArrowLeft', 'Space'],
  item: ['KeyE'],
  flight: ['ArrowRight'],
};
const folder = scratchFolder();
let [server, browser, flags] = [];

const newVisitor = () => browser.newContext({ viewport: { width: 800, height: 450 } });
const openTab = (visitor, query) => openTabAt(visitor, `${server.url}?${query}&bots=0`);

function readRace() {
  const { player, live } = window.whirlkart.session;
  return {
    kart: player,
    progress: live.confirmed.karts[player.index].progress,
    lesson: document.querySelector('[data-lesson]')?.dataset.lesson,
    school: window.whirlkart.game.screen.details?.school,
  };
}

/** Follows the road with the arrow keys, and does what a lesson asks. Gives the kart's progress. */
async function driveUntil(tab, track, isThere) {
  for (let frame = 0; frame < 20_000; frame++) {
    const race = await tab.page.evaluate(readRace);
    if (isThere(race)) return tab.hold().then(() => race.progress);
    const steering = [['ArrowRight'], [], ['ArrowLeft']][steerByKeys(race.kart, track) + 1];
    await tab.hold('ArrowUp', ...(LESSON_KEYS[race.lesson] ?? steering));
    await tab.play(0.25);
  }
  throw new Error('The kart did not get there.');
}

const finish = async (tab) =>
  (await driveUntil(tab, ringTrack, ({ progress }) => progress.finished)).finishSeconds;

async function arrive(visitor, answer) {
  const tab = await openTab(visitor, 'tutorial=on');
  await tab.press('Main menu');
  await tab.press(answer);
  await tab.seesCard(/Shall we/);
  return tab;
}

async function enterSchool(tab) {
  await tab.seesCard(/driving school/);
  await tab.press(/^School/);
}

async function learnEverything(ann) {
  const tab = await arrive(ann, 'Share');
  await tab.press('Next');
  await enterSchool(tab);
  await driveUntil(tab, schoolTrack, ({ lesson }) => lesson === 'left');
  await tab.reload();
  await tab.press('Main menu');
  await enterSchool(tab);
  await driveUntil(tab, schoolTrack, ({ school }) => school.isOver);
  // She takes the lessons again, and skips them at the first.
  await tab.press('Once more');
  await tab.pause('Skip');
  await tab.seesCard(/what you race with/);
  await tab.press(/^Garage/);
  await tab.seesCard(/Pick a driver/);
  await tab.press('Next');
  await tab.seesCard(/Pick a kart/);
  await tab.reload();
  await tab.press('Main menu');
  await tab.seesCard(/Pick a kart/);
  await tab.press('Skip');
  return tab;
}

async function skipBetweenLessons(ben) {
  const tab = await arrive(ben, 'Share');
  await tab.press('Next');
  await enterSchool(tab);
  await driveUntil(tab, schoolTrack, ({ school }) => school.passed === 'left');
  await tab.pause('Skip');
  await tab.seesCard(/what you race with/);
  await tab.close();
}

async function skipTutorialAndLeaveLessons(cleo) {
  const tab = await arrive(cleo, 'Share');
  await tab.press('Skip');
  await tab.press(/^School/);
  await tab.sees(tab.page.getByTestId('lesson'));
  await tab.close();
}

/** Gives the keys of all that the game has stored. */
async function refuseAndRace(dan) {
  const tab = await arrive(dan, 'No, thanks');
  await tab.press('Skip');
  await tab.press(/^Single race/);
  await tab.press('Race!');
  await tab.pause('Restart');
  const keys = await tab.page.evaluate(() => Object.keys(localStorage));
  await tab.close();
  return keys;
}

/** Six races of one lap, of which two are finished. A reload of this address starts a new one. */
async function raceAlone(ann) {
  const tab = await openTab(ann, 'track=ring&bots=1&items=off');
  await tab.play(1);
  await tab.reload();
  await driveUntil(tab, ringTrack, ({ progress }) => progress.metres > 20);
  await tab.reload();
  await driveUntil(tab, ringTrack, ({ progress }) => progress.metres > 20);
  await tab.pause('Restart');
  const seconds = [await finish(tab)];
  await tab.press('Race again');
  seconds.push(await finish(tab));
  await tab.sees(tab.page.getByTestId('results'));
  await tab.reload();
  await tab.close();
  return (seconds[0] + seconds[1]) / 2;
}

async function raceOnce(visitor, query) {
  const tab = await openTab(visitor, `track=ring&${query}`);
  const seconds = await finish(tab);
  await tab.close();
  return seconds;
}

/** The server is down for all of the cup, so its events wait for Ann's next page. */
async function leaveCupDuringRestart(ann) {
  const tab = await openTab(ann, 'cup=rings&bots=1');
  await server.stop();
  const seconds = await finish(tab);
  await tab.press('Next race');
  await tab.pause('Menu');
  await tab.close();
  server = await serve(flags);
  return seconds;
}

async function roam(ann, seconds) {
  const tab = await openTab(ann, 'track=ring&mode=roam');
  await tab.play(seconds);
  await tab.pause('Menu');
  await tab.close();
}

async function giveName(tab, name) {
  await tab.sees(tab.page.getByLabel('Your name'));
  await tab.page.getByLabel('Your name').fill(name);
}

/** Ann drives one race from four pages. Ben goes backwards and then leaves, and Cleo watches. */
async function raceOnline(annsTab, ann, ben, cleo) {
  let tab = annsTab;
  const isRacing = (each) => each.sees(each.page.getByTestId('lap'));
  await tab.page.keyboard.press('Escape');
  await tab.press(/^Online/);
  await giveName(tab, 'Ann');
  await tab.press('Make a room');
  await tab.sees(tab.page.getByTestId('lobby'));
  await tab.press(/Vote$/);
  await tab.press('Ring');
  await tab.sees(tab.page.getByTestId('members').getByText('Ring'));
  // A bot drives while Ann's pages load, and must not end the race on a busy machine.
  for (let laps = 1; laps <= ONLINE_LAPS; laps++) {
    await tab.page.getByLabel('Laps: next').dispatchEvent('click');
    await tab.sees(tab.page.getByTestId('pick-laps').filter({ hasText: `${laps}` }));
  }
  const room = new URL(await tab.text('link')).search.slice(1);
  const bensTab = await openTab(ben, room);
  await giveName(bensTab, 'Ben');
  await bensTab.page.keyboard.press('Enter');
  await bensTab.sees(bensTab.page.getByTestId('lobby'));
  const cleosTab = await openTab(cleo, room);
  await giveName(cleosTab, 'Cleo');
  await tab.press('Start');
  await Promise.all([tab, bensTab].map(isRacing));
  // Without frames Ben would send no input, and a bot would finish the race for him.
  await bensTab.hold('ArrowDown');
  await bensTab.page.evaluate(() => setInterval(() => window.crank(200), 200));
  await tab.reload();
  await isRacing(tab);
  await tab.close();
  tab = await openTab(ann, room);
  await isRacing(tab);
  await cleosTab.page.keyboard.press('Enter');
  await cleosTab.sees(cleosTab.page.getByText('You are in the next race'));
  await cleosTab.close();
  const seconds = await finish(tab);
  await tab.reload();
  await tab.sees(tab.page.getByTestId('results'));
  await bensTab.pause('Leave the room');
  for (const each of [tab, bensTab]) await each.close();
  return seconds;
}

beforeAll(async () => {
  const mod = join(folder, 'mod');
  mkdirSync(join(mod, 'tracks'), { recursive: true });
  writeFileSync(join(mod, 'tracks/ring.json'), JSON.stringify(ring));
  writeFileSync(
    join(mod, 'cups.json'),
    JSON.stringify({ format: 'whirlkart-cups', version: 1, cups }),
  );
  const port = String(await freePort());
  flags = ['--analytics', '--mod', mod, '--data', join(folder, 'data'), '--port', port];
  [server, browser] = await Promise.all([serve(flags), launchBrowser()]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('the charts give the counts of a visit with reloads, restarts and skipped lessons', async () => {
  const [ann, ben, cleo, dan] = await Promise.all([1, 2, 3, 4].map(newVisitor));
  const [annsTab, dansKeys] = await Promise.all([
    learnEverything(ann),
    refuseAndRace(dan),
    skipBetweenLessons(ben),
    skipTutorialAndLeaveLessons(cleo),
  ]);
  const online = await raceOnline(annsTab, ann, ben, cleo);
  const [oneLap, twoLaps, trial] = await Promise.all([
    raceAlone(ann),
    raceOnce(ben, 'laps=2'),
    raceOnce(cleo, 'mode=trial'),
  ]);
  const cup = await leaveCupDuringRestart(ann);
  await roam(ann, 5);

  expect(dansKeys.filter((key) => key.includes('telemetry'))).toEqual([]);
  const row = (pattern) => expect.stringMatching(new RegExp(`^${pattern}$`));
  const mean = (seconds) => Math.round(seconds.toFixed(2));
  await expect
    .poll(() => rowsAt(server))
    .toEqual([
      // Started, finished, quit, out of time, end not heard, and the frame rate.
      row('Ring 12 6 6 0 0 \\d+'),
      // The same counts for each kind of race, and the mean seconds to finish and to quit.
      row(`Ring: cup, laps 1 2 1 1 0 0 ${mean(cup)} 0`),
      row(`Ring: online, laps ${ONLINE_LAPS} 2 1 1 0 0 ${mean(online)} \\d+`),
      row(`Ring: race, laps 1 6 2 4 0 0 ${mean(oneLap)} 1`),
      `Ring: race, laps 2 1 1 0 0 0 ${mean(twoLaps)} –`,
      `Ring: trial, laps 1 1 1 0 0 0 ${mean(trial)} –`,
      // Free roam: visits, their mean seconds, and the frame rate.
      row('Ring 1 5 \\d+'),
      // The lessons: reached, finished, skipped, let off, and left.
      'throttle 3 2 0 0 1',
      'left 2 2 0 0 0',
      'right 2 1 1 0 0',
      ...['drift', 'nitro', 'item', 'wall', 'flight'].map((lesson) => `${lesson} 1 1 0 0 0`),
      // The school's chapter, and then the garage's.
      'welcome 3 2 1 0 0',
      'open 2 1 1 0 0',
      'open 2 1 0 0 1',
      'driver 1 1 0 0 0',
      'kart 1 0 1 0 0',
    ]);
}, 600_000);
