// /api/records lists and takes time trials, /api/replays hands out their replays, /api/player/runs
// changes a player's own, and /api/races has the online races that are kept.
import type { IncomingMessage } from 'node:http';
import { HTTPException } from 'hono/http-exception';
import { playerNameSchema } from '../../base/text/index.ts';
import { JOIN_FAULTS } from '../../game/net/index.ts';
import { RECORD_ID, REPLAY_EXTENSION } from '../../game/replay/index.ts';
import { DatabaseDown, sendApiError, TooSlow } from '../database/index.ts';
import {
  type App,
  createApp,
  limitRate,
  playerOf,
  type RequestContext,
  readUpload,
  requirePlayer,
  send,
  sendJson,
} from '../http/index.ts';
import type { Leaderboards } from './leaderboards.ts';
import type { RecordLimits } from './limits.ts';
import type { RaceStore } from './race-store.ts';
import { type RunTakerParts, takeRun } from './run-taker.ts';

/** These match a missing or malformed name too, so that the reply can say what is wrong with it. */
const BOARD_PATH = '/api/records/:track{.*}?';
const REPLAY_PATH = '/api/replays/:id{.*}?';
const OWN_RUNS_PATH = '/api/player/runs';

export interface RouteParts extends RunTakerParts {
  readonly leaderboards: Leaderboards;
  readonly races: RaceStore;
  readonly limits: RecordLimits;
  /** The most that an upload may take, with its track. */
  readonly mostUploadBytes: number;
  /** The client's address, for rate limits. */
  readonly addressOf: (request: IncomingMessage) => string;
}

const allowing =
  (...methods: string[]) =>
  (c: RequestContext): never => {
    c.header('Allow', methods.join(', '));
    throw new HTTPException(405, { message: `use ${methods.join(' or ')}` });
  };

/** Reads what the address's id names, or refuses with `message`. */
async function readById<Found>(
  c: RequestContext,
  read: (id: string) => Promise<Found | undefined>,
  message: string,
): Promise<Found> {
  const id = c.req.param('id') ?? '';
  const found = RECORD_ID.test(id) ? await read(id) : undefined;
  if (found) return found;
  throw new HTTPException(404, { message });
}

function sendReplay(c: RequestContext, bytes: Uint8Array): Response {
  c.header('Content-Disposition', `attachment; filename="${c.req.param('id')}${REPLAY_EXTENSION}"`);
  return send(c, 200, bytes, 'application/octet-stream');
}

export function recordRoutes(parts: RouteParts): App {
  const { leaderboards, runs, races, moderation, worker, limits, addressOf } = parts;
  const limitReads = limitRate(limits.readRate, addressOf);
  const limitWrites = limitRate(limits.uploadRate, addressOf);
  let activeUploads = 0;

  /** Reads the name that a player wants their runs to have. */
  function allowedName(c: RequestContext, player: string | undefined): string {
    const { data: name, error } = playerNameSchema.safeParse(c.req.query('name') ?? '');
    if (error) throw new HTTPException(400, { message: error.issues[0].message });
    if (player && moderation.isBarred(player))
      throw new HTTPException(403, { message: JOIN_FAULTS.barred });
    if (moderation.isNameHidden(name))
      throw new HTTPException(403, {
        message: 'the host does not allow this name; choose another',
      });
    return name;
  }

  async function upload(c: RequestContext): Promise<Response> {
    const [track, player] = [c.req.param('track') ?? '', playerOf(c)];
    leaderboards.checkTrack(track);
    const name = allowedName(c, player);
    if (activeUploads >= limits.uploadsAtOnce)
      throw new HTTPException(503, {
        message: 'many runs are waiting to be checked; try again soon',
      });
    activeUploads++;
    try {
      const bytes = await readUpload(c, {
        type: 'application/octet-stream',
        what: 'a run',
        bytes: parts.mostUploadBytes,
        milliseconds: limits.uploadMilliseconds,
      });
      const { isNew, record } = await takeRun(parts, {
        track,
        name,
        bytes,
        player: player ?? null,
      });
      return sendJson(c, record, isNew ? 201 : 200);
    } finally {
      activeUploads--;
    }
  }

  /** A replay has its player's name inside, which must follow a change of name or a hidden one. */
  async function readRunReplay(id: string): Promise<Uint8Array | undefined> {
    const stored = await runs.fetchReplay(id);
    if (!stored) return undefined;
    const name = moderation.shownName(stored.name);
    if (name === (stored.replay_name ?? stored.name)) return stored.bytes;
    const bytes = await worker.call('rename', stored.bytes, [name]);
    await runs.replaceReplay(id, bytes, name);
    return bytes;
  }

  function toApiError(error: Error): Error {
    if (error instanceof HTTPException || error instanceof DatabaseDown) return error;
    parts.log.error({ cause: String(error) }, 'a run could not be checked');
    return error instanceof TooSlow
      ? new HTTPException(503, { message: 'the run took too long to check; try again later' })
      : new HTTPException(500, { message: 'the run could not be checked' });
  }

  const noReplay = 'this host has no such replay; check that the link is whole';
  const noRace = 'this host has no such race; its time may be up, or the link may not be whole';
  return createApp()
    .get(BOARD_PATH, limitReads, async (c) =>
      sendJson(c, await leaderboards.read(c.req.param('track') ?? '', c.req.query(), playerOf(c))),
    )
    .post(BOARD_PATH, limitWrites, upload)
    .all(BOARD_PATH, allowing('GET', 'HEAD', 'POST'))
    .get(REPLAY_PATH, limitReads, async (c) =>
      sendReplay(c, await readById(c, readRunReplay, noReplay)),
    )
    .all(REPLAY_PATH, allowing('GET', 'HEAD'))
    .patch(OWN_RUNS_PATH, limitWrites, async (c) => {
      const player = requirePlayer(c);
      return sendJson(c, { runs: await runs.rename(player, allowedName(c, player)) });
    })
    .delete(OWN_RUNS_PATH, limitWrites, async (c) =>
      sendJson(c, { runs: await runs.remove(requirePlayer(c)) }),
    )
    .all(OWN_RUNS_PATH, allowing('PATCH', 'DELETE'))
    .delete(`${OWN_RUNS_PATH}/:id`, limitWrites, async (c) => {
      const player = requirePlayer(c);
      const remove = (id: string): Promise<number> => runs.remove(player, id);
      return sendJson(c, { runs: await readById(c, remove, 'you have no such run on this host') });
    })
    .get('/api/races/:id', limitReads, async (c) =>
      sendJson(c, await readById(c, (id) => races.readResults(id), noRace)),
    )
    .get('/api/races/:id/replay', limitReads, async (c) =>
      sendReplay(c, await readById(c, (id) => races.readReplay(id), noRace)),
    )
    .onError((error, c) => sendApiError(toApiError(error), c));
}
