// Finds the board that a request asks for, which is a track's current one or a past one.
import { HTTPException } from 'hono/http-exception';
import { idSchema } from '../../base/text/index.ts';
import { type Content, tracksFor, USUAL_RULES } from '../../game/content/index.ts';
import { allModes, timeTrial } from '../../game/modes/index.ts';
import { HANDLING_VERSION, type Mode, SPEED_CLASSES } from '../../game/race/index.ts';
import {
  type Division,
  isSameDivision,
  type Leaderboard,
  type PastBoard,
  RECORD_ID,
  trackAsRaced,
} from '../../game/replay/index.ts';
import type { BoardRow } from '../database/index.ts';
import type { BoardReader, StoredBoard } from './board-reader.ts';
import { boardOf, divisionOf, type Tunings, tuningsOf } from './boards.ts';

/** The query of a request, which has not been checked yet. */
export interface BoardQuery {
  readonly mode?: string;
  readonly rules?: string;
  readonly board?: string;
  readonly class?: string;
  readonly mirror?: string;
}

/** These are the words that the game's own address takes. */
const MIRROR_WORDS = { on: ['on', 'true', '1', ''], off: ['off', 'false', '0'] };

const DIVISIONS: readonly Division[] = SPEED_CLASSES.flatMap((speedClass) =>
  [false, true].map((mirror) => ({ speedClass, mirror })),
);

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

function divisionIn({
  class: name = USUAL_RULES.speedClass,
  mirror = 'off',
}: BoardQuery): Division {
  const speedClass = SPEED_CLASSES.find((each) => each === name);
  if (!speedClass) refuse(400, `class must be one of ${SPEED_CLASSES.join(', ')}`);
  if (!Object.values(MIRROR_WORDS).flat().includes(mirror)) refuse(400, 'mirror must be on or off');
  return { speedClass, mirror: MIRROR_WORDS.on.includes(mirror) };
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
  /** The boards that take new runs: one for each track, division and mode that has records. */
  readonly #current: readonly BoardRow[];

  constructor(content: Content, boards: BoardReader) {
    this.tunings = tuningsOf(content);
    this.#boards = boards;
    this.#trackIds = tracksFor(content, timeTrial.id).map(({ id }) => id);
    this.#current = modesWithRecords().flatMap((mode) =>
      tracksFor(content, mode.id).flatMap((track) =>
        DIVISIONS.map((division) => boardOf(trackAsRaced(track, division), mode, division)),
      ),
    );
  }

  /** Refuses a track that this host does not have, or that has no records, as an arena has none. */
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
    const asked = divisionIn(query);
    const onTrack = await this.#boards.boardsOn(track, mode, this.tunings);
    if (onTrack.length === 0) this.checkTrack(track);

    // A board's id says which division it is in.
    const named = onTrack.find(({ id }) => id === boardId);
    const division = named ? divisionOf(named) : asked;
    const isInDivision = (board: BoardRow): boolean => isSameDivision(divisionOf(board), division);
    const stored = onTrack.filter(isInDivision);
    const current = this.#current.find(
      (board) => board.track === track && board.mode === mode && isInDivision(board),
    );
    const about = { track, class: division.speedClass, mirror: division.mirror };
    const past = pastBoardsIn(stored, current);

    let board = boardId === undefined ? current : named;
    if (rules !== undefined) {
      const matching = stored.filter(({ handling }) => handling === Number(rules));
      board =
        matching.find(({ id }) => id === current?.id) ??
        matching.find(({ course }) => course === current?.course) ??
        matching[0];
      // Nobody has set a time under these rules, so their board is empty.
      if (!board && current && Number(rules) <= HANDLING_VERSION)
        return { ...about, laps: current.laps, rules: Number(rules), records: [], past };
    }
    if (!board) {
      const versions = new Set([...onTrack, current].flatMap((each) => each?.handling ?? []));
      const known = [...versions].join(', ');
      refuse(404, `this track has no such board; it has boards under rules ${known}`);
    }
    const listed = await this.#boards.list(
      board.id,
      wantsCurrent ? this.tunings : undefined,
      player,
    );
    return { ...about, laps: board.laps, rules: board.handling, ...listed, past };
  }
}
