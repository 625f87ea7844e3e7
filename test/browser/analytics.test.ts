import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { decodeReplay, verifyReplay } from '../../src/replay/index.ts';
import { buildTrack } from '../../src/track/index.ts';
import { rowsAt } from '../support/analytics.ts';
import { launchBrowser, openGame } from '../support/browser.ts';
import { scratchFolder, serve } from '../support/processes.ts';

const SDKS = {
  '/sensorsdata.es6.js': 'node_modules/sa-sdk-javascript/dist/web/sensorsdata.es6.js',
  '/module.no-external.js': 'node_modules/posthog-js/dist/module.no-external.js',
};
const script = join(scratchFolder(), 'adapters.js');
const heard = { paths: [], sensors: [], posthog: [] };
let [server, browser, origin] = [];

function dataIn(body) {
  const data = new URLSearchParams(String(body)).get('data');
  if (data) return JSON.parse(Buffer.from(data, 'base64'));
  return JSON.parse(body[0] === 0x1f ? gunzipSync(body) : body);
}

const collector = createServer(async (request, response) => {
  const [[path], body] = [request.url.split('?'), await buffer(request)];
  heard.paths.push(path);
  if (path.startsWith('/sa')) heard.sensors.push(dataIn(body));
  else if (request.method === 'POST')
    heard.posthog.push(...[dataIn(body).batch ?? dataIn(body)].flat());
  response.writeHead(200, {
    'Access-Control-Allow-Origin': request.headers.origin ?? '*',
    'Access-Control-Allow-Headers': '*',
    'Access-Control-Allow-Credentials': 'true',
    'Content-Type': SDKS[path] ? 'text/javascript' : 'application/json',
  });
  response.end(SDKS[path] ? readFileSync(SDKS[path]) : '{}');
});

async function bothHear(...names) {
  for (const events of [heard.sensors, heard.posthog])
    await expect.poll(() => events.map(({ event }) => event).sort()).toEqual(names.sort());
}

/** Only what the page believes. Cutting its network would also fail whatever is on its way. */
function setOnline(value) {
  Object.defineProperty(navigator, 'onLine', { value, configurable: true });
  dispatchEvent(new Event(value ? 'online' : 'offline'));
}

const queueOf = (name) => JSON.parse(localStorage.getItem(`whirlkart.telemetry.queue.${name}`));

beforeAll(async () => {
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  origin = `http://127.0.0.1:${collector.address().port}`;
  // The manual's own module, with an adapter that always fails. PostHog ignores automated browsers.
  const [, manual] = /```js\n(.*?)```/s.exec(readFileSync('docs/analytics.md', 'utf8'));
  const text = manual
    .replaceAll('https://stats.example.com', origin)
    .replace('autocapture:', 'opt_out_useragent_filter: true, autocapture:')
    .replace('return [', "return [{ name: 'broken', send() { throw new Error('down'); } }, ");
  writeFileSync(script, text);
  const flags = ['--analytics', '--analytics-script', script, '--analytics-origin', origin];
  const loopbackOnly = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
  [server, browser] = await Promise.all([serve(flags), launchBrowser([loopbackOnly])]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop(), collector.close()]));

test('once the player agrees, the host and both SDKs hear of a race, once each', async () => {
  const game = await openGame(browser, `${server.url}?quality=low&sound=off&bots=1`, {
    width: 800,
    height: 450,
  });
  const { page, play, hold, errors } = game;
  const origins = new Set();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.keyboard.press('Enter');
  await play(0.02);
  expect([await page.getByTestId('consent').count(), heard.paths]).toEqual([1, []]);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await game.goTo('race');
  await page.keyboard.press('Enter');
  await play(0.02);
  await page.keyboard.press('Enter');
  await hold('ArrowUp');
  await play(6, 0.5);
  await hold();

  await page.keyboard.press('F3');
  await play(0.02);
  await page.getByLabel('Filter').fill('race start');
  await page.getByLabel('tutorial').selectOption('silent', { force: true });
  await play(0.02);
  expect(await game.text('log')).toMatch(
    /^\S+ info {2}race: start \{"track":"clover-hills"[^}]*\}$/,
  );
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Save a bug report').click({ force: true }),
  ]);
  const report = unzipSync(readFileSync(await download.path()));
  const replay = decodeReplay(report['race.wkreplay']);
  expect(strFromU8(report['log.txt'])).toContain('race: start');
  expect(verifyReplay(replay, buildTrack(replay.setup.track))).toMatchObject({ valid: true });
  expect(await game.text('debug')).toContain(`hash    ${replay.hash}`);

  await expect.poll(() => heard.paths).toEqual(expect.arrayContaining(Object.keys(SDKS)));
  await page.evaluate(setOnline, true);
  await bothHear('race_start');

  await page.evaluate(setOnline, false);
  await page.evaluate(() => window.whirlkart.quit());
  // To force a flush. A `pagehide` would also tell the SDKs that the page is closing.
  await page.evaluate(() => dispatchEvent(new Event('online')));
  for (const name of ['sensors', 'posthog'])
    expect(await page.evaluate(queueOf, name)).toHaveLength(2);
  await page.evaluate(setOnline, true);
  await bothHear('race_start', 'race_quit', 'frame_rate');
  const [ours, theirs] = [heard.sensors, heard.posthog].map((events) =>
    events.find(({ event }) => event === 'race_start'),
  );
  expect(ours.properties).toMatchObject({ track: 'clover-hills', whirlkart_event_id: theirs.uuid });
  expect(theirs.properties).toMatchObject({ track: 'clover-hills', controls: 'keyboard' });

  // Only the flush of a closing page can deliver these.
  await page.evaluate(() => window.whirlkart.start());
  await play(0.02);
  expect([...origins].filter((it) => it !== 'null').sort()).toEqual(
    [origin, server.url.slice(0, -1)].sort(),
  );
  await page.goto('about:blank');
  await expect.poll(() => rowsAt(server)).toEqual([expect.stringMatching(/^Clover Hills 2 0 2 /)]);
  await bothHear('race_start', 'race_quit', 'frame_rate', 'race_start', 'race_quit');
  expect(errors).toEqual([]);
});
