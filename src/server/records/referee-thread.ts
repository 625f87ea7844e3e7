import { parentPort, workerData } from 'node:worker_threads';
import type { Content } from '../../game/content/index.ts';
import type { ReplayLimits } from '../../game/replay/index.ts';
import { type Claim, Referee } from './referee.ts';

export interface RefereeData {
  readonly content: Content;
  readonly limits: ReplayLimits;
}

const { content, limits }: RefereeData = workerData;
const referee = new Referee(content, limits);

parentPort?.on('message', (claim: Claim) => parentPort?.postMessage(referee.rule(claim)));
