// Each stretcher behind one interface, with its default settings.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { type DilationCurve, stretch, stretchedFrameCount } from '../../src/kit/stretch/index.ts';
import { decodeSound, encodeFrames, wavHeader } from '../../src/kit/ta/index.ts';
import { RATE } from '../../test/support/signals.ts';

export interface Stretched {
  readonly channels: readonly Float32Array[];
  readonly cpuSeconds: number;
}

export type Engine = (
  channels: readonly Float32Array[],
  curve: DilationCurve,
) => Promise<Stretched>;

export const BLOCK_FRAMES = 128;

export const isInstalled = (program: string): boolean =>
  spawnSync(program, ['--version']).error === undefined;

function timed(work: () => readonly Float32Array[]): Stretched {
  const start = process.cpuUsage();
  const channels = work();
  const { user, system } = process.cpuUsage(start);
  return { channels, cpuSeconds: (user + system) / 1e6 };
}

export const ours: Engine = async (channels, curve) =>
  timed(() => stretch(channels, RATE, curve.keys));

export function rubberBand(folder: string): Engine | undefined {
  if (!isInstalled('rubberband')) return undefined;
  const [input, output, map] = ['in.wav', 'out.wav', 'map.txt'].map((name) => join(folder, name));
  return async (channels, curve) => {
    const frameCount = channels[0].length;
    const sampleFormat = 'float32';
    const plan = { sampleRate: RATE, channelCount: channels.length, frameCount };
    const header = wavHeader({ ...plan, sampleFormat });
    writeFileSync(input, Buffer.concat([header, encodeFrames(channels, sampleFormat)]));
    const frames = curve.keys.map(({ atSeconds }) => Math.round(atSeconds * RATE)).slice(1);
    const lines = frames.map((frame) => `${frame} ${stretchedFrameCount(frame, RATE, curve)}\n`);
    writeFileSync(map, lines.join(''));
    const ratio = stretchedFrameCount(frameCount, RATE, curve) / frameCount;
    // It would otherwise start again more quietly after any peak, and be timed twice.
    const flags = ['-3', '--quiet', '--ignore-clipping', '--time', `${ratio}`];
    if (lines.length > 0) flags.push('--timemap', map);
    const times = execFileSync(
      'sh',
      ['-c', 'rubberband "$@" 2>/dev/null && times', 'sh', ...flags, input, output],
      { encoding: 'utf8' },
    );
    const childTimes = [...times.matchAll(/(\d+)m([\d.]+)s/g)].slice(2);
    const cpuSeconds = childTimes.reduce((sum, [, m, s]) => sum + 60 * Number(m) + Number(s), 0);
    return { channels: decodeSound(readFileSync(output)).channels, cpuSeconds };
  };
}

interface Worklet {
  readonly outputLatencySeconds: number;
  process(inputs: Float32Array[][], outputs: Float32Array[][]): void;
}

/** Signalsmith comes only as an AudioWorklet, so this is a stand-in for a worklet's scope. */
export function signalsmith(): Engine | undefined {
  let code: string;
  try {
    code = readFileSync(createRequire(import.meta.url).resolve('signalsmith-stretch'), 'utf8');
  } catch {
    return undefined;
  }
  const load = compileFunction(
    `let currentTime = 0; ${code}; return (seconds) => { currentTime = seconds; };`,
    ['AudioWorkletProcessor', 'registerProcessor', 'sampleRate'],
  );
  return async (channels, curve) => {
    const port = { onmessage(_: object): void {}, postMessage(_: unknown[]): void {} };
    const ready = new Promise((resolve) => Object.assign(port, { postMessage: resolve }));
    let worklet!: Worklet;
    const setTime = load(
      class {
        port = port;
      },
      (_: string, Processor: new (options: object) => Worklet) => {
        worklet = new Processor({ numberOfOutputs: 1, outputChannelCount: [channels.length] });
      },
      RATE,
    );
    await ready;
    const call = (method: string, value: unknown): void =>
      port.onmessage({ data: [0, method, value] });
    call('addBuffers', channels);
    const frameCount = stretchedFrameCount(channels[0].length, RATE, curve);
    const block = channels.map(() => new Float32Array(BLOCK_FRAMES));
    const leadFrames = Math.ceil(RATE / 4 / BLOCK_FRAMES) * BLOCK_FRAMES;
    const output = channels.map(() => new Float32Array(leadFrames + frameCount + BLOCK_FRAMES));
    return timed(() => {
      let scheduled = 0;
      for (let frame = -leadFrames; frame < frameCount; frame += BLOCK_FRAMES) {
        setTime(frame / RATE);
        const outputTime = frame / RATE + worklet.outputLatencySeconds;
        const input = curve.sourceSecondsAt(outputTime);
        const rate = 1 / curve.dilationAt(input);
        if (rate !== scheduled) call('schedule', { active: true, outputTime, input, rate });
        scheduled = rate;
        worklet.process([[]], [block]);
        for (const [channel, samples] of block.entries()) {
          output[channel].set(samples, leadFrames + frame);
        }
      }
      return output.map((samples) => samples.subarray(leadFrames, leadFrames + frameCount));
    });
  };
}
