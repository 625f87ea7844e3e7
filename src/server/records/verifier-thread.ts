import { parentPort, workerData } from 'node:worker_threads';
import type { Content } from '../../game/content/index.ts';
import type { ReplayLimits } from '../../game/replay/index.ts';
import { RunVerifier, type Submission } from './verifier.ts';

export interface VerifierData {
  readonly content: Content;
  readonly limits: ReplayLimits;
}

const { content, limits }: VerifierData = workerData;
const verifier = new RunVerifier(content, limits);

parentPort?.on('message', (submission: Submission) =>
  parentPort?.postMessage(verifier.verify(submission)),
);
