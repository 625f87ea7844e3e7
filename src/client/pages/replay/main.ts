import type { Content } from '../../../game/content/index.ts';
import { startPadMenus } from '../../input/index.ts';
import { profileStore } from '../../profile/index.ts';
import { ReplayViewer } from '../../replay-viewer/index.ts';
import { faultText, Preferences, setLanguage, showNotice, t } from '../../ui/index.ts';
import { loadSignFont, ModelCache, QUALITY_NAMES, RaceView } from '../../view/index.ts';

const canvas = document.getElementById('scene') as HTMLCanvasElement;
const root = document.getElementById('interface') as HTMLElement;

function showFault(error: unknown): void {
  console.error(error);
  const text = /webgl/i.test(String(error)) ? t('race:notice.noGraphics') : faultText(error);
  showNotice(root, { title: t('viewer:stopped'), text, link: t('race:notice.restart') });
}

async function launch(): Promise<void> {
  await loadSignFont();
  const { language, settings } = new Preferences(profileStore(), {});
  await setLanguage(language).catch(console.warn);
  const address = new URLSearchParams(location.search);
  const host = new URL('../', location.href);
  const content: Content = await (await fetch(new URL('api/content', host))).json();
  const wanted = address.get('quality') ?? settings.quality;
  const quality = QUALITY_NAMES.find((name) => name === wanted) ?? 'high';
  const view = new RaceView(canvas, quality, {
    themes: content.themes,
    effects: content.effects,
    models: new ModelCache(content, host),
  });
  const viewer = new ReplayViewer(view, root, address, settings);
  // For poking at a replay from the console. It is not a supported interface.
  Object.assign(window, { whirlkart: viewer });
  for (let last: number | undefined; ; ) {
    const now = await new Promise(requestAnimationFrame);
    viewer.frame(Math.max(0, now - (last ?? now)) / 1000);
    last = now;
  }
}

startPadMenus(() => profileStore().profile.controls);
launch().catch(showFault);
