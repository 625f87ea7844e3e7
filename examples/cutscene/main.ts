import './style.css';
import { CutscenePlayer } from 'whirlkart/cutscene';
import { CutsceneAudio, QaPanel } from 'whirlkart/cutscene/web';
import { element } from '../shared/element.ts';
import { drawPicture } from './picture.ts';
import { makeSound, SLOW_FRAME, timeline } from './timeline.ts';

/** Games limit a frame's time, so that a stall does not throw their physics. */
const MAX_FRAME_SECONDS = 0.1;
const RUN_UP_FRAMES = 150;

interface Side {
  readonly player: CutscenePlayer;
  readonly canvas: HTMLCanvasElement;
  readonly panel: QaPanel;
  readonly loading: Promise<void>;
}

const context = new AudioContext();

function createSide(id: string): Side {
  const section = element(id);
  const canvas = section.querySelector('canvas') as HTMLCanvasElement;
  const choice = section.querySelector('input') as HTMLInputElement;
  // The recorder listens ahead of the switch, so either side's video has its own sound.
  const sound = new GainNode(context);
  const loudspeaker = new GainNode(context, { gain: Number(choice.checked) });
  sound.connect(loudspeaker).connect(context.destination);
  element('sides').addEventListener('change', () =>
    loudspeaker.gain.setTargetAtTime(Number(choice.checked), context.currentTime, 0.01),
  );

  const audio = new CutsceneAudio(context, { loadSound: makeSound, destination: sound });
  const player = new CutscenePlayer({ audio });
  player.bypass = id === 'bypassed';
  const panel = new QaPanel({ player, canvas, sound: () => sound, controls: ['record'] });
  section.append(panel.element);
  drawPicture(canvas, 0);
  return { player, canvas, panel, loading: audio.load(timeline) };
}

const sides = ['synced', 'bypassed'].map(createSide);
const isPlaying = (): boolean => sides.some(({ player }) => player.timeline && !player.isPaused);

async function playFrom(frame: number): Promise<void> {
  await Promise.all([context.resume(), ...sides.map(({ loading }) => loading)]);
  for (const { player } of sides) {
    player.play(timeline);
    if (frame > 0) player.seek(frame / timeline.framesPerSecond);
  }
}

element('restart').addEventListener('click', () => playFrom(0));
element('jump').addEventListener('click', () => playFrom(SLOW_FRAME - RUN_UP_FRAMES));
element('play').addEventListener('click', () => {
  const action = isPlaying() ? 'pause' : 'resume';
  if (sides.some(({ player }) => player.timeline)) for (const { player } of sides) player[action]();
  else playFrom(0);
});

let nextStallMilliseconds = 0;

function stallNowAndThen(): void {
  if (performance.now() < nextStallMilliseconds) return;
  const untilMilliseconds = performance.now() + 100 + 400 * Math.random();
  while (performance.now() < untilMilliseconds);
  nextStallMilliseconds = untilMilliseconds + 2000;
}

let lastMilliseconds = 0;

function onFrame(nowMilliseconds: number): void {
  const frameSeconds = Math.min(MAX_FRAME_SECONDS, (nowMilliseconds - lastMilliseconds) / 1000);
  lastMilliseconds = nowMilliseconds;
  // A stall stands for the game's other work, which comes before the cutscene's update.
  if (isPlaying() && element<HTMLInputElement>('stalls').checked) stallNowAndThen();
  else nextStallMilliseconds = nowMilliseconds + 1000;
  for (const { player, canvas, panel } of sides) {
    const frame = player.update(frameSeconds);
    if (frame) drawPicture(canvas, frame.seconds);
    if (!player.isPaused) panel.update(frame);
  }
  const label = isPlaying() ? 'Pause' : 'Play';
  if (element('play').textContent !== label) element('play').textContent = label;
  requestAnimationFrame(onFrame);
}

requestAnimationFrame(onFrame);
