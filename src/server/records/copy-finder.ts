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
import { type Run, storeMarks } from './run-store.ts';

const MOST_WITH_SHARED_MARKS = 6;
/** These catch the copy of a run that has no marks, because it is short or is still to be marked. */
const NEAREST_ON_EACH_SIDE = 2;
const MARKED_AT_ONCE = 20;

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
  const nearest = (side: '<' | '>'): typeof others =>
    others
      .where('board', '=', run.board.id)
      .where('seconds', side, run.seconds)
      .orderBy('seconds', side === '<' ? 'desc' : 'asc')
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
  for (const query of [marked, nearest('<'), nearest('>')])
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
  #isMarking = false;

  constructor(database: Database, worker: ReplayWorker) {
    this.#database = database;
    this.#worker = worker;
    // This may take minutes, so the probe does not wait for it. After a failure, the next one resumes it.
    database.afterEachProbe(async () => void this.#markOldRuns().catch(() => {}));
  }

  /** `marks` are all of the run's marks, and not only those that are stored. */
  async isCopy(run: Run, marks: readonly number[]): Promise<boolean> {
    const suspects = await this.#database.use((kysely) => findSuspects(kysely, run, marks));
    return suspects.length > 0 && this.#worker.call('copiesAny', run.bytes, suspects);
  }

  /** The first release stored runs without marks. */
  async #markOldRuns(): Promise<void> {
    if (this.#isMarking) return;
    this.#isMarking = true;
    try {
      while (await this.#markSome());
    } finally {
      this.#isMarking = false;
    }
  }

  async #markSome(): Promise<boolean> {
    const runs = await this.#database.use((kysely) =>
      kysely
        .selectFrom('runs')
        .select(['id', 'board'])
        .select(
          sql<ArrayBuffer | null>`(select bytes from replays where replays.id = runs.id)`.as(
            'bytes',
          ),
        )
        .where('marks', 'is', null)
        .orderBy('id')
        .limit(MARKED_AT_ONCE)
        .execute(),
    );
    if (runs.length === 0) return false;
    const marks: (readonly number[])[] = [];
    for (const { bytes, board } of runs)
      marks.push(
        bytes ? await this.#worker.call('marksToStore', new Uint8Array(bytes), board) : [],
      );
    await this.#database.write(async (kysely) => {
      for (const [index, { id }] of runs.entries()) {
        await kysely
          .updateTable('runs')
          .set({ marks: JSON.stringify(marks[index]) })
          .where('id', '=', id)
          .execute();
        await storeMarks(kysely, id, marks[index]);
      }
    });
    return true;
  }
}
