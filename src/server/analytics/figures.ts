// Adds up the stored events for the charts.
import { type RawBuilder, sql } from 'kysely';
import type { Database } from '../database/index.ts';

/** Anyone can send events, so the number of groups that a query gives must have a limit. */
const MOST_GROUPS = 5000;

/** These go from worst to best. Of all that is heard of one race or one step, the best counts. */
const RACE_OUTCOMES = ['unknown', 'quit', 'outOfTime', 'finished'] as const;
const STEP_OUTCOMES = ['shown', 'released', 'skipped', 'done'] as const;

export type RaceOutcome = (typeof RACE_OUTCOMES)[number];
export type StepOutcome = (typeof STEP_OUTCOMES)[number];

/** Races of one kind, on one track, that ended in the same way. */
export interface RaceGroup {
  readonly track: string;
  readonly mode: string;
  /** This and the next two are empty if the events lack them, as those of the first release do. */
  readonly rules: string;
  readonly options: string;
  readonly speedClass: string;
  readonly mirror: boolean;
  /** Without an `attempt`, a race's start and its end cannot be paired, and are in two groups. */
  readonly isPaired: boolean;
  readonly outcome: RaceOutcome;
  readonly races: number;
  readonly totalSeconds: number;
}

/** Players who got equally far in a chapter. A player is in only one of a chapter's groups. */
export interface ProgressGroup {
  readonly chapter: string;
  readonly position: number;
  readonly outcome: StepOutcome;
  readonly players: number;
}

export interface StepName {
  readonly chapter: string;
  readonly position: number;
  readonly step: string;
}

/** Events of one name and one subject. */
export interface Group {
  readonly subject: string;
  readonly events: number;
  readonly visitors: number;
  readonly mean: number;
}

export interface Figures {
  readonly races: readonly RaceGroup[];
  readonly progress: readonly ProgressGroup[];
  readonly steps: readonly StepName[];
  readonly frameRates: readonly Group[];
  /** The commonest comes first. */
  readonly errors: readonly Group[];
  /** There were too many groups of some kind, and the smallest are missing. */
  readonly isCut: boolean;
}

type Row = Record<string, unknown>;

/** The query must have a column `size`. The largest groups come first. */
async function largestGroups(database: Database, query: RawBuilder<unknown>): Promise<Row[]> {
  const limited = sql<Row>`${query} order by size desc limit ${sql.lit(MOST_GROUPS)}`;
  return (await database.use((kysely) => limited.execute(kysely), { isLong: true })).rows;
}

/** SQLite and PostgreSQL both understand this form. */
const property = (name: string): RawBuilder<string> =>
  sql`coalesce(json(properties) ->> ${sql.lit(name)}, '')`;

const raceRank = (outcome: RaceOutcome): RawBuilder<number> =>
  sql.lit(RACE_OUTCOMES.indexOf(outcome));

/** The inner query makes one row of all that a player's pages have said about one race. */
async function readRaces(database: Database, fromDay: number): Promise<RaceGroup[]> {
  const rows = await largestGroups(
    database,
    sql`select subject, ${property('mode')} as mode, ${property('rules')} as rules,
        ${property('options')} as options, ${property('class')} as class,
        ${property('mirror')} as mirror, is_paired, best, count(*) as size, sum(seconds) as seconds
      from (
        select subject, max(properties) as properties,
          max(case when step = '' then 0 else 1 end) as is_paired,
          max(case when name = 'race_finish' then ${raceRank('finished')}
            when name = 'race_start' then ${raceRank('unknown')}
            when outcome = 'outOfTime' then ${raceRank('outOfTime')}
            else ${raceRank('quit')} end) as best,
          coalesce(max(case when name = 'race_finish' then figure end), max(figure)) as seconds
        from events
        where name in ('race_start', 'race_finish', 'race_quit') and day >= ${fromDay}
        group by visitor, case when step = '' then id else step end, subject
      ) as races
      group by 1, 2, 3, 4, 5, 6, 7, 8`,
  );
  return rows.map((row) => ({
    track: String(row.subject),
    mode: String(row.mode),
    rules: String(row.rules),
    options: String(row.options),
    speedClass: String(row.class),
    mirror: row.mirror === 'on',
    isPaired: Number(row.is_paired) === 1,
    outcome: RACE_OUTCOMES[Number(row.best)],
    races: Number(row.size),
    totalSeconds: Number(row.seconds),
  }));
}

/** A step's position and its outcome make one number, whose largest is a player's best attempt. */
async function readProgress(database: Database, fromDay: number): Promise<ProgressGroup[]> {
  const ranks = STEP_OUTCOMES.map((each, rank) => sql`when ${sql.lit(each)} then ${sql.lit(rank)}`);
  const { length } = STEP_OUTCOMES;
  const rows = await largestGroups(
    database,
    sql`select subject, best, count(*) as size
      from (
        select subject,
          max(figure * ${sql.lit(length)} + case outcome ${sql.join(ranks, sql` `)} else 0 end) as best
        from events where name = 'tutorial_step' and day >= ${fromDay}
        group by visitor, subject
      ) as players
      group by subject, best`,
  );
  return rows.map(({ subject, best, size }) => ({
    chapter: String(subject),
    position: Math.floor(Number(best) / length),
    outcome: STEP_OUTCOMES[Number(best) % length],
    players: Number(size),
  }));
}

async function readSteps(database: Database, fromDay: number): Promise<StepName[]> {
  const rows = await largestGroups(
    database,
    sql`select subject, figure, step, count(*) as size
      from events where name = 'tutorial_step' and day >= ${fromDay}
      group by subject, figure, step`,
  );
  return rows.map(({ subject, figure, step }) => ({
    chapter: String(subject),
    position: Number(figure),
    step: String(step),
  }));
}

async function readGroups(database: Database, name: string, fromDay: number): Promise<Group[]> {
  const rows = await largestGroups(
    database,
    sql`select subject, count(*) as size, count(distinct visitor) as visitors, avg(figure) as mean
      from events where name = ${name} and day >= ${fromDay}
      group by subject`,
  );
  return rows.map(({ subject, size, visitors, mean }) => ({
    subject: String(subject),
    events: Number(size),
    visitors: Number(visitors),
    mean: Number(mean),
  }));
}

export async function readFigures(database: Database, fromDay: number): Promise<Figures> {
  const lists = {
    races: await readRaces(database, fromDay),
    progress: await readProgress(database, fromDay),
    steps: await readSteps(database, fromDay),
    frameRates: await readGroups(database, 'frame_rate', fromDay),
    errors: await readGroups(database, 'error', fromDay),
  };
  return { ...lists, isCut: Object.values(lists).some(({ length }) => length === MOST_GROUPS) };
}
