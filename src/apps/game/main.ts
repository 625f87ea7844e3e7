import { GameAudio, SILENCE } from '../../audio/index.ts';
import type { Content, ServedBank } from '../../mods/index.ts';
import { InputError } from '../../text/index.ts';
import { showNotice } from '../../ui/index.ts';
import { RaceView } from '../../view/index.ts';
import { readAddress } from './address.ts';
import { Game } from './game.ts';

const canvas = document.getElementById('scene') as HTMLCanvasElement;
const root = document.getElementById('interface') as HTMLElement;

function hasWebGl(): boolean {
  const context = document.createElement('canvas').getContext('webgl2');
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}

async function fetchJson<Answer>(url: string): Promise<Answer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return response.json();
}

function showFault(error: unknown): void {
  if (error instanceof InputError) {
    showNotice(root, {
      title: 'This address has a mistake',
      text: error.describe(),
      link: 'Go to the menu',
    });
    return;
  }
  console.error(error);
  showNotice(root, { title: 'Whirlkart has stopped', text: String(error), link: 'Start again' });
}

async function launch(): Promise<void> {
  showNotice(root, { title: 'Whirlkart', text: 'Warming up the tyres…' });
  // Signs on the track are lettered once, so the font has to be there first.
  const font = document.fonts.load('700 1em Fredoka').catch(() => undefined);
  const [content, bank] = await Promise.all([
    fetchJson<Content>('api/content'),
    fetchJson<ServedBank>('api/bank'),
    font,
  ]);
  const audio = new GameAudio(content, bank);
  const address = readAddress(location.search, content, audio.voices);
  const game = new Game(content, address, {
    view: new RaceView(canvas, address.quality),
    audio,
    root,
    canvas,
  });
  // For poking at a race from the console. It is not a supported interface.
  Object.assign(window, { whirlkart: game });
  requestAnimationFrame(function onFrame(nowMilliseconds: number): void {
    try {
      game.frame(nowMilliseconds);
      requestAnimationFrame(onFrame);
    } catch (error) {
      audio.setVolumes(SILENCE);
      showFault(error);
    }
  });
}

if (hasWebGl()) {
  launch().catch(showFault);
} else {
  showNotice(root, {
    title: 'Whirlkart needs WebGL 2',
    text:
      'This browser cannot draw 3D graphics. Turn on hardware acceleration in its settings, or ' +
      'open this page in a current Chrome, Edge, Firefox or Safari.',
  });
}
