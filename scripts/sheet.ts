// Renders tracks, karts and drivers from the real game onto one contact sheet.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { Option, program } from 'commander';
import type { Browser, Page } from 'playwright-core';
import { startGameServer } from '../bench/online/server.ts';
import type { Portrait } from '../bench/render/remote.ts';
import { enterGame, newPage, type Size } from '../bench/render/rig.ts';
import type { PictureKind } from '../src/client/ui/index.ts';
import type { Content } from '../src/game/content/index.ts';
import { allModes } from '../src/game/modes/index.ts';
import type { DrawnKart } from '../src/game/play/index.ts';
import type { RaceEvent } from '../src/game/race/index.ts';
import { launchBrowser } from './chromium.js';

const KART_VIEWS: readonly Portrait[] = [
  { degrees: 38, metres: 5.4, eyeUpMetres: 2, targetUpMetres: 0.85 },
  { degrees: 205, metres: 5.4, eyeUpMetres: 2.4, targetUpMetres: 0.85 },
];
const DRIVER_VIEWS: readonly Portrait[] = [
  { degrees: 22, metres: 3.4, eyeUpMetres: 1.6, targetUpMetres: 1.3 },
];
const FROM_ASIDE: Portrait = { degrees: -65, metres: 4.6, eyeUpMetres: 2, targetUpMetres: 1.2 };
const FROM_AHEAD: Portrait = { degrees: 15, metres: 4.2, eyeUpMetres: 2.3, targetUpMetres: 1.3 };
const CORK = {
  id: 'cork',
  colour: '#d9a066',
  kind: 'shot',
  bounces: true,
  freezes: false,
} as const;
const FROM_BEHIND: Portrait = { degrees: 195, metres: 6.5, eyeUpMetres: 3, targetUpMetres: 1.2 };
/** Each follows on from the one before. */
const ACTS: readonly Shot[] = [
  { view: FROM_ASIDE, name: 'seated' },
  { view: FROM_AHEAD, name: 'left', act: { steer: 1 } },
  { view: FROM_AHEAD, name: 'right', act: { steer: -1 }, seconds: 0.6 },
  { view: FROM_ASIDE, name: 'tuck', act: { slipstreamShare: 1 }, seconds: 0.6 },
  { view: FROM_BEHIND, name: 'star', act: { stunt: 'spin' } },
  { view: FROM_BEHIND, name: 'punch', act: { stunt: 'flip' } },
  { view: FROM_BEHIND, name: 'wings', act: { stunt: 'roll' } },
  { view: FROM_BEHIND, name: 'hold', act: { trailed: CORK } },
  { view: FROM_ASIDE, name: 'throw', act: { event: { type: 'use', pulse: 0 } }, seconds: 0.17 },
  { view: FROM_ASIDE, name: 'release', seconds: 0.1 },
  { view: FROM_AHEAD, name: 'cheer', act: { isCheering: true }, seconds: 0.9 },
  { view: FROM_AHEAD, name: 'hit', act: { event: { type: 'hit' } }, seconds: 0.17 },
];
const PORTRAIT_SIZE = { width: 300, height: 260 };
/** Long enough for smoke and marks to trail. */
const WARM_UP = { frames: 18, seconds: 1 / 30 };

/** What the view is told of the player's kart, whatever the race says. */
interface Act extends Partial<DrawnKart> {
  readonly event?: Partial<RaceEvent>;
}

interface Shot {
  readonly view: Portrait;
  readonly name?: string;
  readonly act?: Act;
  readonly seconds?: number;
}

interface Options {
  tracks?: string[];
  karts?: string[];
  drivers?: string[];
  at: string[];
  when?: 'drift' | 'boost';
  quality: string;
  size: string;
  columns: string;
  bots: string;
  seed: string;
  kart?: string;
  driver?: string;
  mod?: string;
  acts?: boolean;
  menu?: string[];
  hud: boolean;
  labels: boolean;
  out: string;
}

interface Picture extends Size {
  readonly label: string;
  readonly image: Buffer;
}

async function shoot(page: Page, label: string, size: Size): Promise<Picture> {
  const { drawCalls, triangles } = await page.evaluate(() => window.remote.frame(1 / 60, true));
  console.log(`${label}: ${drawCalls} draw calls, ${Math.round(triangles)} triangles`);
  return { ...size, label, image: await page.screenshot({ animations: 'disabled' }) };
}

