import type { Database } from '../database/index.ts';

const MOST_GROUPS = 500;

/** Events that are alike, added up. */
export interface Group {
  readonly subject: string;
  readonly step: string;
  readonly outcome: string;
  readonly events: number;
  readonly visitors: number;
  /** The mean of a step's position, a race's seconds or a frame rate. */
  readonly mean: number;
}

/** Returns the groups of one kind of event, with the largest first. */
export async function groupsOf(
  database: Database,
  name: string,
  fromDay: number,
): Promise<Group[]> {
  const rows = await database.use((kysely) =>
    kysely
      .selectFrom('events')
      .where('name', '=', name)
      .where('day', '>=', fromDay)
      .groupBy(['subject', 'step', 'outcome'])
      .select(['subject', 'step', 'outcome'])
      .select(({ fn }) => [
        fn.countAll().as('events'),
        fn.count('visitor').distinct().as('visitors'),
        fn.avg('figure').as('mean'),
      ])
      .orderBy('events', 'desc')
      .limit(MOST_GROUPS)
      .execute(),
  );
  return rows.map(({ events, visitors, mean, ...names }) => ({
    ...names,
    events: Number(events),
    visitors: Number(visitors),
    mean: Number(mean),
  }));
}
