// The first release stored a run's board as a digest of all the track's fields, and no row that
// describes the board. Each run's replay holds its track and its versions, so the row is made from that.
import type { Kysely } from 'kysely';
import { unlessRefused } from '../../base/text/index.ts';
import { decodeReplay } from '../../game/replay/index.ts';
import type { BoardRow, Tables } from '../database/index.ts';
import { boardOf } from './boards.ts';

const MOST_REPLAYS_TRIED = 100;

/** All runs of a board agree on these facts, so the first replay that can be read is enough. */
async function describeBoard(kysely: Kysely<Tables>, oldId: string): Promise<BoardRow | undefined> {
  const stored = await kysely
    .selectFrom('replays')
    .innerJoin('runs', 'runs.id', 'replays.id')
    .select('bytes')
    .where('board', '=', oldId)
    .limit(MOST_REPLAYS_TRIED)
    .execute();
  for (const { bytes } of stored) {
    const replay = unlessRefused(() => decodeReplay(new Uint8Array(bytes)));
    if (!replay) continue;
    const { plan, modeVersion, handling } = replay;
    return boardOf(plan.track, { id: plan.mode, version: modeVersion }, plan, handling);
  }
  return undefined;
}

/**
 * Gives such runs a described board, and changes nothing else about them. This runs at every start,
 * because a process of the first release may share the database and go on adding runs for a while.
 */
export async function moveReleasedRuns(kysely: Kysely<Tables>): Promise<void> {
  const undescribed = await kysely
    .selectFrom('runs')
    .select('board')
    .distinct()
    .where('board', 'not in', kysely.selectFrom('whirlkart_boards').select('id'))
    // Two processes that start together then lock the rows in the same order.
    .orderBy('board')
    .execute();
  for (const { board: oldId } of undescribed) {
    const board = await describeBoard(kysely, oldId);
    if (!board) continue;
    await kysely
      .insertInto('whirlkart_boards')
      .values(board)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await kysely.updateTable('runs').set({ board: board.id }).where('board', '=', oldId).execute();
  }
}
