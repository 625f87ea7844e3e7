// Visits every screen and dialog, in every language and at five sizes, by pressing whatever there is.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { LANGUAGES } from '../../src/client/profile/index.ts';
import { launchBrowser } from '../support/browser.ts';
import { installControls } from '../support/every-screen/controls.ts';
import { Explorer, SIZES } from '../support/every-screen/explorer.ts';
import { HANDS } from '../support/every-screen/hands.ts';
import { startHost } from '../support/every-screen/host.ts';
import { untranslatedIn } from '../support/every-screen/language.ts';
import { installLayoutChecks } from '../support/every-screen/layout-checks.ts';
import { SITUATIONS } from '../support/every-screen/situations.ts';
import { scratchFolder } from '../support/processes.ts';

/** The overlay and the log are for developers, and the rivals' tags are a part of the 3D picture. */
const LEFT_OUT = ['debug', 'log', 'markers'];
/** While working on one screen, set this to some of its situation's name. */
const ONLY = process.env.WHIRLKART_SITUATION;
const scratch = scratchFolder();
let browser;

beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

/** Every panel that the source has, and every part of one that has a test id. */
function partsInSource() {
  const part = /data-testid="([\w-]+)"|<(?:Panel|Dialog|Modal|Page)\s+name="([\w-]+)"/g;
  const found = readdirSync('src/client/ui', { recursive: true })
    .filter((name) => name.endsWith('.tsx'))
    .flatMap((name) => [...readFileSync(join('src/client/ui', name), 'utf8').matchAll(part)]);
  return [...new Set(found.map(([, testId, name]) => testId ?? name))];
}

const devices = Object.keys(HANDS);
const visits = LANGUAGES.map((language, index) => [language, devices[index % devices.length]]);

test.each(visits)(
  'every screen fits in %s, and can be worked by %s alone',
  { timeout: 2_400_000 },
  async (language, device) => {
    const explorer = new Explorer(language, device);
    const host = await startHost(browser, explorer, join(scratch, language));
    for (const [name, start] of Object.entries(SITUATIONS))
      if (name.match(ONLY ?? '')) await explorer.exploreFrom(() => start(host, explorer));
    const unseen = ONLY ? [] : partsInSource().filter((part) => !explorer.testIds.has(part));
    expect([
      ...[...explorer.faults].map(([fault, places]) => `${fault}, on ${[...places].join(', ')}`),
      ...unseen.flatMap((part) => (LEFT_OUT.includes(part) ? [] : `no situation shows "${part}"`)),
    ]).toEqual([]);
  },
);

test.each([
  ['<p style="width: 60px; overflow: hidden; white-space: nowrap">Long words</p>', /is clipped/],
  ['<p style="width: 30px; background: red">Wagonette</p>', /is clipped/],
  ['<p style="position: fixed; bottom: -9px; margin: 0">Low</p>', /is clipped/],
  ['<p style="width: 30px; overflow-wrap: anywhere">Wagonette</p>', /"Wagonette" is broken/],
  ['<p style="height: 4px; margin: 0">One</p><p style="margin: 0">Two</p>', /"One" overlaps "Two"/],
  ['<p style="font-size: 7px">Tiny</p>', /too small to read/],
  ['<button style="height: 43px">Low</button>', /only 50 by 43/],
  ['<button>Under</button><div style="position: fixed; inset: 0"></div>', /out of reach/],
  ['<div role="dialog"><button>Deaf</button></div>', /no arrows lead to "Deaf"/],
  [
    '<p role="dialog" style="height: 50px; width: 9px; padding: 0 20px; overflow: auto">a b c d e</p>',
    /no arrows scroll to the end/,
  ],
])('the checks notice the fault in %s', async (html, fault) => {
  const page = await browser.newPage({ viewport: SIZES[0] });
  onTestFinished(() => page.close());
  await page.setContent(
    `<style>button { width: 50px; height: 50px }</style><main id="interface">${html}</main>`,
  );
  await page.evaluate(installLayoutChecks);
  await page.evaluate(installControls);
  expect(
    await page.evaluate(
      '[...layout.textFaults(), ...layout.targetFaults(), ...controls.arrowFaults()]',
    ),
  ).toContainEqual(expect.stringMatching(fault));
});

test('English words and bare keys count as untranslated, and players’ names do not', () => {
  const found = ['Race now', 'passed.drift', 'Поехали, WWWWWW!'].map(untranslatedIn('ru'));
  expect(found).toEqual([['Race', 'now'], ['passed.drift'], []]);
  expect(untranslatedIn('en')('Lap {{lap}}')).toEqual(['{{']);
});