async function shootTracks(page: Page, ids: string[], options: Options): Promise<Picture[]> {
  const pictures: Picture[] = [];
  const shares = options.at.map(Number).sort((first, second) => first - second);
  for (const track of ids) {
    await page.evaluate((choice) => window.remote.start(choice), { track });
    for (const share of shares) {
      await page.evaluate(
        ({ share, when, frames, seconds }) => {
          window.remote.seek(share, when);
          for (let frame = 0; frame < (when ? frames / 2 : frames); frame++)
            window.remote.frame(seconds);
        },
        { share, when: options.when, ...WARM_UP },
      );
      pictures.push(await shoot(page, `${track} ${share}`, page.viewportSize() as Size));
    }
  }
  return pictures;
}

/** It runs in the page. The race stands still, and only the view's time passes. */
function perform({ view: portrait, act = {}, seconds = 0.3 }: Shot): void {
  const STEPS = 6;
  const { view } = window.whirlkart;
  const { draw } = view;
  window.remote.pose(portrait);
  view.draw = (frame): void => {
    const { event, ...state } = act;
    for (const kart of frame.drawn.karts) {
      Object.assign(kart, { steer: 0, isCheering: false }, state);
      kart.hasFinished = kart.isCheering;
    }
    for (let step = 0; step < STEPS; step++) {
      const events = event && step === 0 ? [{ ...event, kart: frame.focus } as RaceEvent] : [];
      draw({ ...frame, events, seconds: seconds / STEPS });
    }
  };
  window.remote.frame(0);
  view.draw = draw;
}

async function shootCast(
  page: Page,
  cast: readonly { label: string; kart: string; driver: string }[],
  shots: readonly Shot[],
  track: string,
): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (const { label, kart, driver } of cast) {
    await page.evaluate((choice) => window.remote.start(choice), { kart, driver, track, bots: 0 });
    for (const shot of shots) {
      await page.evaluate(perform, shot);
      pictures.push(await shoot(page, `${label} ${shot.name ?? ''}`.trim(), PORTRAIT_SIZE));
    }
  }
  return pictures;
}

/** It runs in the page, and asks for a picture as a menu does until it comes. */
async function fetchMenuPicture([kind, id]: [PictureKind, string]): Promise<
  Size & { bytes: number[] }
> {
  const { pictures } = window.whirlkart.game.platform;
  for (const until = Date.now() + 120_000; Date.now() < until; ) {
    const address = pictures.find(kind, id);
    pictures.makeAsked();
    if (address) {
      const blob = await (await fetch(address)).blob();
      const { width, height } = await createImageBitmap(blob);
      return { width, height, bytes: [...new Uint8Array(await blob.arrayBuffer())] };
    }
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`there is no picture of the ${kind} "${id}"`);
}

async function renderMenu(browser: Browser, url: string, options: Options): Promise<void> {
  const content: Content = await (await fetch(`${url}api/content`)).json();
  const cards = [...allModes(), { id: 'cup' }, { id: 'online' }, { id: 'split' }];
  const lists = {
    card: cards,
    track: content.tracks,
    driver: content.drivers,
    kart: content.karts,
  };
  const page = await newPage(browser, PORTRAIT_SIZE);
  page.on('console', (message) => message.type() === 'warning' && console.error(message.text()));
  await enterGame(page, `${url}?sound=off&tutorial=off`);
  const pictures: Picture[] = [];
  for (const kind of Object.keys(lists) as PictureKind[]) {
    for (const { id } of options.menu?.includes(kind) ? lists[kind] : []) {
      const { bytes, ...size } = await page.evaluate(fetchMenuPicture, [kind, id] as [
        PictureKind,
        string,
      ]);
      console.log(`${kind} ${id}: ${bytes.length} bytes`);
      pictures.push({ ...size, label: id, image: Buffer.from(bytes) });
    }
  }
  await page.close();
  await paste(browser, pictures, options);
}

async function paste(browser: Browser, pictures: Picture[], options: Options): Promise<void> {
  const widest = pictures[0].width;
  const across = widest === PORTRAIT_SIZE.width ? 6 : Number(options.columns);
  const viewport = { width: widest * Math.min(across, pictures.length), height: 1 };
  const page = await browser.newPage({ viewport });
  const figures = pictures.map(({ image, label }) => {
    const caption = options.labels ? `<figcaption>${label}</figcaption>` : '';
    return `<figure><img src="data:image/png;base64,${image.toString('base64')}">${caption}</figure>`;
  });
  await page.setContent(`<style>
    body { display: flex; flex-wrap: wrap; align-items: start; margin: 0; background: #1b1f3b; }
    figure { position: relative; display: flex; margin: 0; }
    figcaption { position: absolute; bottom: 0; left: 50%; translate: -50%; padding: 1px 6px;
      font: 12px sans-serif; color: white; background: #000a; }
  </style>${figures.join('')}`);
  mkdirSync(dirname(options.out), { recursive: true });
  await page.screenshot({ path: options.out, fullPage: true });
  console.log(options.out);
}

