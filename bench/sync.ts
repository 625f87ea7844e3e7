import { chromium } from 'playwright-core';
import { findChromium } from '../scripts/chromium.js';
import { runNode } from '../scripts/run.js';
import { DilationCurve } from '../src/kit/stretch/index.ts';
import { AUTOPLAY_FLAG, recordScenario } from './sync/rig.ts';
import type { Recording, Scenario, Step } from './sync/scenario.ts';
import { type Judged, judgeFrames } from './sync/truth.ts';

const DILATION = [
  { frame: 1071, value: 10 },
  { frame: 1079, value: 1 },
];
const TIMELINE = {
  format: 'whirlkart-cutscene',
  version: 1,
  id: 'sync',
  frames: 1200,
  clips: [{ frame: 0, sound: 'marks' }],
  dilation: DILATION,
};
const CURVE = new DilationCurve(
  DILATION.map(({ frame, value }) => ({ atSeconds: frame / 60, dilation: value })),
);

/** On top of the random stalls, one runs into the slow motion and one out of it. */
const STEPS: readonly (readonly Step[])[] = [
  [
    { frame: 300, action: 'suspend', value: 0.3 },
    { frame: 700, action: 'suspend', value: 1 },
    { frame: 1060, action: 'stall', value: 0.4 },
  ],
  [
    { frame: 200, action: 'suspend', value: 0.6 },
    { frame: 990, action: 'suspend', value: 0.1 },
    { frame: 1078, action: 'stall', value: 0.4 },
  ],
];

interface Summary {
  medianMs: number;
  p99Ms: number;
  worstMs: number;
  slowMotionMedianMs: number;
  /** The share of the browser's own stamps that step by over 2 ms: how disturbed the run was. */
  unevenStampShare: number;
  countedFrames: number;
  uncountedFrames: Record<string, number>;
}

function quantile(frames: readonly Judged[], share: number): number {
  const errors = frames
    .flatMap(({ errorMilliseconds: error }) => (typeof error === 'number' ? [Math.abs(error)] : []))
    .sort((first, second) => first - second);
  return errors[Math.ceil(share * errors.length) - 1];
}

function summarise(recordings: readonly Recording[]): Summary {
  const frames = recordings.flatMap((recording) => judgeFrames(recording, CURVE));
  const stampSteps = recordings.flatMap(({ stamps }) => {
    const offsets = stamps.map(({ pageSeconds, audioSeconds }) => pageSeconds - audioSeconds);
    return offsets.slice(1).map((offset, index) => Math.abs(offset - offsets[index]));
  });
  const count = (reason: string): number =>
    frames.filter(({ errorMilliseconds }) => errorMilliseconds === reason).length;
  const slow = frames.filter(({ seconds }) => CURVE.dilationAt(seconds) > 1);
  return {
    medianMs: quantile(frames, 0.5),
    p99Ms: quantile(frames, 0.99),
    worstMs: quantile(frames, 1),
    slowMotionMedianMs: quantile(slow, 0.5),
    unevenStampShare: stampSteps.filter((step) => step > 0.002).length / stampSteps.length,
    countedFrames: frames.filter((frame) => typeof frame.errorMilliseconds === 'number').length,
    uncountedFrames: Object.fromEntries(
      ['startOrEnd', 'suspended', 'lostMark'].map((reason) => [reason, count(reason)]),
    ),
  };
}

export async function benchSync(): Promise<object> {
  runNode(['scripts/build.js', '--if-stale']);
  const browser = await chromium.launch({ executablePath: findChromium(), args: [AUTOPLAY_FLAG] });
  const measure = async (options: Partial<Scenario>, runs = STEPS): Promise<Summary> => {
    const recordings: Recording[] = [];
    for (const [stallSeed, steps] of runs.entries()) {
      const scenario = { timeline: TIMELINE, steps, stallSeed, ...options };
      recordings.push(await recordScenario(browser, scenario));
    }
    return summarise(recordings);
  };
  try {
    const worklet = await measure({});
    const noWorklet = await measure({ hasWorklet: false });
    const naive = await measure({ bypass: true }, STEPS.slice(0, 1));
    return {
      p99Ms: worklet.p99Ms,
      noWorkletP99Ms: noWorklet.p99Ms,
      naiveP99Ms: naive.p99Ms,
      worklet,
      noWorklet,
      naive,
      chromium: browser.version(),
    };
  } finally {
    await browser.close();
  }
}
