import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../scripts/chromium.js';
import type { Content } from '../src/game/content/index.ts';
import { startGameServer } from './online/server.ts';
import type { FrameCost } from './render/remote.ts';
import { enterGame, newPage } from './render/rig.ts';

const SIZE = { width: 1280, height: 720 };
const QUALITIES = ['high', 'medium', 'low'] as const;
const RACES = 20;
const TIMED_FRAMES = 120;

type Worst = Omit<FrameCost, 'scriptMilliseconds'>;

const addressOf = (url: string, track: string, quality: string): string =>
  `${url}?track=${track}&quality=${quality}&bots=11&seed=1`;

/** From an empty cache to the first frame, with sound on. Bytes go on counting until all is quiet. */
async function measureLoad(
  browser: Browser,
  address: string,
): Promise<{ bytes: number; seconds: number }> {
  const page = await newPage(browser, SIZE);
  const sizes: Promise<{ responseBodySize: number; responseHeadersSize: number }>[] = [];
  page.on('requestfinished', (request) => {
    if (request.url().startsWith('http')) sizes.push(request.sizes());
  });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await enterGame(page, address);
  await page.evaluate(() => window.remote.frame(0));
  const { metrics } = await devtools.send('Performance.getMetrics');
  await page.waitForLoadState('networkidle');
  const bytes = (await Promise.all(sizes)).reduce(
    (sum, size) => sum + size.responseBodySize + size.responseHeadersSize,
    0,
  );
  await page.close();
  // All of the main thread's time, since the script figure leaves out what follows an `await`.
  return { bytes, seconds: metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN };
}

/** Through the intro, the start and a whole lap from the back of the grid. */
function worstView(page: Page, track: string): Promise<Worst> {
  return page.evaluate(async (track) => {
    const { remote } = window;
    const worst = { drawCalls: 0, triangles: 0 };
    await remote.start({ track }, true);
    while (remote.lapShare() < 1) {
      const { drawCalls, triangles } = remote.frame(0.25);
      worst.drawCalls = Math.max(worst.drawCalls, drawCalls);
      worst.triangles = Math.max(worst.triangles, Math.round(triangles));
    }
    return worst;
  }, track);
}

/** In the pack soon after the start: simulation, animation, WebGL calls and HUD. */
async function scriptPerFrame(page: Page, track: string): Promise<number[]> {
  const milliseconds = await page.evaluate(
    async ({ track, length }) => {
      const { remote } = window;
      await remote.start({ track });
      remote.seek(0.08);
      return Array.from({ length }, () => remote.frame(1 / 60).scriptMilliseconds).slice(
        length / 2,
      );
    },
    { track, length: TIMED_FRAMES * 2 },
  );
  milliseconds.sort((first, second) => first - second);
  return [0.5, 0.95].map((share) => milliseconds[Math.floor(share * milliseconds.length)]);
}

/** Live WebGL objects at the same moment of the same race, each time that it comes round. */
async function resourcesOverRaces(page: Page, content: Content): Promise<Record<string, object>> {
  const { tracks, karts } = content;
  const counts: Record<string, object> = {};
  for (let race = 1; race <= RACES; race++) {
    const turn = (RACES - race) % tracks.length;
    const live = await page.evaluate(
      async (choice) => {
        const { remote } = window;
        await remote.start(choice);
        for (let frame = 0; frame < 20; frame++) remote.frame(0.5);
        return remote.liveObjects();
      },
      { track: tracks[turn].id, kart: karts[turn].id },
    );
    if (turn === 0) counts[`race${race}`] = live;
  }
  return counts;
}

export async function benchRender(content: Content): Promise<object> {
  const server = await startGameServer();
  const browser = await launchBrowser();
  const tracks = content.tracks.map(({ id }) => id);
  try {
    const loads = [];
    for (const track of tracks)
      loads.push({ track, ...(await measureLoad(browser, addressOf(server.url, track, 'high'))) });
    const headlines: Record<string, number> = {};
    const worstViews: Record<string, Record<string, Worst>> = {};
    let gpuObjects = {};
    for (const quality of QUALITIES) {
      const page = await newPage(browser, SIZE);
      await enterGame(page, `${addressOf(server.url, tracks[0], quality)}&sound=off&sync=bypass`);
      const views: Worst[] = [];
      for (const track of tracks) views.push(await worstView(page, track));
      worstViews[quality] = Object.fromEntries(views.map((view, index) => [tracks[index], view]));
      const [median, p95] = await scriptPerFrame(page, tracks[0]);
      headlines[`${quality}DrawCalls`] = Math.max(...views.map((view) => view.drawCalls));
      headlines[`${quality}Triangles`] = Math.max(...views.map((view) => view.triangles));
      headlines[`${quality}ScriptMsPerFrame`] = median;
      headlines[`${quality}ScriptMsPerFrameP95`] = p95;
      if (quality === 'high') gpuObjects = await resourcesOverRaces(page, content);
      await page.close();
    }
    return {
      ...headlines,
      bytesBeforeDriving: Math.max(...loads.map(({ bytes }) => bytes)),
      scriptSecondsBeforeDriving: Math.max(...loads.map(({ seconds }) => seconds)),
      gpuObjects,
      loads,
      worstViews,
    };
  } finally {
    await browser.close();
    await server.stop();
  }
}
