import type { Browser, Page, Request } from 'playwright-core';
import { launchBrowser } from '../scripts/chromium.js';
import { sumOf } from '../src/base/math/index.ts';
import type { Content } from '../src/game/content/index.ts';
import { withCanyon } from './canyon.ts';
import { startGameServer } from './online/server.ts';
import type { FrameCost } from './render/remote.ts';
import { enterGame, newPage } from './render/rig.ts';

const SIZE = { width: 1280, height: 720 };
const QUALITIES = ['high', 'medium', 'low'] as const;
const RACES = 20;
const TIMED_FRAMES = 120;
const QUIET_MILLISECONDS = 3000;

type Worst = Omit<FrameCost, 'scriptMilliseconds'>;

const addressOf = (url: string, track: string, quality: string): string =>
  `${url}?track=${track}&quality=${quality}&bots=11&seed=1`;

/**
 * From an empty cache to the first frame of a race, with sound on. Bytes go on counting until all
 * is quiet. `reachRace` does whatever a player must do after the address has opened.
 */
async function measureLoad(
  browser: Browser,
  address: string,
  reachRace?: (page: Page) => Promise<void>,
): Promise<{ bytes: number; seconds: number }> {
  const page = await newPage(browser, SIZE);
  const sizes: Promise<number>[] = [];
  page.on('request', (request) => {
    if (request.url().startsWith('http')) sizes.push(bytesOf(request));
  });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await enterGame(page, address);
  await page.evaluate(() => window.remote.frame(0));
  await reachRace?.(page);
  const { metrics } = await devtools.send('Performance.getMetrics');
  let counted: number[] = [];
  while (counted.length < sizes.length) {
    counted = await Promise.all(sizes);
    await page.waitForTimeout(QUIET_MILLISECONDS);
  }
  await page.close();
  // All of the main thread's time, since the script figure leaves out what follows an `await`.
  const seconds = metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN;
  return { bytes: sumOf(counted, (bytes) => bytes), seconds };
}

async function bytesOf(request: Request): Promise<number> {
  const { responseBodySize, responseHeadersSize } = await request.sizes();
  return responseBodySize + responseHeadersSize;
}

/** Presses the first screen's button for a race, as soon as that screen is there. */
function raceFromFirstScreen(page: Page): Promise<void> {
  return page.evaluate(() => {
    const { game, actions } = window.whirlkart;
    const menu = game.screen;
    actions.raceNow?.();
    if (game.screen === menu) throw new Error('no race has started');
    window.remote.frame(0);
  });
}

async function measureDownloads(browser: Browser, url: string, content: Content): Promise<object> {
  const loads = [];
  for (const { id: track } of content.tracks)
    loads.push({ track, ...(await measureLoad(browser, addressOf(url, track, 'high'))) });
  const fromFirstScreen = await measureLoad(browser, url, raceFromFirstScreen);
  return {
    bytesBeforeDriving: Math.max(...loads.map(({ bytes }) => bytes)),
    bytesFromFirstScreen: fromFirstScreen.bytes,
    scriptSecondsBeforeDriving: Math.max(...loads.map(({ seconds }) => seconds)),
    loads,
  };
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

async function withGame<Result>(
  measure: (browser: Browser, url: string) => Promise<Result>,
  flags: readonly string[] = [],
): Promise<Result> {
  const server = await startGameServer(flags);
  const browser = await launchBrowser();
  try {
    return await measure(browser, server.url);
  } finally {
    await browser.close();
    await server.stop();
  }
}

/** The part of `benchRender` that measures what is fetched before the first race. */
export function benchDownload(content: Content): Promise<object> {
  return withGame((browser, url) => measureDownloads(browser, url, content));
}

async function openRace(
  browser: Browser,
  url: string,
  track: string,
  quality: string,
): Promise<Page> {
  const page = await newPage(browser, SIZE);
  await enterGame(page, `${addressOf(url, track, quality)}&sound=off&sync=bypass`);
  return page;
}

type LevelCosts = Record<string, Worst & { scriptMsPerFrame: number; scriptMsPerFrameP95: number }>;

/** It has a server of its own, so that its mod adds nothing to the download that is measured. */
function measureCanyon(): Promise<LevelCosts | string> {
  const measure = async (browser: Browser, url: string): Promise<LevelCosts> => {
    const costs: LevelCosts = {};
    for (const quality of QUALITIES) {
      const page = await openRace(browser, url, 'canyon', quality);
      const worst = await worstView(page, 'canyon');
      const [scriptMsPerFrame, scriptMsPerFrameP95] = await scriptPerFrame(page, 'canyon');
      costs[quality] = { ...worst, scriptMsPerFrame, scriptMsPerFrameP95 };
      await page.close();
    }
    return costs;
  };
  return withCanyon((mod) => withGame(measure, ['--mod', mod]));
}

export async function benchRender(content: Content): Promise<object> {
  const tracks = content.tracks.map(({ id }) => id);
  const canyon = await measureCanyon();
  return withGame(async (browser, url) => {
    const downloads = await measureDownloads(browser, url, content);
    const headlines: Record<string, number> = {};
    const worstViews: Record<string, Record<string, Worst>> = {};
    let gpuObjects = {};
    for (const quality of QUALITIES) {
      const page = await openRace(browser, url, tracks[0], quality);
      const views: Worst[] = [];
      for (const track of tracks) views.push(await worstView(page, track));
      worstViews[quality] = Object.fromEntries(views.map((view, index) => [tracks[index], view]));
      if (typeof canyon !== 'string') views.push(canyon[quality]);
      const [median, p95] = await scriptPerFrame(page, tracks[0]);
      headlines[`${quality}DrawCalls`] = Math.max(...views.map((view) => view.drawCalls));
      headlines[`${quality}Triangles`] = Math.max(...views.map((view) => view.triangles));
      headlines[`${quality}ScriptMsPerFrame`] = median;
      headlines[`${quality}ScriptMsPerFrameP95`] = p95;
      if (quality === 'high') gpuObjects = await resourcesOverRaces(page, content);
      await page.close();
    }
    return { ...headlines, ...downloads, gpuObjects, worstViews, canyon };
  });
}
