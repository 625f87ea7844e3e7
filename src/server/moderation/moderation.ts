// What the host has done about runs, names, players and rooms. Nothing is deleted or overwritten, so
// to undo an action is only to forget it.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { foldName } from '../../base/text/index.ts';
import { type ActionRow, type Database, type Queries, RUN_OWNER } from '../database/index.ts';

/** It stands in for a hidden name, and reads the same in every language. */
const HIDDEN_NAME = '•••';
/** By this time a closed room has gone for good, and a new room may get its code. */
const CLOSED_ROOM_SECONDS = 2 * 3600;

/** The setting of this name changes with every action, so a process need not read them all to know. */
const REVISION = 'actionsRevision';

type Action = Pick<ActionRow, 'type' | 'target'>;

const keyOf = ({ type, target }: Action): string => `${type} ${target}`;

/** Tells the other processes of a change, and has the rankings look again at the runs that it affects. */
async function announce(kysely: Queries, { type, target }: Action): Promise<void> {
  const value = randomUUID();
  await kysely
    .insertInto('whirlkart_settings')
    .values({ name: REVISION, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
  if (type !== 'removeRun' && type !== 'barPlayer') return;
  await sql`insert into whirlkart_run_changes
    select distinct board, kart_tuning, driver_tuning, 0, 0, '', ${RUN_OWNER} from runs
    where ${sql.ref(type === 'removeRun' ? 'id' : 'player')} = ${target}`.execute(kysely);
}

/**
 * Each process keeps a copy of the actions, so that rooms never wait for the database and the
 * actions hold while it is down. Another process's action arrives with the next probe.
 */
export class Moderation {
  /** Goes up whenever the copy changes. */
  version = 0;
  readonly #database: Database;
  #actions = new Map<string, ActionRow>();
  #stamp = '';
  #refreshed: Promise<unknown> = Promise.resolve();

  constructor(database: Database) {
    this.#database = database;
    database.afterEachProbe(() => this.refresh());
  }

  /** The actions that hold, with the latest first. */
  get actions(): ActionRow[] {
    return [...this.#actions.values()];
  }

  find(type: Action['type'], target: string | null): ActionRow | undefined {
    return target === null ? undefined : this.#actions.get(keyOf({ type, target }));
  }

  isBarred(player: string): boolean {
    return this.find('barPlayer', player) !== undefined;
  }

  isRoomClosed(code: string): boolean {
    return this.find('closeRoom', code) !== undefined;
  }

  isNameHidden(name: string): boolean {
    return this.find('hideName', foldName(name)) !== undefined;
  }

  shownName(name: string): string {
    return this.isNameHidden(name) ? HIDDEN_NAME : name;
  }

  async act(action: Omit<ActionRow, 'date'>): Promise<void> {
    const date = new Date().toISOString();
    await this.#database.write(async (kysely) => {
      await kysely
        .insertInto('whirlkart_actions')
        .values({ ...action, date })
        .onConflict((conflict) => conflict.columns(['type', 'target']).doUpdateSet({ date }))
        .execute();
      await announce(kysely, action);
    });
    await this.refresh();
  }

  async undo(action: Action): Promise<void> {
    await this.#database.write(async (kysely) => {
      await kysely
        .deleteFrom('whirlkart_actions')
        .where('type', '=', action.type)
        .where('target', '=', action.target)
        .execute();
      await announce(kysely, action);
    });
    await this.refresh();
  }

  /** Refreshes take turns, so that a slow one cannot put back an older copy. */
  refresh(): Promise<void> {
    const refreshed = this.#refreshed.then(() =>
      this.#database.use((kysely) => this.#read(kysely)),
    );
    this.#refreshed = refreshed.catch(() => {});
    return refreshed;
  }

  async #read(kysely: Queries): Promise<void> {
    const oldest = new Date(Date.now() - CLOSED_ROOM_SECONDS * 1000).toISOString();
    const holding = kysely
      .selectFrom('whirlkart_actions')
      .where((it) => it.or([it('type', '!=', 'closeRoom'), it('date', '>', oldest)]));
    const revision = kysely
      .selectFrom('whirlkart_settings')
      .select('value')
      .where('name', '=', REVISION);
    // The count also shows that a room's closing has run out, or that a backup has been restored.
    const stamp = JSON.stringify(
      await holding
        .select(({ fn }) => [fn.countAll().as('count'), revision.as('revision')])
        .execute(),
    );
    if (stamp === this.#stamp) return;
    const rows = await holding.selectAll().orderBy('date', 'desc').execute();
    this.#actions = new Map(rows.map((row) => [keyOf(row), row]));
    this.#stamp = stamp;
    this.version++;
  }
}
