// Finds the few stored runs that an upload could be a copy of, and has it compared with them.
import { sql } from 'kysely';
import {
  type Database,
  IS_RUN_ALLOWED,
  ownerOf,
  type Queries,
  RUN_OWNER,
} from '../database/index.ts';
import type { ReplayWorker } from './replay-worker.ts';
import type { Run } from './run-store.ts';

const MOST_WITH_SHARED_MARKS = 6;
/** These catch the copy of a run that has no marks, because it is short. */
const NEAREST_ON_EACH_SIDE = 2;

async function findSuspects(
  kysely: Queries,
  run: Run,
  marks: readonly number[],
): Promise<Uint8Array[]> {
  // A player may send a run that is like their own, unless the host has removed that one.
  const others = kysely
    .selectFrom('runs')
    .select('id')
    .where(sql<boolean>`(${RUN_OWNER} <> ${ownerOf(run)} or not ${IS_RUN_ALLOWED})`);
  const nearest = (side: '<=' | '>'): typeof others =>
    others
      .where('board', '=', run.board.id)
      .where('seconds', side, run.seconds)
      .orderBy('seconds', side === '<=' ? 'desc' : 'asc')
      .limit(NEAREST_ON_EACH_SIDE);
  // These are not joined to the runs, since PostgreSQL may then choose to read every run.
  const sharing = await kysely
    .selectFrom('whirlkart_marks')
    .select('run')
    .where('mark', 'in', [0, ...marks])
    .groupBy('run')
    .orderBy(sql`count(*)`, 'desc')
    .limit(MOST_WITH_SHARED_MARKS)
    .execute();
  const marked = others.where('id', 'in', ['', ...sharing.map(({ run: id }) => id)]);
  const ids = [''];
  for (const query of [marked, nearest('<='), nearest('>')])
    ids.push(...(await query.execute()).map(({ id }) => id));
  const replays = await kysely
    .selectFrom('replays')
    .select('bytes')
    .where('id', 'in', ids)
    .execute();
  return replays.map(({ bytes }) => new Uint8Array(bytes));
}

export class CopyFinder {
  readonly #database: Database;
  readonly #worker: ReplayWorker;

  constructor(database: Database, worker: ReplayWorker) {
    this.#database = database;
    this.#worker = worker;
  }

  /** `marks` are all of the run's marks, and not only those that are stored. */
  async isCopy(run: Run, marks: readonly number[]): Promise<boolean> {
    const suspects = await this.#database.use((kysely) => findSuspects(kysely, run, marks));
    return suspects.length > 0 && this.#worker.call('copiesAny', run.bytes, suspects);
  }
}
