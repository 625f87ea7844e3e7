// Runs in the browser: plays one scenario in real time, and notes what was drawn and rendered.

import { createRandom, randomBetween } from '../../src/base/math/index.ts';
import { CutsceneAudio } from '../../src/exports/cutscene/web.ts';
import { CutscenePlayer, parseTimeline, TIME_DILATION } from '../../src/exports/cutscene.ts';
import { makeMarks } from './marks.ts';
import {
  type Drawn,
  type Run,
  SAMPLE_RATE,
  type Scenario,
  type Stamp,
  type Step,
} from './scenario.ts';
import { createTap } from './tap.ts';

/** As in the game. No stall here is longer, so the bypass loses no time to it. */
const MAX_FRAME_SECONDS = 0.5;
const TONE_SECONDS = 8;

const sleep = (seconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, seconds * 1000));
const nextFrameSeconds = async (): Promise<number> =>
  (await new Promise(requestAnimationFrame)) / 1000;

function stall(seconds: number): void {
  const untilMilliseconds = performance.now() + seconds * 1000;
  while (performance.now() < untilMilliseconds);
}

function makeTone(hertz: number): Float32Array<ArrayBuffer> {
  return new Float32Array(TONE_SECONDS * SAMPLE_RATE).map(
    (_, sample) => 0.1 * Math.sin((2 * Math.PI * hertz * sample) / SAMPLE_RATE),
  );
}

async function loadSound(context: AudioContext, name: string): Promise<AudioBuffer | undefined> {
  if (name === 'undecodable') return context.decodeAudioData(new ArrayBuffer(64));
  if (name !== 'marks' && !Number(name)) return undefined;
  const channels = name === 'marks' ? makeMarks() : [makeTone(Number(name))];
  const buffer = context.createBuffer(channels.length, channels[0].length, SAMPLE_RATE);
  for (const [channel, samples] of channels.entries()) buffer.copyToChannel(samples, channel);
  return buffer;
}

function collectStamps(context: AudioContext): Stamp[] {
  const stamps: Stamp[] = [];
  setInterval(() => {
    const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
    // Just after a resume, Chromium may give a stamp with no time.
    if (performanceTime > 0 && contextTime > (stamps.at(-1)?.audioSeconds ?? 0))
      stamps.push({ audioSeconds: contextTime, pageSeconds: performanceTime / 1000 });
  }, 4);
  return stamps;
}

async function runScenario(scenario: Scenario): Promise<Run> {
  const { hasWorklet = true, isBlocked = false, bypass = false, stallSeed } = scenario;
  const context = new AudioContext({ sampleRate: SAMPLE_RATE });
  const tap = await createTap(context);
  // This is how plain http looks. The tap has had its worklet already.
  if (!hasWorklet) Reflect.deleteProperty(BaseAudioContext.prototype, 'audioWorklet');
  let workerCount = 0;
  window.Worker = class extends Worker {
    readonly number = ++workerCount;
  };
  await (isBlocked ? context.suspend() : context.resume());

  const timeline = parseTimeline(scenario.timeline);
  const audio = new CutsceneAudio(context, {
    loadSound: (name) => loadSound(context, name),
    destination: tap.node,
  });
  const player = Object.assign(new CutscenePlayer({ audio }), { bypass });
  await audio.load(timeline);

  const stamps = collectStamps(context);
  const suspendedAtSeconds: number[] = [];
  const actions: Record<Step['action'], (value: number) => unknown> = {
    stall,
    // As on iOS: the context says that it runs, and its clock stands.
    freeze: () => Object.defineProperty(context, 'currentTime', { value: context.currentTime }),
    seek: (seconds) => player.seek(seconds),
    dilate: (dilation) => player.parameters.set(TIME_DILATION, dilation),
    async pause(seconds): Promise<void> {
      player.pause();
      await sleep(seconds);
      player.resume();
    },
    async suspend(seconds): Promise<void> {
      await context.suspend();
      suspendedAtSeconds.push(context.currentTime);
      await sleep(seconds);
      await context.resume();
    },
  };

  const [frames, cues]: [Drawn[], string[]] = [[], []];
  const steps = [...(scenario.steps ?? [])];
  const random = createRandom(stallSeed ?? 0);
  let lastSeconds = await nextFrameSeconds();
  let stallAtSeconds = stallSeed === undefined ? Infinity : lastSeconds + 1;
  player.play(timeline);
  for (;;) {
    const nowSeconds = await nextFrameSeconds();
    const frame = player.update(Math.min(MAX_FRAME_SECONDS, nowSeconds - lastSeconds));
    if (!frame) break;
    frames.push({
      pageSeconds: performance.now() / 1000,
      seconds: frame.seconds,
      clock: frame.clock,
    });
    lastSeconds = nowSeconds;
    for (const event of frame.events) if (event.kind === 'cue') cues.push(event.name);
    if (steps.length > 0 && frame.seconds * timeline.framesPerSecond >= steps[0].frame) {
      const [{ action, value }] = steps.splice(0, 1);
      actions[action](value);
    } else if (nowSeconds >= stallAtSeconds) {
      stall(randomBetween(random, 0.1, 0.5));
      stallAtSeconds = nowSeconds + randomBetween(random, 0.8, 1.6);
    }
  }
  await sleep(0.1);
  await fetch('samples', { method: 'POST', body: new Blob(await tap.take()) });
  return { frames, stamps, suspendedAtSeconds, cues, workerCount };
}

Object.assign(window, { runScenario });
