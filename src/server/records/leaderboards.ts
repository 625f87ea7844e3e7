// Finds the board that a request asks for, which is a track's current one or a past one.
import { HTTPException } from 'hono/http-exception';
import { idSchema } from '../../base/text/index.ts';
import type { Content } from '../../game/content/index.ts';
import { allModes, timeTrial } from '../../game/modes/index.ts';
import { HANDLING_VERSION, type Mode } from '../../game/race/index.ts';
import { type Leaderboard, type PastBoard, RECORD_ID } from '../../game/replay/index.ts';
import type { BoardRow } from '../database/index.ts';
import type { BoardReader, StoredBoard } from './board-reader.ts';
import { boardOf, type Tunings, tuningsOf } from './boards.ts';

/** The query of a request, which has not been checked yet. */
export interface BoardQuery {
  readonly mode?: string;
  readonly rules?: string;
  readonly board?: string;
}

function refuse(status: 400 | 404, message: string): never {
  throw new HTTPException(status, { message });
}

const modesWithRecords = (): Mode[] => allModes().filter(({ hasRecords }) => hasRecords);

function checkQuery({ mode, rules, board }: BoardQuery): void {
  const modeIds = modesWithRecords().map(({ id }) => id);
  if (mode !== undefined && !modeIds.includes(mode))
    refuse(400, `mode must be one that has records: ${modeIds.join(', ')}`);
  if (rules !== undefined && board !== undefined) refuse(400, 'give rules or board, but not both');
  if (rules !== undefined && !/^[1-9]\d{0,8}$/.test(rules))
    refuse(400, `rules must be a whole number from 1; this host is at ${HANDLING_VERSION}`);
  if (board !== undefined && !RECORD_ID.test(board))
    refuse(400, 'board must be the id of a past board; check that the link is whole');
}

function pastBoardsIn(stored: readonly StoredBoard[], current?: BoardRow): PastBoard[] {
  return stored
    .filter(({ id, hasOtherTunings }) => id !== current?.id || hasOtherTunings)
    .map(({ id, track, course, mode, handling, laps, date }) => {
      const query = new URLSearchParams({ board: id, ...(mode !== timeTrial.id && { mode }) });
      const changed = course !== current?.course ? 'track' : id !== current.id ? 'rules' : 'tuning';
      return {
        id,
        address: `api/records/${track}?${query}`,
        rules: handling,
        laps,
        changed,
        date,
      };
    });
}

export class Leaderboards {
  readonly tunings: Tunings;
  readonly #boards: BoardReader;
  readonly #trackIds: readonly string[];
  /** The boards that take new runs: one for each track in each mode that has records. */
  readonly #current: readonly BoardRow[];

  constructor(content: Content, boards: BoardReader) {
    this.tunings = tuningsOf(content);
    this.#boards = boards;
    this.#trackIds = content.tracks.map(({ id }) => id);
    this.#current = modesWithRecords().flatMap((mode) =>
      content.tracks.map((track) => boardOf(track, mode)),
    );
  }

  /** Refuses a track that this host does not have. */
  checkTrack(track: string): void {
    if (!this.#trackIds.includes(track)) refuse(404, `name a track: ${this.#trackIds.join(', ')}`);
  }

  /** With a `player`, the answer also says which runs are theirs, and where they stand. */
  async read(track: string, query: BoardQuery, player: string | undefined): Promise<Leaderboard> {
    const { mode = timeTrial.id, rules, board: boardId } = query;
    const wantsCurrent = rules === undefined && boardId === undefined;
    // A track that has gone with its mod still has its past boards.
    if (wantsCurrent || !idSchema.safeParse(track).success) this.checkTrack(track);
    checkQuery(query);
    const current = this.#current.find((board) => board.track === track && board.mode === mode);
    const stored = await this.#boards.boardsOn(track, mode, this.tunings);
    if (stored.length === 0) this.checkTrack(track);
    const past = pastBoardsIn(stored, current);

    let board = current;
    if (boardId !== undefined) board = stored.find(({ id }) => id === boardId);
    if (rules !== undefined) {
      const matching = stored.filter(({ handling }) => handling === Number(rules));
      board =
        matching.find(({ id }) => id === current?.id) ??
        matching.find(({ course }) => course === current?.course) ??
        matching[0];
      // Nobody has set a time under these rules, so their board is empty.
      if (!board && current && Number(rules) <= HANDLING_VERSION)
        return { track, laps: current.laps, rules: Number(rules), records: [], past };
    }
    if (!board) {
      const versions = new Set([...stored, current].flatMap((known) => known?.handling ?? []));
      refuse(
        404,
        `this track has no such board; it has boards under rules ${[...versions].join(', ')}`,
      );
    }
    const listed = await this.#boards.list(
      board.id,
      wantsCurrent ? this.tunings : undefined,
      player,
    );
    return { track, laps: board.laps, rules: board.handling, ...listed, past };
  }
}
