// The studio's routes that install a mod, repair it and accept its findings.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder, whirlkart } from './support/processes.ts';
import { archiveOf } from './support/sources.ts';
import { actAsPage, serveStudio } from './support/studio.ts';
import { CATEGORIES, heardIn, put, RETAIL, snapshot, tableOf, voice } from './support/ta-game.ts';

const root = scratchFolder();
process.env.XDG_CONFIG_HOME = join(root, 'settings');
process.env.WHIRLKART_CONTEXT = '';

const MERGED = { replace: [], keepEvents: false, force: false };
const HELLO = {
  'gamedata/sound.tdf': '[ARM_COM]{select2=hello;}',
  'sounds/hello.wav': voice('hello'),
};
const folder = (name, contents) => put(join(root, name), contents);
const sha1 = (content) => createHash('sha1').update(content).digest('hex');

async function start(path, ...flags) {
  const server = await serveStudio(path, undefined, flags);
  onTestFinished(() => server.stop());
  const get = async (route) => (await fetch(`${server.url}api/${route}`)).json();
  const page = (await get('mod/open')) ? await actAsPage(server) : undefined;
  const own = page?.own ?? {
    Origin: server.url.slice(0, -1),
    'X-Whirlkart-Studio': 'test',
    'Content-Type': 'application/json',
  };
  const setting = await get('game');
  const ask = (route, body, changed = {}) =>
    fetch(`${server.url}api/game/${route}`, {
      method: 'POST',
      headers: { ...own, ...changed },
      body: JSON.stringify({ id: setting.id, ...body }),
    });
  const draft = (file, before, after) =>
    page.post('change', {
      ...{ path: file, data: btoa(after), madeFrom: [sha1(before)] },
      madeAtMilliseconds: 0,
    });
  return { url: server.url, get, setting, ask, draft, post: page?.post };
}

test('only its own page installs, into its own game, and never without a draft', async () => {
  const [game, other] = [folder('a/game', RETAIL), folder('a/other', RETAIL)];
  const { url, ask, draft, post } = await start(folder('a/mod', HELLO), '--base', game);
  const before = snapshot(join(root, 'a'));
  for (const [route, body] of [
    ['install', MERGED],
    ['uninstall', { name: null }],
  ]) {
    const statusOf = async (more, headers) =>
      (await ask(route, { ...body, ...more }, headers)).status;
    expect(await statusOf({}, { Origin: 'http://localhost:1' })).toBe(403);
    expect(await statusOf({}, { 'X-Whirlkart-Studio': '' })).toBe(403);
    expect(await statusOf({}, { 'X-Whirlkart-Mod': '' })).toBe(412);
    expect(await statusOf({ id: 'another game' })).toBe(412);
    expect(await statusOf({ game: other })).toBe(400);
    expect((await fetch(`${url}api/game/${route}`)).status).toBe(404);
  }
  for (const route of ['plan-repairs', 'repair', 'accept'])
    expect((await post(route, null, { Origin: 'http://localhost:1' })).status).toBe(403);
  expect((await post('accept', null, { 'X-Whirlkart-Studio': 'unseated' })).status).toBe(409);
  expect(snapshot(join(root, 'a'))).toEqual(before);

  await draft('gamedata/sound.tdf', HELLO['gamedata/sound.tdf'], '[ARM_COM]{ok1=hello;}');
  const plan = await (await ask('plan-install', MERGED)).json();
  const [{ event, before: was, after: is }] = plan.groups[0].events;
  const heard = async ([{ recording }]) =>
    new Uint8Array(await (await fetch(`${url}api/game/recording/${recording.tag}`)).arrayBuffer());
  expect([event, await heard(was), await heard(is)]).toEqual([
    'ok',
    voice('comok'),
    voice('hello'),
  ]);
  expect((await ask('install', MERGED)).status).toBe(409);
  await post('save', []);
  await ask('install', { ...MERGED, replace: ['ARM_COM'] });
  expect(heardIn(game).ARMCOM).toEqual({ ok: ['hello'] });
  expect((await ask('uninstall', { name: other })).status).toBe(409);
});

