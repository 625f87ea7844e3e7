import { showNotice } from '../../ui/index.ts';
import { RaceView } from '../../view/index.ts';
import { Viewer } from './viewer.ts';

const canvas = document.getElementById('scene') as HTMLCanvasElement;
const root = document.getElementById('interface') as HTMLElement;

function showFault(error: unknown): void {
  console.error(error);
  const text = /webgl/i.test(String(error))
    ? 'This browser cannot draw 3D graphics. Turn on hardware acceleration in its settings.'
    : String(error);
  showNotice(root, { title: 'The viewer has stopped', text, link: 'Start again' });
}

async function launch(): Promise<void> {
  // Signs on the track are lettered once, so the font has to be there first.
  await document.fonts.load('700 1em Fredoka').catch(() => undefined);
  const address = new URLSearchParams(location.search);
  const view = new RaceView(canvas, address.get('quality') === 'low' ? 'low' : 'high');
  const viewer = new Viewer(view, root, address);
  // For poking at a replay from the console. It is not a supported interface.
  Object.assign(window, { whirlkart: viewer });
  for (let last: number | undefined; ; ) {
    const now = await new Promise(requestAnimationFrame);
    viewer.frame(Math.max(0, now - (last ?? now)) / 1000);
    last = now;
  }
}

launch().catch(showFault);
