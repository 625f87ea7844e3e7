// Reads boards: which ones a track has, who is on them, and where one player stands.
import { type SelectQueryBuilder, sql } from 'kysely';
import type { Leaderboard, RecordEntry } from '../../game/replay/index.ts';
import {
  type BoardRow,
  type Database,
  digestOf,
  ownerOf,
  type Queries,
  type RunRow,
  type Tables,
} from '../database/index.ts';
import type { Moderation } from '../moderation/index.ts';
import type { Tunings } from './boards.ts';
import { countFaster, isRetired, rankingOf, settle } from './rankings.ts';

/** A player is shown this many others on each side of them. */
const NEIGHBOURS = 2;
const LISTED = [
  'id',
  'name',
  'seconds',
  'kart',
  'driver',
  'date',
  'player',
  'is_kept',
  'is_assisted',
] as const;

type ListedRun = Pick<RunRow, (typeof LISTED)[number]>;
type Best = Tables['whirlkart_bests'];
type Bests = SelectQueryBuilder<Tables, 'whirlkart_bests', Best>;

/** A board that has runs. */
export interface StoredBoard extends BoardRow {
  /** The date of its latest run. */
  readonly date: string;
  /** Whether any run used a kart or a driver that the host no longer has in that tuning. */
  readonly hasOtherTunings: boolean;
}

/** What other players see of a player. It does not lead back to their id or their key. */
export const tagOf = (player: string): string => digestOf('tag', player).slice(0, 12);

const bestsIn = (kysely: Queries, ranking: string): Bests =>
  kysely.selectFrom('whirlkart_bests').selectAll().where('ranking', '=', ranking);

const inOrder = (bests: Bests, direction: 'asc' | 'desc'): Bests =>
  bests.orderBy('hundredths', direction).orderBy('seconds', direction).orderBy('run', direction);

/** A run that is listed has a link somewhere, so from then on it is never dropped to make room. */
async function keep(kysely: Queries, runs: readonly ListedRun[]): Promise<void> {
  const ids = runs.filter(({ is_kept }) => is_kept === 0).map(({ id }) => id);
  if (ids.length > 0)
    await kysely.updateTable('runs').set({ is_kept: 1 }).where('id', 'in', ids).execute();
}

async function runsOf(kysely: Queries, bests: readonly Best[]): Promise<ListedRun[]> {
  const ids = bests.map(({ run }) => run);
  const runs = await kysely
    .selectFrom('runs')
    .select(LISTED)
    .where('id', 'in', ['', ...ids])
    .execute();
  return runs.sort((first, second) => ids.indexOf(first.id) - ids.indexOf(second.id));
}

export class BoardReader {
  readonly #database: Database;
  readonly #moderation: Moderation;
  readonly #places: number;

  constructor(database: Database, moderation: Moderation, places: number) {
    this.#database = database;
    this.#moderation = moderation;
    this.#places = places;
  }

  /** Lists a track's boards, starting with the one that took a run most recently. */
  async boardsOn(track: string, mode: string, tunings: Tunings): Promise<StoredBoard[]> {
    await settle(this.#database);
    const groups = await this.#database.use((kysely) =>
      kysely
        .selectFrom('whirlkart_boards as boards')
        .innerJoin('whirlkart_run_counts as counts', 'counts.board', 'boards.id')
        .selectAll('boards')
        .select(['kart_tuning', 'driver_tuning', 'date'])
        .where('track', '=', track)
        .where('mode', '=', mode)
        .where('runs', '>', 0)
        .orderBy('date', 'desc')
        .execute(),
    );
    const boards = new Map<string, StoredBoard>();
    for (const group of groups) {
      const board = boards.get(group.id) ?? { ...group, hasOtherTunings: false };
      const hasOtherTunings = board.hasOtherTunings || isRetired(group, tunings);
      boards.set(group.id, { ...board, hasOtherTunings });
    }
    return [...boards.values()];
  }

  /**
   * Lists the best run of each player, fastest first, and those around `player`'s. Without
   * `tunings`, runs of any tuning count. Call `boardsOn` first, which takes in the latest changes.
   */
  async list(
    board: string,
    tunings: Tunings | undefined,
    player: string | undefined,
  ): Promise<Pick<Leaderboard, 'records' | 'nearby'>> {
    const ranking = await rankingOf(this.#database, board, tunings);
    return this.#database.use(async (kysely) => {
      const bests = bestsIn(kysely, ranking);
      const top = await runsOf(kysely, await inOrder(bests, 'asc').limit(this.#places).execute());
      // A run also gets onto a board later, when a faster one is taken down or its kart is retuned.
      await keep(kysely, top);
      const records = top.map((run) =>
        this.#entryOf(run, top.findIndex(({ seconds }) => seconds === run.seconds) + 1, player),
      );
      const own = player && (await bests.where('owner', '=', player).executeTakeFirst());
      return own ? { records, nearby: await this.#around(kysely, own) } : { records };
    });
  }

  /** Gives a stored run the rank that it would have as its player's best. */
  async rank(run: RunRow, tunings: Tunings, player: string | undefined): Promise<RecordEntry> {
    const ranking = await rankingOf(this.#database, run.board, tunings);
    return this.#database.use(async (kysely) => {
      const best = await bestsIn(kysely, ranking)
        .where('owner', '=', ownerOf(run))
        .executeTakeFirst();
      const isBest = !best || best.seconds >= run.seconds;
      const rank = (await countFaster(kysely, ranking, run.seconds)) + Number(isBest);
      if (isBest && rank <= this.#places) await keep(kysely, [run]);
      return this.#entryOf(run, rank, player);
    });
  }

  async #around(kysely: Queries, own: Best): Promise<RecordEntry[]> {
    const beside = (side: '<' | '>'): Promise<Best[]> =>
      inOrder(bestsIn(kysely, own.ranking), side === '<' ? 'desc' : 'asc')
        .where(
          sql`(hundredths, seconds, run)`,
          side,
          sql`(${own.hundredths}, ${own.seconds}, ${own.run})`,
        )
        .limit(NEIGHBOURS)
        .execute();
    const ahead = (await beside('<')).reverse();
    const runs = await runsOf(kysely, [...ahead, own, ...(await beside('>'))]);
    await keep(kysely, runs);
    const entries: RecordEntry[] = [];
    for (const run of runs) {
      const rank = (await countFaster(kysely, own.ranking, run.seconds)) + 1;
      entries.push(this.#entryOf(run, rank, own.owner));
    }
    return entries;
  }

  #entryOf(run: ListedRun, rank: number, reader: string | undefined): RecordEntry {
    const { id, seconds, kart, driver, date, player } = run;
    return {
      rank,
      id,
      name: this.#moderation.shownName(run.name),
      seconds,
      kart,
      driver,
      date,
      ...(player !== null && { tag: tagOf(player) }),
      ...(player === reader && { isOwn: true }),
      ...(run.is_assisted === 1 && { isAssisted: true }),
    };
  }
}