test('an archive is installed in the current context, and the game by itself takes it out', async () => {
  const game = folder('b/game', RETAIL);
  const archive = join(folder('b', { 'hello.ufo': archiveOf(HELLO) }), 'hello.ufo');
  const before = snapshot(game);
  const lost = await start(archive);
  expect((await (await lost.ask('install', MERGED)).json()).error).toContain('--base');

  whirlkart('ctx', 'add', game);
  onTestFinished(() => rmSync(join(root, 'settings'), { recursive: true }));
  const [ofMod, ofGame, ofFolder, ofRacing] = await Promise.all(
    [archive, game, folder('b/mod', HELLO), join(root, 'b/racing')].map((path) => start(path)),
  );
  expect(ofRacing.setting).toBe(null);
  expect((await ofFolder.get('mod/voices')).units).toHaveLength(5);
  expect((await ofMod.ask('install', MERGED, { 'X-Whirlkart-Studio': '' })).status).toBe(403);
  await ofMod.ask('install', MERGED);
  expect(heardIn(game).ARMCOM.select).toEqual(['com', 'hello']);

  expect((await ofGame.ask('install', MERGED)).status).toBe(409);
  const { mods, groups } = await (await ofGame.ask('installed')).json();
  expect([mods[0].name, groups[0].events[0].change]).toEqual(['hello', '+ hello']);
  await ofGame.ask('uninstall', { name: 'hello' });
  expect(snapshot(game)).toEqual(before);

  await ofMod.ask('install', MERGED);
  rmSync(archive);
  expect((await ofMod.ask('uninstall', { name: 'hello' })).status).toBe(200);
  expect(snapshot(game)).toEqual(before);
});

test('only the repairs that were shown are made, and their originals can be restored', async () => {
  const table = '[ARM_COM]{select3=hi;cant2=lost;}';
  const mp3 = readFileSync('test/fixtures/recordings/tone.mp3');
  const mod = folder('c/mod', { 'gamedataX/sound.tdf': table, 'sounds/hi.mp3': mp3 });
  const game = folder('c/game', {
    'totala1.hpi': RETAIL['totala1.hpi'],
    'gamedataX/sound.tdf': tableOf(CATEGORIES),
  });
  const { get, post, draft } = await start(mod, '--base', game, '--gamedata-dir', 'gamedataX');
  const text = () => readFileSync(join(mod, 'gamedataX/sound.tdf'), 'utf8');
  const shownTag = async () => (await (await post('plan-repairs', null)).json()).tag;
  expect((await get('mod')).files.map(({ path }) => path)).toEqual(['gamedataX/sound.tdf']);

  const outdated = await shownTag();
  await draft('gamedataX/sound.tdf', table, `${table}\n`);
  expect((await post('repair', outdated)).status).toBe(409);
  await post('save', []);
  expect((await post('repair', outdated)).status).toBe(409);
  await post('repair', await shownTag());
  expect(text()).toBe('[ARM_COM]{select2=hi;cant2=lost;}\n');
  expect(existsSync(join(mod, 'sounds/hi.mp3'))).toBe(false);

  await post('accept', ['missing-sound']);
  const { problems } = await get('studio/problems');
  expect(problems.filter((it) => it.accepted).map(({ about }) => about)).toEqual([
    '[arm_com] cant=lost',
  ]);

  await post('restore', (await get('mod')).backups.find((it) => it.reason === 'repaired').id);
  await post('save', []);
  expect([text(), readFileSync(join(mod, 'sounds/hi.mp3'))]).toEqual([`${table}\n`, mp3]);
  expect((await draft('sounds/other.mp3', '', 'ID3')).status).toBe(400);
});

test("a mod's renamed folder is listed with the interface sounds of a game that has the usual one", async () => {
  const mod = folder('d/mod', { 'GamedatM/sound.tdf': '[ARM_COM]{select2=com;}' });
  const { get } = await start(mod, '--base', folder('d/game', RETAIL));
  const { files, archived } = await get('mod');
  expect([...files, ...archived].map(({ path, isGames }) => [path, isGames])).toEqual([
    ['GamedatM/sound.tdf', undefined],
    ['Weapons/LASERS.TDF', true],
    ['GamedatM/ALLSOUND.TDF', true],
  ]);
});
