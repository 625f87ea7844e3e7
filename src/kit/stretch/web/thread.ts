// The script that runs off the main thread: as an AudioWorklet, or else as a worker.
// The build bundles it into a string, so that users' bundlers have no file to find.
import { DilationCurve, Stretcher } from '../index.ts';
import { ChunkRenderer } from './chunks.ts';
import { type OpenMessage, PROCESSOR_NAME, type ThreadMessage } from './messages.ts';
import { mixSource } from './mix.ts';

declare const currentFrame: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare const registerProcessor: ((name: string, processor: unknown) => void) | undefined;

/** The state of one playback on this thread, which is the same in a worklet and in a worker. */
class Job {
  isClosed = false;
  stretcher: Stretcher | undefined;
  originFrame = 0;
  #curve: DilationCurve | undefined;

  #open({ clips, keys, sampleRate, originFrame }: OpenMessage): void {
    this.#curve = new DilationCurve(keys);
    const source = mixSource(clips, sampleRate);
    this.stretcher = new Stretcher({ source, sampleRate, curve: this.#curve });
    this.originFrame = originFrame;
  }

  take(message: ThreadMessage): void {
    if (message.kind === 'open') this.#open(message);
    if (message.kind === 'key') this.#curve?.set(message.key.atSeconds, message.key.dilation);
    if (message.kind === 'close') [this.isClosed, this.stretcher] = [true, undefined];
  }
}

function serveAsWorklet(register: NonNullable<typeof registerProcessor>): void {
  class StretchProcessor extends AudioWorkletProcessor {
    readonly #job = new Job();
    #nextFrame = 0;

    constructor() {
      super();
      this.port.onmessage = ({ data }) => this.#job.take(data);
    }

    process(_: unknown, outputs: Float32Array[][]): boolean {
      const { stretcher, originFrame, isClosed } = this.#job;
      const channels = outputs[0];
      // The context's own count decides, so a late start or a lost block cannot cause a drift.
      // Chromium leaves that count stale for a block now and then, so it may only lead forwards.
      const contextFrame = Math.max(currentFrame, this.#nextFrame);
      this.#nextFrame = contextFrame + channels[0].length;
      const frame = contextFrame - originFrame;
      if (stretcher && frame + channels[0].length > 0) {
        if (stretcher.outputFrame !== frame) stretcher.seek(frame);
        stretcher.render(channels, channels[0].length);
      }
      return !isClosed;
    }
  }
  register(PROCESSOR_NAME, StretchProcessor);
}

function renderAhead(port: MessagePort): void {
  const job = new Job();
  let renderer: ChunkRenderer | undefined;
  let [next, last] = [Infinity, 0];
  let timer: ReturnType<typeof setTimeout> | undefined;

  // One chunk is rendered in each task, so that a change of dilation can arrive in between.
  const work = (): void => {
    if (!job.stretcher || next > last) return;
    renderer ??= new ChunkRenderer(job.stretcher);
    // The chunk is copied, because V8 slows all of a thread's typed arrays once one is transferred.
    port.postMessage(renderer.render(next++));
    timer = setTimeout(work);
  };

  port.onmessage = ({ data: message }: MessageEvent<ThreadMessage>): void => {
    job.take(message);
    if (job.isClosed) port.close();
    if (message.kind !== 'render') return;
    if (message.changed !== undefined) renderer?.forget();
    next = Math.max(message.first, Math.min(message.changed ?? next, next));
    last = message.last;
    clearTimeout(timer);
    timer = setTimeout(work);
  };
}

/**
 * Runs the stretcher once. Code that has never run is so slow that the first sound would start
 * late.
 */
function warmUp(): void {
  const sampleRate = 48_000;
  const beats = new Float32Array(sampleRate / 10).map(
    (_, frame) => Math.sin(frame / 9) / (1 + frame / 200),
  );
  const clip = { channels: [beats], sampleRate, seconds: Infinity, loop: true, gain: 1, speed: 1 };
  const placing = { atSeconds: 0, fromSeconds: 0, fadeInSeconds: 0, fadeOutSeconds: 0 };
  const source = mixSource([{ ...clip, ...placing }], sampleRate);
  const curve = new DilationCurve([{ atSeconds: 0.15, dilation: 3 }]);
  const renderer = new ChunkRenderer(new Stretcher({ source, sampleRate, curve }));
  for (let index = 0; index < 4; index++) renderer.render(index);
}

warmUp();
if (typeof registerProcessor === 'function') {
  serveAsWorklet(registerProcessor);
} else {
  addEventListener('message', ({ ports }) => renderAhead(ports[0]));
  postMessage('ready');
}
