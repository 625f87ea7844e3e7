// Where the exploring starts. A screen that a button leads to needs no entry here. One that comes
// only with an event, such as the end of a race, needs one, and the test says so if it has none.
import { readFileSync } from 'node:fs';
import { createRoom } from '../../../src/client/online/index.ts';
import { SYLLABUSES } from '../../../src/client/screens/school/lessons.ts';
import { racerOf } from '../../../src/game/content/index.ts';
import { INPUT_BITS } from '../../../src/game/race/index.ts';
import { encodeReplay } from '../../../src/game/replay/index.ts';
import { plugPad } from '../pad.ts';
import { keyOf } from '../players.ts';
import { builtIn, driveRace, recordsAt } from '../replays.ts';
import { guest, profileOf, until, watch } from '../rooms.ts';
import { LONG, LONG_TRACK, PLAYERS, playerName } from './long-names.ts';

const { id } = LONG;
const CROWD = 13;
const VETERAN = {
  format: 'whirlkart-profile',
  version: 2,
  name: PLAYERS[0],
  key: keyOf(PLAYERS[0]),
  settings: { analytics: 'declined' },
  choice: { track: id, cup: id, kart: id, driver: id, bots: 11 },
  cups: { breeze: { easy: 1 }, gale: { easy: 4 } },
};
/** Cutscenes then follow the frames that the test turns, and not the audio clock. */
const WITH_SCENES = 'motion=full&sync=bypass';
const LONG_RACE = `track=${id}&kart=${id}&driver=${id}&bots=11`;

const UNUSUAL = 'class=slow&mirror&assist=on';

const wordsIn = (area) => JSON.parse(readFileSync(`content/translations/${area}.json`, 'utf8'));

const runOf = (hand, change) =>
  encodeReplay(driveRace({ hand, track: LONG_TRACK, ...change }).replay);

/** Has the page change what the game shows, for a moment that would take long to play up to. */
function amend(page, change, values) {
  return page.evaluate(`{
    const { platform } = whirlkart.game;
    window.show ??= platform.show;
    platform.show = (display) => show({ ...display, model: { ...display.model, ...(${change})(display.model, ${JSON.stringify(values)}) } });
  }`);
}

const waitFor = ({ page, play }, selector) =>
  until(() => play(0.1).then(() => page.locator(selector).count()), 120_000);

/** Lets bots drive, without drawing, until a condition on the session holds. */
const driveUntil = (page, condition) =>
  page.evaluate(`{
    const { session } = whirlkart;
    for (let tick = 0; tick < 20000 && !(${condition}); tick++) session.advance(1 / 60);
  }`);

/** Checks each cutscene on the way. */
async function finishRace({ page, play }, explorer) {
  await page.evaluate('crank(0), whirlkart.actions.skipScene()');
  await driveUntil(page, 'session.haveAllFinished');
  for (let turn = 0; (await page.getByTestId('results').count()) === 0 && turn < 100; turn++) {
    await play(0.5);
    const scene = await page.evaluate('whirlkart.session.scenes.scene?.kind');
    await explorer.check();
    if (scene) await explorer.checkWords(scene);
  }
}

/** Says each caption of the sound bank, and shows each refusal of the server. */
async function sayEverything({ open }, explorer) {
  const { page } = await open(LONG_RACE, VETERAN);
  const bank = readFileSync('content/bank/gamedata/sound.tdf', 'utf8');
  const captions = [...bank.matchAll(/text *= *(.*?);/gi)].map((match) => match[1]);
  const say = (texts) =>
    amend(
      page,
      (_, lines) => ({
        captions: lines.map(([name, text], id) => ({ speaker: { id, name, colour: 'red' }, text })),
      }),
      texts,
    );
  for (let at = 0; at < captions.length; at += 2) {
    await say(
      captions.slice(at, at + 2).map((text, index) => [[PLAYERS[0], LONG.name][index], text]),
    );
    await page.evaluate('crank(0)');
    await explorer.checkWords('a caption');
  }
  const longest = captions.toSorted((one, other) => other.length - one.length);
  await say([
    [PLAYERS[0], longest[0]],
    [LONG.name, longest[1]],
  ]);
  await explorer.check('captions');
  await say([[builtIn.drivers[4].name, longest[0]]]);
  for (const name of ['home', 'garage', 'settings', 'race']) {
    await page.evaluate((wanted) => window.whirlkart.game.go.menu(wanted), name);
    await explorer.check(`a caption over ${name}`);
  }
  const { faults } = wordsIn('ru/phrases');
  for (const message of Object.keys(faults).sort((one, other) => other.length - one.length)) {
    await page.evaluate(
      (text) => window.whirlkart.game.go.join({ message: text.replaceAll('#', '20') }),
      message,
    );
    await explorer.check();
    await explorer.checkWords('a refusal');
  }
}

