// Keeps each player's best run on a board, and counts of those bests by time. A board and a rank can
// then be read from a few hundred rows, however many runs there are.
import { type RawBuilder, sql } from 'kysely';
import {
  type Database,
  digestOf,
  type Engine,
  IS_RUN_ALLOWED,
  type Queries,
  RUN_OWNER,
  type RunCountRow,
  type Tables,
} from '../database/index.ts';
import type { Tunings } from './boards.ts';

/** Bests are counted by the hundredth of a second, and by the second. */
const WIDTHS = [1, 100];
/** Past this many changes, it is quicker to count everything again. */
const MOST_CHANGES_APPLIED = 500;

type Ranking = Tables['whirlkart_rankings'];
type TuningPair = Pick<RunCountRow, 'kart_tuning' | 'driver_tuning'>;

export const hundredthsOf = (seconds: number): number => Math.floor(seconds * 100);

export const isRetired = (pair: TuningPair, { karts, drivers }: Tunings): boolean =>
  !karts.includes(pair.kart_tuning) || !drivers.includes(pair.driver_tuning);

function isRanked({ board, retired }: Ranking): RawBuilder<boolean> {
  const pairs = sql.join(['', ...JSON.parse(retired)]);
  return sql`board = ${board} and ${IS_RUN_ALLOWED}
    and kart_tuning || ' ' || driver_tuning not in (${pairs})`;
}

async function build(kysely: Queries, ranking: Ranking): Promise<void> {
  const isNew = await kysely
    .insertInto('whirlkart_rankings')
    .values(ranking)
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!isNew) return;
  await sql`insert into whirlkart_bests
    select ${ranking.id}, owner, id, seconds, cast(floor(seconds * 100) as integer) from (
      select id, seconds, ${RUN_OWNER} as owner,
        row_number() over (partition by ${RUN_OWNER} order by seconds) as nth
      from runs where ${isRanked(ranking)}
    ) as ordered where nth = 1`.execute(kysely);
  for (const width of WIDTHS.map((each) => sql.lit(each))) {
    await sql`insert into whirlkart_best_counts
      select ranking, ${width}, hundredths / ${width} * ${width}, count(*) from whirlkart_bests
      where ranking = ${ranking.id} group by 1, 3`.execute(kysely);
  }
}

async function count(
  kysely: Queries,
  ranking: string,
  hundredths: number,
  bests: number,
): Promise<void> {
  await kysely
    .insertInto('whirlkart_best_counts')
    .values(
      WIDTHS.map((width) => ({ ranking, width, start: hundredths - (hundredths % width), bests })),
    )
    .onConflict((conflict) =>
      conflict
        .columns(['ranking', 'width', 'start'])
        .doUpdateSet({ bests: sql`whirlkart_best_counts.bests + excluded.bests` }),
    )
    .execute();
}

async function updateBest(kysely: Queries, ranking: Ranking, owner: string): Promise<void> {
  const old = await kysely
    .deleteFrom('whirlkart_bests')
    .where('ranking', '=', ranking.id)
    .where('owner', '=', owner)
    .returning('hundredths')
    .executeTakeFirst();
  if (old) await count(kysely, ranking.id, old.hundredths, -1);
  const best = await kysely
    .selectFrom('runs')
    .select(['id as run', 'seconds'])
    .where(isRanked(ranking))
    .where(RUN_OWNER, '=', owner)
    .orderBy('seconds')
    .limit(1)
    .executeTakeFirst();
  if (!best) return;
  const hundredths = hundredthsOf(best.seconds);
  await kysely
    .insertInto('whirlkart_bests')
    .values({ ...best, ranking: ranking.id, owner, hundredths })
    .execute();
  await count(kysely, ranking.id, hundredths, 1);
}

