import { parentPort, workerData } from 'node:worker_threads';
import { type JobCall, ReplayJobs, type ReplayJobsOptions } from './replay-jobs.ts';

const jobs = new ReplayJobs(workerData as ReplayJobsOptions);

parentPort?.on('message', ({ name, values }: JobCall) =>
  parentPort?.postMessage(Reflect.apply(jobs[name], jobs, values)),
);
