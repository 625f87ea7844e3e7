// Players' reports of names and runs.
import { sql } from 'kysely';
import { foldName } from '../../base/text/index.ts';
import { type Database, daysFromNow, digestOf, type ReportRow } from '../database/index.ts';
import type { Moderation } from './moderation.ts';

const KEPT_DAYS = 90;
const MOST_STORED = 20_000;

export type NewReport = Omit<ReportRow, 'subject' | 'date'>;

/** All reports of one thing. `date` is that of the latest. */
export interface Report extends Omit<ReportRow, 'reporter'> {
  /** How many players have reported it. */
  readonly reporters: number;
}

const oldestDate = (): string => daysFromNow(-KEPT_DAYS);

export class Reports {
  readonly #database: Database;
  readonly #moderation: Moderation;

  constructor(database: Database, moderation: Moderation) {
    this.#database = database;
    this.#moderation = moderation;
  }

  /** Returns false if there is no room. A player who reports a thing twice is counted once. */
  add(report: NewReport): Promise<boolean> {
    const { about, run, name, player } = report;
    const subject = about === 'run' ? digestOf(run) : digestOf(foldName(name), player);
    return this.#database.write(async (kysely) => {
      await kysely.deleteFrom('whirlkart_reports').where('date', '<', oldestDate()).execute();
      const { count } = await kysely
        .selectFrom('whirlkart_reports')
        .select(({ fn }) => fn.countAll().as('count'))
        .executeTakeFirstOrThrow();
      if (Number(count) >= MOST_STORED) return false;
      await kysely
        .insertInto('whirlkart_reports')
        .values({ ...report, subject, date: new Date().toISOString() })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      return true;
    });
  }

  /** Lists what the host has yet to deal with, starting with what most players have reported. */
  async listOpen(): Promise<Report[]> {
    const rows = await this.#database.use((kysely) =>
      kysely
        .selectFrom('whirlkart_reports')
        .selectAll()
        .where('date', '>=', oldestDate())
        // A run that its player has removed needs nothing more.
        .where(sql<boolean>`(about = 'name' or run in (select id from runs))`)
        .orderBy('date')
        .execute(),
    );
    const reports = new Map<string, Report>();
    for (const { reporter, ...row } of rows) {
      if (this.#moderation.isBarred(reporter)) continue;
      reports.set(row.subject, {
        ...row,
        reporters: (reports.get(row.subject)?.reporters ?? 0) + 1,
      });
    }
    return [...reports.values()]
      .filter((report) => !this.#isDealtWith(report))
      .sort(
        (first, second) =>
          second.reporters - first.reporters || second.date.localeCompare(first.date),
      );
  }

  /** A report that was dismissed comes back if another player makes it. */
  #isDealtWith({ subject, about, name, run, player, date }: Report): boolean {
    const moderation = this.#moderation;
    return (
      (moderation.find('dismissReport', subject)?.date ?? '') >= date ||
      (player !== null && moderation.isBarred(player)) ||
      (about === 'name' ? moderation.isNameHidden(name) : !!moderation.find('removeRun', run))
    );
  }
}