/** Brings the counts and the rankings up to date. Call it in `Database.write`. */
export async function applyChanges(kysely: Queries): Promise<void> {
  const changes = await kysely.deleteFrom('whirlkart_run_changes').returningAll().execute();
  for (const { owner: _, ...change } of changes) {
    await kysely
      .insertInto('whirlkart_run_counts')
      .values(change)
      .onConflict((conflict) =>
        conflict.columns(['board', 'kart_tuning', 'driver_tuning']).doUpdateSet({
          runs: sql`whirlkart_run_counts.runs + excluded.runs`,
          bytes: sql`whirlkart_run_counts.bytes + excluded.bytes`,
          date: sql`case when excluded.date > whirlkart_run_counts.date
            then excluded.date else whirlkart_run_counts.date end`,
        }),
      )
      .execute();
  }
  const owners = new Map(changes.map((change) => [`${change.board} ${change.owner}`, change]));
  for (const { board, owner } of owners.values()) {
    const rankings = kysely.selectFrom('whirlkart_rankings').selectAll().where('board', '=', board);
    for (const ranking of await rankings.execute()) await updateBest(kysely, ranking, owner);
  }
}

async function countChanges(kysely: Queries): Promise<number> {
  const some = kysely.selectFrom('whirlkart_run_changes').select('runs');
  return (await some.limit(MOST_CHANGES_APPLIED + 1).execute()).length;
}

/** Like `applyChanges`, but also for a great many. Each ranking is then built again when it is next read. */
export async function catchUp(kysely: Queries, engine: Engine): Promise<void> {
  if ((await countChanges(kysely)) <= MOST_CHANGES_APPLIED) return applyChanges(kysely);
  // After a plain delete, PostgreSQL would go on reading past the dead rows for a while.
  const empty = engine === 'postgres' ? sql`truncate` : sql`delete from`;
  for (const table of ['run_changes', 'run_counts', 'rankings', 'bests', 'best_counts'] as const)
    await sql`${empty} ${sql.table(`whirlkart_${table}`)}`.execute(kysely);
  // Without fresh statistics, it may not use the indexes of tables that have just grown.
  if (engine === 'postgres') await sql`analyze runs, whirlkart_marks`.execute(kysely);
  await sql`insert into whirlkart_run_counts
    select board, kart_tuning, driver_tuning, count(*), sum(size), max(date) from runs
    group by board, kart_tuning, driver_tuning`.execute(kysely);
}

/** Call this before reading the counts or a ranking. */
export async function settle(database: Database): Promise<void> {
  if ((await database.use(countChanges)) > 0)
    await database.write((kysely) => catchUp(kysely, database.engine), { isLong: true });
}

/** Returns the id of a board's ranking. Without `tunings`, runs of any tuning count. */
export async function rankingOf(
  database: Database,
  board: string,
  tunings?: Tunings,
): Promise<string> {
  const { ranking, isBuilt } = await database.use(async (kysely) => {
    const used = await kysely
      .selectFrom('whirlkart_run_counts')
      .select(['kart_tuning', 'driver_tuning'])
      .where('board', '=', board)
      .execute();
    const retired = used
      .filter((pair) => tunings && isRetired(pair, tunings))
      .map((pair) => `${pair.kart_tuning} ${pair.driver_tuning}`)
      .sort();
    const id = digestOf(board, retired);
    const found = kysely.selectFrom('whirlkart_rankings').select('id').where('id', '=', id);
    return {
      ranking: { id, board, retired: JSON.stringify(retired) },
      isBuilt: (await found.execute()).length > 0,
    };
  });
  if (!isBuilt) await database.write((kysely) => build(kysely, ranking), { isLong: true });
  return ranking.id;
}

/** Counts the bests that are faster than a time. */
export async function countFaster(
  kysely: Queries,
  ranking: string,
  seconds: number,
): Promise<number> {
  const hundredths = hundredthsOf(seconds);
  const second = hundredths - (hundredths % 100);
  const counted = (width: number, from: number, to: number): RawBuilder<number> =>
    sql`(select coalesce(sum(bests), 0) from whirlkart_best_counts
      where ranking = ${ranking} and width = ${width} and start >= ${from} and start < ${to})`;
  const { rows } = await sql<{ faster: number }>`select
    ${counted(100, 0, second)} + ${counted(1, second, hundredths)} + (
      select count(*) from whirlkart_bests
      where ranking = ${ranking} and hundredths = ${hundredths} and seconds < ${seconds}
    ) as faster`.execute(kysely);
  return Number(rows[0].faster);
}
