import { THREAD_CODE } from '#stretch-thread';
import type { StretchClip } from './clips.ts';
import { WorkerFeed, workletFeed } from './feeds.ts';
import { Playback, type PlayOptions } from './playback.ts';

/** How long after a sound is asked for its first samples are sure to be ready. */
const WORKLET_LEAD_SECONDS = 0.05;
const WORKER_LEAD_SECONDS = 0.2;

const workletLoads = new WeakMap<BaseAudioContext, Promise<boolean>>();
let threadUrl: string | undefined;

/** Returns false if there is no worklet, as on plain http, or if a security policy forbids ours. */
async function loadWorklet(context: BaseAudioContext, url: string): Promise<boolean> {
  try {
    await context.audioWorklet.addModule(url);
    return true;
  } catch {
    return false;
  }
}

/** Resolves once the worker is running, so that its start-up does not cut off the first sound. */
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

  /**
   * Without a worklet, a worker renders ahead, and a change of dilation takes longer to be heard.
   */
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

  /** Ends the worker. Stop every playback before calling this. */
  dispose(): void {
    this.#worker?.terminate();
  }
}