/** A seeker with the longest name is just behind every kart, and each has an item to block it with. */
function chased({ race, player, seats }) {
  const item = race.rules.items.length - 1;
  const trap = race.rules.items.findIndex(({ effect }) => effect.kind === 'trap');
  const armed = (kart) => ({ ...kart, gear: { item: trap, rollTicks: 0, usesLeft: 1 } });
  const hazards = race.karts.map(({ index, position, velocity }) => {
    return { item, target: index, ageTicks: 30, position, velocity };
  });
  return {
    race: { ...race, hazards },
    player: armed(player),
    seats: seats.map((seat) => ({ ...seat, player: armed(seat.player) })),
  };
}

async function raceMoments({ open }, explorer) {
  const { page } = await open(LONG_RACE);
  await explorer.check('the grid');
  await driveUntil(page, 'session.player.progress.metres > 70');
  const moment = (model, { event, progress }) => ({
    player: {
      ...model.player,
      gear: { item: model.race.rules.items.length - 1, rollTicks: 0, usesLeft: 3 },
      progress: { ...model.player.progress, ...progress },
    },
    race: { ...model.race, hazards: [] },
    racers: model.racers.map((racer, index) => ({
      ...racer,
      name: index % 2 ? event.who : event.whose,
    })),
    recentEvents: [{ tick: model.race.tick, kart: model.player.index, ...event }],
  });
  const names = { who: PLAYERS[0], whose: LONG.name };
  for (const [event, progress] of [
    [{ type: 'hit', item: id, by: 1 }],
    [{ type: 'find', name: LONG_TRACK.name }],
    [{ type: 'rescue', reason: 'shortcut' }],
    [{ type: 'lap', lap: 1 }],
    [{ type: 'countdown', secondsLeft: 0 }],
    [{ type: 'finish' }, { wrongWay: true }],
  ]) {
    await amend(page, moment, { event: { ...event, ...names }, progress });
    await explorer.check(event.type);
  }
  await amend(page, chased);
  await explorer.check('a seeker');
  for (const stickSide of ['left', 'right']) {
    const change = { stickSide, autoAccelerate: stickSide === 'left' ? 'never' : 'touch' };
    await page.evaluate((it) => window.whirlkart.actions.changeControls(it), change);
    await explorer.check(`the stick on the ${stickSide}`);
  }
}

async function lessons({ open }, explorer) {
  const { page } = await open('');
  await page.evaluate('whirlkart.game.go.lessons()');
  const teach = (model, school) => ({ school: { ...model.school, ...school } });
  const all = Object.entries(SYLLABUSES).flatMap(([syllabus, { lessons }]) =>
    lessons.map((lesson) => [syllabus === 'lessons' ? undefined : syllabus, lesson]),
  );
  for (const [move, lesson] of all) {
    const prompt = {
      ...lesson,
      phase: 'prompting',
      share: 0.5,
      missing: lesson.inputs,
      wasBroken: true,
    };
    await amend(page, teach, { move, prompt, passed: lesson.id === 'aim' ? undefined : lesson.id });
    await explorer.check(`lesson ${lesson.id}`);
    if (!lesson.proof || lesson.id !== move) continue;
    await amend(page, teach, { move, prompt: null, isMissed: true });
    await explorer.check(`lesson ${move} missed`);
  }
  await amend(page, teach, { isOver: true });
  await page.evaluate(() =>
    Object.defineProperty(Object.getPrototypeOf(window.whirlkart.game.screen), 'isDone', {
      value: true,
    }),
  );
}

async function splitScreens({ open }, explorer) {
  const { page } = await open('', VETERAN);
  for (const count of [4, 3, 2]) {
    const splitPlayers = Array.from({ length: count }, (_, device) => ({
      device,
      kart: id,
      driver: id,
      assist: true,
    }));
    const choice = { seating: 'split', splitPlayers, options: { laps: 3 } };
    await page.evaluate((it) => window.whirlkart.game.startRace(it, false), choice);
    await explorer.check(`${count} panes`);
    await driveUntil(page, 'session.player.progress.metres > 270');
    await explorer.check(`${count} panes racing`);
    await amend(page, chased);
    await explorer.check(`${count} panes chased`);
    await amend(page, () => ({}));
    await page.evaluate("whirlkart.game.go.menu('split')");
    await explorer.check(`${count} players`);
  }
}

