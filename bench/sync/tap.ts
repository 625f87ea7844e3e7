import { SAMPLE_RATE } from './scenario.ts';

const MOST_SECONDS = 90;

// Chromium's `currentFrame` is stale for a block now and then, so it may only lead forwards.
const TAP_CODE = `registerProcessor('tap', class extends AudioWorkletProcessor {
  frame = 0;
  kept = [0, 1].map(() => new Float32Array(${MOST_SECONDS * SAMPLE_RATE}));
  constructor() {
    super();
    this.port.onmessage = () => this.port.postMessage(this.kept.map((all) => all.slice(0, this.frame)));
  }
  process([channels]) {
    this.frame = Math.max(this.frame, currentFrame);
    channels.forEach((samples, channel) => this.kept[channel].set(samples, this.frame));
    this.frame += 128;
    return this.frame + 128 < this.kept[0].length;
  }
});`;

export interface Tap {
  /** Stands in for the loudspeakers, and adds no delay. */
  readonly node: AudioNode;
  /** All that came in, with each sample at its place in the context's time. */
  take(): Promise<Float32Array<ArrayBuffer>[]>;
}

export async function createTap(context: AudioContext): Promise<Tap> {
  const code = new Blob([TAP_CODE], { type: 'text/javascript' });
  await context.audioWorklet.addModule(URL.createObjectURL(code));
  const node = new AudioWorkletNode(context, 'tap', { channelCountMode: 'explicit' });
  node.connect(context.destination);
  return {
    node,
    take: () =>
      new Promise((resolve) => {
        node.port.onmessage = ({ data }): void => resolve(data);
        node.port.postMessage('take');
      }),
  };
}
