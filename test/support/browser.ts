export { launchBrowser } from '../../scripts/chromium.js';

/** Replaces the browser's frame clock with one that a test turns by hand. */
function installFrameCrank() {
  let waiting = [];
  let nowMilliseconds = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.crank = (milliseconds) => {
    const due = waiting;
    waiting = [];
    nowMilliseconds += milliseconds;
    for (const callback of due) callback(nowMilliseconds);
  };
}

/**
 * Opens a page. Software rendering is too slow to play by, so unless `realTime` is set the test
 * supplies the frames. Everything else is as a player has it, key events included.
 */
export async function openPage(
  browser,
  url,
  { realTime = false, width = 480, height = 270, beforeLoad = [], ...context } = {},
) {
  const page = await browser.newPage({ viewport: { width, height }, ...context });
  // Several pages may be loading at once on two cores.
  page.setDefaultNavigationTimeout(120_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  if (!realTime) await page.addInitScript(installFrameCrank);
  for (const script of beforeLoad) await page.addInitScript(script);
  await page.goto(url);

  const held = new Set();
  return {
    page,
    errors,
    async play(seconds, frameSeconds = 0.25) {
      for (let left = seconds; left > 1e-9; left -= frameSeconds) {
        await page.evaluate(
          (milliseconds) => window.crank(milliseconds),
          Math.min(left, frameSeconds) * 1000,
        );
      }
    },
    /** Holds exactly these keys. */
    async hold(...keys) {
      for (const key of held)
        if (!keys.includes(key) && held.delete(key)) await page.keyboard.up(key);
      for (const key of keys) if (!held.has(key) && held.add(key)) await page.keyboard.down(key);
    },
    text: (testId) => page.getByTestId(testId).textContent(),
  };
}

/** Refuses the full screen, which would change the window's size. */
export function stayInWindow() {
  Element.prototype.requestFullscreen = () => Promise.reject();
}

/** All of the view's own code still runs. Filling pixels in software is most of a test's time. */
export function fillNoPixels() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of Object.keys(prototype))
    if (/^(draw(Arrays|Elements)|clear$|blit|generateMipmap)/.test(name))
      prototype[name] = () => undefined;
}

/**
 * Answers for each built-in sound with half a second of silence, since synthesising them takes
 * longer than loading the page. All of the audio code still runs, and mods' files are still decoded.
 */
function synthesiseNoSound() {
  window.Worker = class extends Worker {
    postMessage(request, ...rest) {
      if (!request?.stem || request.url) return super.postMessage(request, ...rest);
      const sound = { sampleRate: 44_100, channels: [new Float32Array(22_050)] };
      const data = { stem: request.stem, sound };
      setTimeout(() => this.dispatchEvent(new MessageEvent('message', { data })));
    }
  };
}

/**
 * Answers for each of the menus' pictures with a grey one of the right size, since drawing them in
 * software takes seconds each. The page's own side still runs.
 */
function drawNoPictures() {
  const sizes = { kart: [320, 240], driver: [256, 256] };
  const painter = {
    terminate: () => undefined,
    postMessage({ wanted = [] }) {
      for (const name of wanted) {
        const [width, height] = sizes[name.split('/')[0]] ?? [640, 400];
        const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" style="background: grey"/>`;
        const image = new Blob([svg], { type: 'image/svg+xml' });
        queueMicrotask(() => this.onmessage({ data: { name, image } }));
      }
    },
  };
  window.Worker = new Proxy(Worker, {
    construct: (real, [address, options], asked) =>
      /picture-worker/.test(address)
        ? { ...painter }
        : Reflect.construct(real, [address, options], asked),
  });
}

/**
 * The picture stays blank unless `draws` is set, the menus' pictures are grey unless `pictures` is,
 * the built-in sounds are silent unless `listens` is, and no tutorial starts unless `guided` is.
 */
export async function openGame(
  browser,
  address,
  { draws, pictures, listens, guided, beforeLoad = [], ...options } = {},
) {
  const url = guided ? address : `${address}${address.includes('?') ? '&' : '?'}tutorial=off`;
  const savings = [
    !draws && fillNoPixels,
    !listens && synthesiseNoSound,
    !pictures && drawNoPictures,
  ].filter(Boolean);
  const scripts = [...savings, ...beforeLoad];
  const opened = await openPage(browser, url, { ...options, beforeLoad: scripts });
  const { page } = opened;
  const ready = async () => {
    await page.waitForFunction(
      () => window.whirlkart ?? document.querySelector('.notice')?.textContent,
      undefined,
      {
        polling: 50,
        timeout: 120_000,
      },
    );
    if (!options.realTime) await page.evaluate(() => window.crank(0));
  };
  await ready();
  return {
    ready,
    ...opened,
    /** Straight to a page of the menu. */
    async goTo(name) {
      await page.evaluate((wanted) => window.whirlkart.actions.goTo(wanted), name);
      await opened.play(0.02);
    },
    player: () => page.evaluate(() => window.whirlkart.session.player),
    /** From the finish line, past the scenes. */
    async skipToResults() {
      await opened.play(2.5, 0.5);
      while (await page.getByTestId('scene').count()) {
        await page.keyboard.press('Enter');
        await opened.play(0.02);
      }
      // The results take no Enter that comes sooner.
      await page.waitForTimeout(450);
    },
  };
}
