import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';

const MOST_HEAP_MEGABYTES = 512;

export class TooSlow extends Error {}

/** A thread's module, which is the one called `name` beside the module at the address `beside`. */
export interface ThreadModule {
  readonly name: string;
  readonly beside: string;
}

function startWorker({ name, beside }: ThreadModule, workerData: unknown): Worker {
  const extension = extname(beside);
  const url = new URL(`./${name}${extension}`, beside);
  const options = { workerData, resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MEGABYTES } };
  if (extension === '.js') return new Worker(url, options);
  // Run from source, a thread does not inherit its parent's TypeScript loader.
  const loader = `require('node:module').createRequire(${JSON.stringify(url)})('tsx/cjs/api')`;
  const source = `${loader}.require(${JSON.stringify(`./${name}.ts`)}, ${JSON.stringify(url)})`;
  return new Worker(source, { ...options, eval: true, execArgv: [] });
}

/**
 * A worker thread that handles one job at a time, in order. It starts with the first job, and starts
 * again after a job that crashed it or took too long.
 */
export class Thread<Job, Result> {
  readonly #module: ThreadModule;
  readonly #data: unknown;
  readonly #limitMilliseconds: number;
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  /** The module gets `data` as its `workerData`. */
  constructor(module: ThreadModule, data: unknown, limitMilliseconds: number) {
    this.#module = module;
    this.#data = data;
    this.#limitMilliseconds = limitMilliseconds;
  }

  ask(job: Job): Promise<Result> {
    const result = this.#queue.then(() => this.#post(job));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** Lets the current job finish, and refuses those that are waiting. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#queue;
    await this.#worker?.terminate();
  }

  async #post(job: Job): Promise<Result> {
    if (this.#isClosed) throw new Error('the server is stopping');
    const worker = this.#worker ?? startWorker(this.#module, this.#data);
    this.#worker = worker;
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<Result>((resolve, reject) => {
        timer = setTimeout(() => reject(new TooSlow('it took too long')), this.#limitMilliseconds);
        worker.removeAllListeners('error').on('error', reject).once('message', resolve);
        worker.postMessage(job);
      });
    } catch (error) {
      this.#worker = undefined;
      void worker.terminate();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
