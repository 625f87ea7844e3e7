import { THREAD_CODE } from '#stretch-thread';
import type { StretchClip } from './clips.ts';
import { WorkerFeed, workletFeed } from './feeds.ts';
import { Playback, type PlayOptions } from './playback.ts';

/** From asking for a sound to the time by which its first samples are sure to be ready. */
const WORKLET_LEAD_SECONDS = 0.05;
const WORKER_LEAD_SECONDS = 0.2;

const workletLoads = new WeakMap<BaseAudioContext, Promise<boolean>>();
let threadUrl: string | undefined;

/** A page on plain http has no worklet, and a policy may forbid ours. */
async function loadWorklet(context: BaseAudioContext, url: string): Promise<boolean> {
  try {
    await context.audioWorklet.addModule(url);
    return true;
  } catch {
    return false;
  }
}

/** Waits until it runs, so that the first sound does not lose its start to that. */
function startWorker(url: string): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(url);
    worker.onmessage = (): void => resolve(worker);
    worker.onerror = (): void => {
      const remedy = "allow blob: in the content security policy's script-src and worker-src";
      reject(new Error(`the stretcher could not start; ${remedy}`));
    };
  });
}

/** Plays sound through the stretcher, off the main thread. */
export class StretchPlayer {
  readonly #destination: AudioNode;
  readonly #worker: Worker | undefined;

  private constructor(destination: AudioNode, worker: Worker | undefined) {
    this.#destination = destination;
    this.#worker = worker;
  }

  static async create(destination: AudioNode): Promise<StretchPlayer> {
    const { context } = destination;
    threadUrl ??= URL.createObjectURL(new Blob([THREAD_CODE], { type: 'text/javascript' }));
    const load = workletLoads.get(context) ?? loadWorklet(context, threadUrl);
    workletLoads.set(context, load);
    return new StretchPlayer(destination, (await load) ? undefined : await startWorker(threadUrl));
  }

  /** If not, a worker renders ahead, and a live change takes longer to be heard. */
  get usesWorklet(): boolean {
    return this.#worker === undefined;
  }

  /** Clips are mixed in source time, and stretched as one. */
  play(sound: AudioBuffer | readonly StretchClip[], options: PlayOptions = {}): Playback {
    const worker = this.#worker;
    return new Playback('sampleRate' in sound ? [{ buffer: sound }] : sound, options, {
      destination: this.#destination,
      leadSeconds: worker ? WORKER_LEAD_SECONDS : WORKLET_LEAD_SECONDS,
      createFeed: (output) => (worker ? new WorkerFeed(output, worker) : workletFeed(output)),
    });
  }

  /** Stop what is playing first. */
  dispose(): void {
    this.#worker?.terminate();
  }
}
