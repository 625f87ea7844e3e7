import { getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { type JobCall, ReplayJobs, type ReplayJobsOptions } from './replay-jobs.ts';

/** With this much added to its nice value, a thread gets a sixth of a core that the races want too. */
const BACKGROUND_NICENESS = 7;
const MOST_NICENESS = 19;

const options: ReplayJobsOptions = workerData;
const jobs = new ReplayJobs(options);
// Only on Linux does a priority belong to the thread, and not to the whole process.
if (options.isInBackground && process.platform === 'linux')
  setPriority(Math.min(MOST_NICENESS, getPriority() + BACKGROUND_NICENESS));

parentPort?.on('message', ({ name, values }: JobCall) =>
  parentPort?.postMessage(Reflect.apply(jobs[name], jobs, values)),
);
