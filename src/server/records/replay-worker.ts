import { Thread } from '../database/index.ts';
import type { JobCall, ReplayJobs, ReplayJobsOptions } from './replay-jobs.ts';

/** Calls the methods of a `ReplayJobs` in a thread of its own, so that no race's tick waits for them. */
export class ReplayWorker {
  readonly #thread: Thread<JobCall, unknown>;

  constructor(options: ReplayJobsOptions, limitMilliseconds: number) {
    const module = { name: 'replay-thread', beside: import.meta.url };
    this.#thread = new Thread(module, options, limitMilliseconds);
  }

  call<Name extends keyof ReplayJobs>(
    name: Name,
    ...values: Parameters<ReplayJobs[Name]>
  ): Promise<ReturnType<ReplayJobs[Name]>> {
    return this.#thread.ask({ name, values }) as Promise<ReturnType<ReplayJobs[Name]>>;
  }

  close(): Promise<void> {
    return this.#thread.close();
  }
}
