// The two ways in which stretched sound gets into an audio graph.
import {
  CHUNK_FRAMES,
  type Chunk,
  type OpenMessage,
  OVERLAP_FRAMES,
  PROCESSOR_NAME,
  type ThreadMessage,
} from './messages.ts';
import { CHANNEL_COUNT } from './mix.ts';

export interface Feed {
  readonly port: MessagePort;
  /** Is called after the open message has been sent. */
  start?(openMessage: OpenMessage, firstFrame: number): void;
  /** The earliest frame of the output on which the dilation can still change. */
  changeableFrame(renderedFrame: number): number;
  /** Is called after a dilation key that takes effect on this frame has been sent. */
  onChange?(frame: number): void;
  close?(): void;
}

/** The time that a message may take to reach the audio thread, and the stretcher's look ahead. */
const WORKLET_NOTICE_SECONDS = 0.12;
const WORKER_NOTICE_SECONDS = 0.25;
/**
 * The worker renders this far ahead, so the sound survives a stall of the page that is this long.
 */
const AHEAD_SECONDS = 3;
/** `currentTime` can be this far behind, so a buffer that is due any sooner might start late. */
const RENDER_STEP_SECONDS = 0.03;

export function workletFeed(output: AudioNode): Feed {
  const { context } = output;
  const node = new AudioWorkletNode(context, PROCESSOR_NAME, {
    numberOfInputs: 0,
    outputChannelCount: [CHANNEL_COUNT],
  });
  node.connect(output);
  return {
    port: node.port,
    changeableFrame: (frame) => frame + Math.ceil(WORKLET_NOTICE_SECONDS * context.sampleRate),
  };
}

function fadeIn(samples: Float32Array): void {
  const start = samples.subarray(0, OVERLAP_FRAMES);
  start.set(start.map((sample, frame) => (sample * frame) / OVERLAP_FRAMES));
}

/** A worker renders ahead, and its chunks are scheduled as plain buffers. */
export class WorkerFeed implements Feed {
  readonly port: MessagePort;
  readonly #output: AudioNode;
  readonly #scheduled = new Map<number, AudioBufferSourceNode>();
  #originFrame = 0;

  constructor(output: AudioNode, worker: Worker) {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(undefined, [port2]);
    this.port = port1;
    this.port.onmessage = ({ data }) => this.#schedule(data);
    this.#output = output;
  }

  start({ originFrame }: OpenMessage, firstFrame: number): void {
    this.#originFrame = originFrame;
    this.onChange(firstFrame);
  }

  changeableFrame(frame: number): number {
    const noticeFrames = WORKER_NOTICE_SECONDS * this.#output.context.sampleRate;
    return Math.ceil((frame + noticeFrames) / CHUNK_FRAMES) * CHUNK_FRAMES;
  }

  onChange(frame: number): void {
    this.#requestChunks(Math.floor(frame / CHUNK_FRAMES));
  }

  close(): void {
    this.port.onmessage = null;
    for (const index of this.#scheduled.keys()) this.#cancel(index);
  }

  #requestChunks(changed?: number): void {
    const { currentTime, sampleRate } = this.#output.context;
    const chunkAt = (seconds: number): number =>
      Math.floor((seconds * sampleRate - this.#originFrame) / CHUNK_FRAMES);
    const [first, last] = [chunkAt(currentTime), chunkAt(currentTime + AHEAD_SECONDS)];
    this.port.postMessage({ kind: 'render', changed, first, last } satisfies ThreadMessage);
  }

  #cancel(index: number): void {
    const source = this.#scheduled.get(index);
    if (!source) return;
    this.#scheduled.delete(index);
    source.onended = null;
    source.stop();
  }

  #schedule({ index, channels }: Chunk): void {
    const { context } = this.#output;
    const { sampleRate, currentTime } = context;
    const atSeconds = (this.#originFrame + index * CHUNK_FRAMES) / sampleRate;
    const lateFrames = Math.ceil((currentTime + RENDER_STEP_SECONDS - atSeconds) * sampleRate);
    if (lateFrames > 0 && this.#scheduled.has(index)) return;
    this.#cancel(index);
    // A late chunk loses its start, so that the rest is on time.
    const lateSeconds = Math.max(0, lateFrames) / sampleRate;
    if (lateFrames > 0) for (const samples of channels) fadeIn(samples.subarray(lateFrames));
    const buffer = context.createBuffer(CHANNEL_COUNT, channels[0].length, sampleRate);
    for (const [channel, samples] of channels.entries()) buffer.copyToChannel(samples, channel);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(this.#output);
    source.onended = (): void => {
      this.#scheduled.delete(index);
      this.#requestChunks();
    };
    source.start(atSeconds + lateSeconds, lateSeconds);
    this.#scheduled.set(index, source);
  }
}
