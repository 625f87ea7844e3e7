// Online play and replays need every engine to get the same race from the same inputs.
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { readGameFiles } from '../../src/cli/content.ts';
import { drawRivals, findTrack, planRace, USUAL_RULES } from '../../src/game/content/index.ts';
import { launchBrowser } from '../support/browser.ts';
import { runRace } from '../support/engine-race.ts';
import { findFirefox, openInFirefox } from '../support/firefox.ts';
import { writeLevelMod, YARD } from '../support/level-mod.ts';
import { ROOT, scratchFolder, whirlkart } from '../support/processes.ts';

const TICKS = 5000;
const CANYON = join(process.env.WHIRLKART_CORPUS ?? '', 'levels/canyon.glb');
const hasCanyon = Boolean(process.env.WHIRLKART_CORPUS) && existsSync(CANYON);
const PAGE = `<!doctype html><script type="module">
  const run = async () => {
    const { runRace } = await import('/race.js');
    const outcomes = {};
    for (const [name, race] of Object.entries(await (await fetch('/races')).json()))
      outcomes[name] = await runRace(race, location.href);
    return outcomes;
  };
  const outcomes = await run().catch((error) => String(error));
  await fetch('/outcomes', { method: 'POST', body: JSON.stringify(outcomes) });
</script>`;

const folder = scratchFolder();
const inNode = {};
let server;
let url;

function planRaces({ content }) {
  const inputs = Array.from({ length: TICKS }, (_, tick) => ({
    throttle: 1,
    steer: Math.sin(tick / 50) * 0.6,
    drift: tick % 300 > 200,
    item: tick % 100 === 0,
  }));
  const race = (track, rules) => {
    const setup = { ...USUAL_RULES, options: { laps: 9 }, ...rules };
    const racers = drawRivals(content, 12, 1);
    return { plan: planRace(content, setup, { track, racers, seed: 1 }), inputs };
  };
  const ids = ['clover-hills', 'ember-loops', 'ribbon-moon', 'yard'];
  if (hasCanyon) ids.push('canyon');
  return {
    ...Object.fromEntries(ids.map((id) => [id, race(findTrack(content, id))])),
    mirrored: race(YARD, { mirror: true }),
    arena: race(findTrack(content, 'yard-arena'), { mode: 'roam' }),
    'without movers': race({ ...YARD, movers: [] }),
    'without props': race({ ...YARD, props: [] }),
  };
}

/** The game's own bundler and minifier have their say too. */
async function bundle() {
  const input = join(ROOT, 'test/support/engine-race.ts');
  const rolldownOptions = { input, preserveEntrySignatures: 'strict' };
  const options = { write: false, modulePreload: false, rolldownOptions };
  const { output } = await build({ configFile: false, logLevel: 'silent', build: options });
  return output[0].code;
}

beforeAll(async () => {
  const mod = writeLevelMod(join(folder, 'mod'));
  if (hasCanyon) {
    const out = join(mod, 'canyon.json');
    expect(whirlkart('track', 'import', CANYON, '--out', out, '--road', 'track').status).toBe(0);
  }
  const game = readGameFiles([mod]);
  const races = planRaces(game);
  const files = {
    '/': ['text/html', PAGE],
    '/race.js': ['text/javascript', await bundle()],
    '/races': ['application/json', JSON.stringify(races)],
  };
  server = createServer(async (request, response) => {
    if (request.url === '/outcomes') server.emit('outcomes', await json(request));
    const mesh = game.meshes.read(request.url.replace('/api/meshes/', ''));
    const [type, body] = files[request.url] ?? ['application/octet-stream', mesh];
    response.writeHead(body ? 200 : 404, { 'Content-Type': type }).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  url = `http://127.0.0.1:${server.address().port}/`;
  for (const [name, race] of Object.entries(races)) inNode[name] = await runRace(race, url);
}, 300_000);

afterAll(() => server?.close().closeAllConnections());

const postedOutcomes = async () => (await once(server, 'outcomes'))[0];

test('the races get somewhere, and the movers and the props have a say in them', () => {
  const { arena, ...onCourses } = inNode;
  for (const { leaderMetres } of Object.values(onCourses))
    expect(leaderMetres).toBeGreaterThan(1000);
  const lastHashes = Object.values(inNode).map(({ hashes }) => hashes.at(-1));
  expect(new Set(lastHashes).size).toBe(lastHashes.length);
});

test('Chromium gets the hashes that Node gets', async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const [outcomes] = await Promise.all([postedOutcomes(), (await browser.newPage()).goto(url)]);
  expect(outcomes).toEqual(inNode);
});

test('Firefox gets the hashes that Node gets', async ({ skip }) => {
  const advice = 'Firefox was not found. Install it, or set WHIRLKART_FIREFOX.';
  skip(!findFirefox() && !process.env.CI, advice);
  expect(findFirefox(), advice).toBeDefined();
  const profile = join(folder, 'firefox');
  mkdirSync(profile);
  const firefox = openInFirefox(url, profile);
  onTestFinished(firefox.close);
  expect(await Promise.race([postedOutcomes(), firefox.ended])).toEqual(inNode);
});
