import './style.css';
import { type Playback, StretchPlayer } from 'whirlkart/stretch/web';
import { element } from '../shared/element.ts';
import { makeTune } from './tune.ts';
import { drawWaveform, peaksOf } from './waveform.ts';

/** A browser decodes a file whole, to many times its size. */
const MOST_MEGABYTES = 200;

const slider = element<HTMLInputElement>('dilation');
const waveform = element<HTMLCanvasElement>('waveform');
const context = new AudioContext();
const player = await StretchPlayer.create(context.destination);

let sound: AudioBuffer;
let peaks: Float32Array;
let playback: Playback | undefined;
let fromSeconds = 0;
let newestFile: File | undefined;

const dilation = (): number => 2 ** slider.valueAsNumber;

function heardSeconds(): number {
  const latencySeconds = context.baseLatency + (context.outputLatency || 0);
  const seconds = playback?.sourceSecondsAt(context.currentTime - latencySeconds) ?? 0;
  return Math.max(fromSeconds, seconds) % sound.duration;
}

function goTo(seconds: number, plays = playback !== undefined): void {
  playback?.stop();
  fromSeconds = seconds;
  playback = plays
    ? player.play([{ buffer: sound, loop: true }], { fromSeconds, dilation: dilation() })
    : undefined;
  if (plays) context.resume();
  element('play').textContent = plays ? 'Pause' : 'Play';
}

function useSound(buffer: AudioBuffer, name: string): void {
  [sound, peaks] = [buffer, peaksOf(buffer)];
  element('name').textContent = name;
  goTo(0);
}

function onSlide(): void {
  const value = dilation();
  const times = Number(Math.max(value, 1 / value).toFixed(2));
  const pace = value === 1 ? 'untouched' : `${times} times as ${value > 1 ? 'slow' : 'fast'}`;
  element('pace').textContent = `Dilation ${Number(value.toFixed(2))}: ${pace}`;
  slider.ariaValueText = pace;
  playback?.setDilation(value);
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  newestFile = file;
  const status = element('status');
  if (file.size > MOST_MEGABYTES * 1e6) {
    status.textContent = `${file.name} is over ${MOST_MEGABYTES} MB. Use "whirlkart stretch" for it.`;
    return;
  }
  const buffer = await file
    .arrayBuffer()
    .then((bytes) => context.decodeAudioData(bytes))
    .catch(() => undefined);
  if (file !== newestFile) return;
  status.textContent = buffer
    ? ''
    : `${file.name} is not a sound that this browser can decode. Try a WAV, MP3, FLAC or Ogg file.`;
  if (buffer) useSound(buffer, file.name);
}

element('play').addEventListener('click', () => goTo(heardSeconds(), !playback));
waveform.addEventListener('click', ({ offsetX }) =>
  goTo((Math.max(0, offsetX) / waveform.clientWidth) * sound.duration),
);
slider.addEventListener('input', onSlide);
for (const stop of [0.25, 0.5, 1, 2, 4, 8, 16]) {
  const button = element('stops').appendChild(document.createElement('button'));
  button.textContent = `${stop}`;
  button.addEventListener('click', () => {
    slider.valueAsNumber = Math.log2(stop);
    onSlide();
  });
}
const chooser = element<HTMLInputElement>('file');
chooser.addEventListener('change', () => open(chooser.files?.[0]));
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});

function draw(): void {
  const seconds = heardSeconds();
  drawWaveform(waveform, peaks, seconds / sound.duration);
  element('position').textContent = `${seconds.toFixed(2)} of ${sound.duration.toFixed(2)} s`;
  requestAnimationFrame(draw);
}

useSound(makeTune(), 'A tune made in this page');
onSlide();
draw();
