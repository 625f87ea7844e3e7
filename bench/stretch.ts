// The time stretcher beside Rubber Band R3 and Signalsmith. docs/benchmarks.md defines the figures.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DilationCurve } from '../src/kit/stretch/index.ts';
import { bursts, chord, LOW_CHORD, noise, RATE } from '../test/support/signals.ts';
import { busyStereo, effects, speech } from './stretch/inputs.ts';
import { measureLive } from './stretch/live.ts';
import {
  centsOff,
  findBursts,
  levelDecibels,
  middle,
  purityDecibels,
  spectralErrorDecibels,
} from './stretch/measures.ts';
import { type Engine, ours, rubberBand, signalsmith } from './stretch/peers.ts';

const DILATIONS = [0.25, 0.5, 2, 4, 10, 16];
const PITCHES = [82.4, 440, 3520];
const TIMING_ROUNDS = 3;
const SLOW_MOTION = new DilationCurve([
  { atSeconds: 0, dilation: 1 },
  { atSeconds: 1, dilation: 10 },
  { atSeconds: 1.1333, dilation: 1 },
  { atSeconds: 1.6, dilation: 0.5 },
]);

const steady = (dilation: number): DilationCurve => new DilationCurve([{ atSeconds: 0, dilation }]);
const mean = (values: number[]): number => values.reduce((sum, one) => sum + one) / values.length;

async function mono(
  engine: Engine,
  samples: Float32Array,
  dilation: number,
): Promise<Float32Array> {
  return (await engine([samples], steady(dilation))).channels[0];
}

/** A burst is lost if under a tenth of its energy lies within 10 ms of its time. */
async function measureBursts(
  engine: Engine,
  curve: DilationCurve,
  centres: number[],
  burstSeconds: number,
): Promise<{ positionErrorMs: number; widthMs: number; lost: number }> {
  const source = bursts(centres, Math.max(...centres) + centres[0], burstSeconds);
  const [output] = (await engine([source], curve)).channels;
  const times = centres.map((centre) => curve.outputSecondsAt(centre));
  const found = findBursts(output, RATE, times);
  const [{ energy }] = findBursts(source, RATE, centres);
  const errors = found.map(({ seconds }, index) => Math.abs(seconds - times[index]));
  return {
    positionErrorMs: 1000 * Math.max(...errors),
    widthMs: 1000 * Math.max(...found.map(({ widthSeconds }) => widthSeconds)),
    lost: found.filter(({ energyOnTime }) => energyOnTime < energy / 10).length,
  };
}

async function measureQuality(engine: Engine, dilation: number): Promise<object> {
  const curve = steady(dilation);
  const seconds = Math.max(0.5, 2 / dilation);
  const cents: number[] = [];
  for (const hertz of PITCHES) {
    cents.push(centsOff(await mono(engine, chord([hertz], seconds), dilation), RATE, hertz));
  }
  const lowChord = await mono(engine, chord(LOW_CHORD, seconds), dilation);
  const hiss = noise(seconds);
  const stretchedHiss = middle(await mono(engine, hiss, dilation), RATE);
  const spaced = (count: number, gapSeconds: number): number[] =>
    Array.from({ length: count }, (_, index) => 0.2 / Math.min(1, dilation) + index * gapSeconds);
  const apart = await measureBursts(
    engine,
    curve,
    spaced(3, 0.2113 / Math.min(1, dilation)),
    0.004,
  );
  // Bursts of 4 ms would run together in the source at 16.
  const close = await measureBursts(engine, curve, spaced(6, 0.05 / dilation), 0.002);
  return {
    pitchErrorCents: Math.max(...cents),
    lengthErrorMs: 1000 * Math.abs(lowChord.length / RATE - seconds * dilation),
    attackErrorMs: apart.positionErrorMs,
    burstWidthMs: apart.widthMs,
    closeAttackErrorMs: close.positionErrorMs,
    closeAttacksLost: close.lost,
    chordPurityDecibels: purityDecibels(lowChord, RATE, LOW_CHORD),
    noiseLevelDecibels: levelDecibels(stretchedHiss) - levelDecibels(hiss),
  };
}

/** Seconds of output for each of CPU. The engines take turns, so that load slows them alike. */
async function measureSpeeds(engines: [string, Engine][], dilation: number): Promise<number[]> {
  const seconds = Math.min(8, Math.ceil(16 / dilation));
  const sound = busyStereo(seconds);
  const cpuSeconds = engines.map(() => 0);
  for (let round = 0; round < TIMING_ROUNDS; round++) {
    for (const [index, [, engine]] of engines.entries()) {
      cpuSeconds[index] += (await engine(sound, steady(dilation))).cpuSeconds;
    }
  }
  return cpuSeconds.map((total) => (TIMING_ROUNDS * seconds * dilation) / total);
}

async function spectralErrors(engine: Engine, sounds: Float32Array[]): Promise<number[]> {
  const errors: number[] = [];
  for (const sound of sounds) {
    errors.push(spectralErrorDecibels(sound, await mono(engine, sound, 10), RATE, 10));
  }
  return errors;
}

async function benchIn(folder: string): Promise<object> {
  const skipped: string[] = [];
  const engines: [string, Engine][] = [['ours', ours]];
  const peers = { rubberBandR3: rubberBand(folder), signalsmith: signalsmith() };
  for (const [name, engine] of Object.entries(peers)) {
    if (engine) engines.push([name, engine]);
    else skipped.push(`${name}: it is not installed`);
  }
  const byEngine = async (measure: (engine: Engine, index: number) => unknown): Promise<object> => {
    const figures: Record<string, unknown> = {};
    for (const [index, [name, engine]] of engines.entries()) {
      figures[name] = await measure(engine, index);
    }
    return figures;
  };

  const curve = await byEngine((engine) =>
    measureBursts(engine, SLOW_MOTION, [0.5, 0.9, 1.06, 1.3, 1.9], 0.004),
  );
  const spectralErrorAt10: Record<string, object> = {};
  for (const [name, sounds] of Object.entries({
    speech: speech(folder),
    effects: effects(folder),
  })) {
    if (typeof sounds === 'string') {
      skipped.push(`${name}: ${sounds}`);
      continue;
    }
    spectralErrorAt10[name] = await byEngine(async (engine) => {
      const errors = await spectralErrors(engine, sounds);
      return { meanDecibels: mean(errors), worstDecibels: Math.max(...errors) };
    });
  }
  const dilations: object[] = [];
  for (const dilation of DILATIONS) {
    const live = measureLive(dilation);
    const speeds = await measureSpeeds(engines, dilation);
    const figures = await byEngine(async (engine, index) => ({
      timesRealTime: speeds[index],
      ...(await measureQuality(engine, dilation)),
    }));
    const speedRatioToR3 = peers.rubberBandR3 ? speeds[0] / speeds[1] : null;
    dilations.push({ dilation, speedRatioToR3, ...live, ...figures });
  }
  const [timesRealTime] = await measureSpeeds([engines[0]], 1);
  return { dilations, curve, spectralErrorAt10, atDilation1: { timesRealTime }, skipped };
}

export async function benchStretch(): Promise<object> {
  const folder = mkdtempSync(join(tmpdir(), 'whirlkart-'));
  return benchIn(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}