async function render(browser: Browser, url: string, options: Options): Promise<void> {
  const content: Content = await (await fetch(`${url}api/content`)).json();
  const wantsAll = !(options.tracks || options.karts || options.drivers);
  const [tracks, karts, drivers] = (['tracks', 'karts', 'drivers'] as const).map((kind) => {
    const all = content[kind].map(({ id }) => id);
    const wanted = wantsAll || options[kind]?.[0] === 'all' ? all : (options[kind] ?? []);
    const unknown = wanted.find((id) => !all.includes(id));
    if (unknown) throw new Error(`"${unknown}" is not among the ${kind}: ${all.join(', ')}`);
    return wanted;
  });
  const [width, height] = options.size.split('x').map(Number);
  const { quality, bots, seed, kart = '', driver = '' } = options;
  const track = tracks[0] ?? content.tracks[0].id;
  const query = new URLSearchParams({ track, quality, bots, seed, kart, driver, sound: 'off' });
  const page = await newPage(browser, { width, height });
  await enterGame(page, `${url}?${query}`);
  const hideInterface = (): Promise<unknown> =>
    page.addStyleTag({ content: '#interface { display: none }' });
  if (!options.hud) await hideInterface();
  const pictures = await shootTracks(page, tracks, options);

  await hideInterface();
  await page.setViewportSize(PORTRAIT_SIZE);
  const partner = (given: string, all: readonly { id: string }[], index: number): string =>
    given || all[index % all.length].id;
  const still = (views: readonly Portrait[]): Shot[] => views.map((view) => ({ view }));
  const inKarts = karts.map((id, index) => ({
    label: id,
    kart: id,
    driver: partner(driver, content.drivers, index),
  }));
  const seated = drivers.map((id) => ({
    label: id,
    kart: partner(kart, content.karts, 0),
    driver: id,
  }));
  pictures.push(...(await shootCast(page, inKarts, still(KART_VIEWS), content.tracks[0].id)));
  pictures.push(
    ...(await shootCast(
      page,
      seated,
      options.acts ? ACTS : still(DRIVER_VIEWS),
      content.tracks[0].id,
    )),
  );
  await page.close();
  await paste(browser, pictures, options);
}

const list = (text: string): string[] => text.split(',');

await program
  .name('npm run -s sheet --')
  .description('Without --tracks, --karts or --drivers, it shows all three in full.')
  .option('--tracks <ids>', 'with commas between, or "all"', list)
  .option('--karts <ids>', 'with commas between, or "all"', list)
  .option('--drivers <ids>', 'with commas between, or "all"', list)
  .option('--menu <kinds>', "the menus' own pictures instead: card, track, driver or kart", list)
  .option('--at <shares>', 'places on each lap, from 0 to 1', list, ['0.08', '0.4', '0.72'])
  .addOption(new Option('--when <action>', 'go on until the next').choices(['drift', 'boost']))
  .option('--quality <name>', 'low, medium or high', 'high')
  .option('--size <pixels>', 'of each picture of a track', '600x338')
  .option('--columns <count>', 'pictures of tracks in a row', '3')
  .option('--bots <count>', 'rivals', '11')
  .option('--seed <number>', 'of the race', '1')
  .option('--kart <id>', "the player's")
  .option('--driver <id>', "the player's")
  .option('--mod <path>', 'a mod to load')
  .option('--acts', 'show each driver in each of its poses, such as steering and throwing')
  .option('--no-hud', 'leave out the HUD')
  .option('--no-labels', 'leave out the captions')
  .option('--out <file>', 'a .png or a .jpg', 'sheet.png')
  .action(async (options: Options) => {
    const server = await startGameServer(options.mod ? ['--mod', options.mod] : []);
    const browser = await launchBrowser();
    try {
      await (options.menu ? renderMenu : render)(browser, server.url, options);
    } finally {
      await browser.close();
      await server.stop();
    }
  })
  .parseAsync();