/** A full room, whose race has ended once and then begins again without the page's player. */
async function crowdedRoom(host, explorer) {
  const { open, url } = host;
  const wanted = { speedClass: 'fast', mirror: true };
  const first = await watch(createRoom(url, profileOf(playerName(1)), { isPublic: true, wanted }));
  const members = [first];
  for (let index = 2; index < CROWD; index++)
    members.push(await guest(url, first, playerName(index)));
  const send = (command) => first.connection.send(command);
  const game = await open('', VETERAN);
  const { page } = game;
  await page.evaluate('whirlkart.game.go.join()');
  await waitFor(game, '.room-list .button');
  await explorer.check('open rooms');
  for (const { connection } of members) connection.send({ type: 'vote', track: id });
  const enter = () =>
    page.evaluate((code) => window.whirlkart.game.go.join({ code }), first.connection.code);
  send({ type: 'settings', change: { series: 'cup', cup: id, options: { laps: 2 } } });
  send({ type: 'start' });
  await until(() => first.races.length > 0);
  await enter();
  await waitFor(game, '.running-order');
  await explorer.check('watching');
  for (const { connection } of members) connection.send({ type: 'onGrid' });
  // Bots drive for those who do not.
  await waitFor(game, '.kept-race');
  await until(() => first.lobby.kept?.id);
  host.keptRace = first.lobby.kept.id;
  await explorer.check();
  await page.evaluate('whirlkart.actions.quit()');
  await explorer.check("a guest's lobby");
  members.at(-1).connection.send({ type: 'emote', emote: 'cheer' });
  send({ type: 'kick', member: members[1].connection.memberId });
  send({ type: 'settings', change: { isLocked: true } });
  await until(() => first.lobby.settings.isLocked);
  await amend(page, () => ({}));
  // The page is shown the room as its host would be, with the list of those who are kept out.
  await page.evaluate(() => {
    window.whirlkart.game.platform.show = (display) => {
      const { room } = display;
      window.show(
        room
          ? { ...display, room: { ...room, lobby: { ...room.lobby, host: room.memberId } } }
          : display,
      );
    };
  });
}

let runs = 0;
const withAssist = ({ inputs }, { tick }) => ({
  inputs: tick === 0 ? [INPUT_BITS.assist] : inputs,
});

/** The player's own run is sent afresh each time, because exploring removes it. */
async function fillBoard(host) {
  for (const name of host.hasBoard ? PLAYERS.slice(0, 1) : PLAYERS)
    await recordsAt(host.url, id).submit(
      runOf(++runs, runs % 2 && { alter: withAssist }),
      name,
      keyOf(name),
    );
  host.hasBoard = true;
}

