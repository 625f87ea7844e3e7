// Takes an uploaded run: it is verified, compared with others' runs, stored and ranked.
import { HTTPException } from 'hono/http-exception';
import type { Logger } from 'pino';
import type { RecordEntry } from '../../game/replay/index.ts';
import type { RunRow } from '../database/index.ts';
import type { Moderation } from '../moderation/index.ts';
import type { BoardReader } from './board-reader.ts';
import type { Tunings } from './boards.ts';
import type { CopyFinder } from './copy-finder.ts';
import type { ReplayWorker } from './replay-worker.ts';
import type { Receipt, RunStore } from './run-store.ts';
import type { Submission, VerifiedRun } from './verifier.ts';

export interface RunTakerParts {
  readonly worker: ReplayWorker;
  readonly runs: RunStore;
  readonly boards: BoardReader;
  readonly copies: CopyFinder;
  readonly moderation: Moderation;
  readonly tunings: Tunings;
  readonly log: Logger;
}

export interface TakenRun {
  readonly isNew: boolean;
  readonly record: RecordEntry;
}

function refuseIfRemoved(
  moderation: Moderation,
  { id, player }: Pick<RunRow, 'id' | 'player'>,
): void {
  if (moderation.find('removeRun', id) || moderation.find('barPlayer', player))
    throw new HTTPException(403, { message: 'the host has removed this run' });
}

async function storeNew(parts: RunTakerParts, { run, allMarks }: VerifiedRun): Promise<Receipt> {
  if (await parts.copies.isCopy(run, allMarks))
    throw new HTTPException(422, {
      message: 'this run is a near copy of one that the host has; drive your own',
    });
  const receipt = await parts.runs.add(run);
  if (receipt) return receipt;
  parts.log.warn('the records store is full, so a run was refused');
  throw new HTTPException(507, {
    message: 'this host has no room for more runs; save the replay instead',
  });
}

/** Throws an HTTPException for a run that is not taken. */
export async function takeRun(parts: RunTakerParts, submission: Submission): Promise<TakenRun> {
  const { worker, runs, boards, moderation, tunings } = parts;
  const verified = await worker.call('verify', submission);
  if ('rejection' in verified) throw new HTTPException(422, { message: verified.rejection });
  const same = await runs.find(verified.run.id);
  refuseIfRemoved(moderation, same ?? verified.run);
  const { isNew, stored } = same ? { isNew: false, stored: same } : await storeNew(parts, verified);
  const record = await boards.rank(stored, tunings, submission.player ?? undefined);
  return { isNew, record };
}