/** Each opens a page and brings it to some state, from which the explorer goes on. */
export const SITUATIONS = {
  'a first visit': ({ open }) => open('tutorial=on'),
  async 'a player who has seen it all'(host) {
    await fillBoard(host);
    await (await host.open('', VETERAN)).goTo('home');
  },
  async 'past boards'({ open }) {
    const { page, goTo } = await open('', { ...VETERAN, choice: { track: 'pocket-park' } });
    const key = 'whirlkart.ghost.pocket-park.2';
    const stored = JSON.parse(readFileSync('test/fixtures/release-1/local-storage.json', 'utf8'));
    await page.evaluate((entry) => localStorage.setItem(...entry), [key, stored[key]]);
    await goTo('records');
  },
  async 'the end of a race'({ open }, explorer) {
    const game = await open(`${LONG_RACE}&intro=on&${UNUSUAL}&${WITH_SCENES}`);
    await game.play(1.5);
    await explorer.check('intro');
    await finishRace(game, explorer);
  },
  async 'the end of a cup'({ open }, explorer) {
    const game = await open(`cup=${id}&kart=${id}&driver=${id}&bots=11&${WITH_SCENES}`);
    await finishRace(game, explorer);
    await game.page.evaluate('whirlkart.actions.nextRace()');
    await finishRace(game, explorer);
    const opens = { page: ['trial', 'records'], cup: ['gale', id], kart: ['haywain', id] };
    await amend(game.page, (_, rewards) => ({ rewards }), [{ opens }]);
  },
  async 'the end of a time trial'(host, explorer) {
    await fillBoard(host);
    const game = await host.open(`mode=trial&track=${id}`, VETERAN);
    await finishRace(game, explorer);
    const marks = ['earlierHandling', 'earlierTrack', 'assisted'];
    const rival = { name: PLAYERS[1], seconds: 9, marks };
    const withTrial = ({ trial }, change) => trial && { trial: { ...trial, ...change } };
    await amend(game.page, withTrial, {
      rival,
      marks: ['assisted'],
      bestSeconds: 8,
      isKept: false,
    });
    await explorer.check('a run that does not count');
    await amend(game.page, withTrial, { rival, unranked: '' });
  },
  async 'letters for a gamepad'({ open }) {
    const { page } = await open('', VETERAN);
    await page.evaluate('whirlkart.game.go.join(), crank(0)');
    await page.locator('input').first().dispatchEvent('keydown', { key: 'Enter', detail: -1 });
  },
  async 'a gamepad that the browser does not know'({ open }) {
    const game = await open('');
    await (await plugPad(game, { index: 1, mapping: '' })).tap(0);
    await waitFor(game, '.pad-set-up');
  },
  'free roam': ({ open }) => open(`mode=roam&track=${id}&minutes=10`),
  'moments of a race': raceMoments,
  lessons,
  async 'the list of lessons'({ open }) {
    await (await open('', { ...VETERAN, moves: { trick: 'passed' } })).goTo('school');
  },
  async 'a lesson on offer'({ open }, explorer) {
    const game = await open(LONG_RACE, { ...VETERAN, moves: { trick: 'passed' } });
    await amend(game.page, (_, offer) => ({ offer }), 'shield');
    await finishRace(game, explorer);
  },
  'split screens': splitScreens,
  'captions and refusals': sayEverything,
  'a crowded room': crowdedRoom,
  'the results of a kept race': ({ open, keptRace }) => open(`results/?id=${keptRace}`),
  'a race that is not kept': ({ open }) => open('results/?id=0'),
  'a replay that is not there': ({ open }) => open('replay/?id=0'),
  async 'a replay'({ open }) {
    const { page } = await open('replay/?id=0');
    const racers = Array.from({ length: 12 }, (_, index) => ({
      ...racerOf(builtIn, '', ''),
      name: index === 1 ? LONG.name : playerName(index),
    }));
    const buffer = Buffer.from(runOf(1, { racers }));
    await page.locator('input[type=file]').setInputFiles({ name: 'a', mimeType: '', buffer });
    await until(() => page.evaluate('crank(0), whirlkart.playback?.verdict'));
  },
  async 'a damaged profile, and a lost ghost'({ open }, explorer) {
    const game = await open('ghost=0', '{"format": "whirl');
    await game.page.evaluate("whirlkart.actions.changeSettings({ analytics: 'declined' })");
    await explorer.check('bad news');
    await game.goTo('settings');
    await game.page.locator('.tabs .button').nth(3).dispatchEvent('click');
    const file = { name: `${LONG.name}.json`, mimeType: '', buffer: Buffer.from('[1, 2') };
    await game.page.locator('input[type=file]').setInputFiles(file);
    await waitFor(game, '[data-testid=profile-news]:not(:empty)');
    await explorer.check('a refused file');
  },
  async 'a stage'({ open }, explorer) {
    const game = await open('track=yard-stage&bots=11', VETERAN);
    await driveUntil(game.page, 'session.player.progress.metres > 120');
    await explorer.check('on a stage');
    await finishRace(game, explorer);
  },
  async 'a level that does not load'({ open }, explorer) {
    const game = await open('mode=race', VETERAN);
    await game.page.evaluate(() => {
      const { game, actions } = window.whirlkart;
      const { fetch } = window;
      const failure = new Promise((_, reject) => Object.assign(window, { reject }));
      window.fetch = (url, ...rest) => (/api.meshes/.test(url) ? failure : fetch(url, ...rest));
      actions.choose({ track: 'yard-stage' });
      game.screen.actions.start();
    });
    await explorer.check('loading');
    await game.page.evaluate('reject(new TypeError())');
    await waitFor(game, '.track-loading [role=alert]');
  },
  async 'a slow level'({ open }) {
    const { page } = await open('track=yard-stage', undefined, '**/api/meshes/*');
    await page.getByTestId('track-loading').waitFor();
  },
  'a wrong address': ({ open }) => open('track=nowhere'),
  'a slow host': ({ open }) => open('', undefined, '**/api/content'),
};
