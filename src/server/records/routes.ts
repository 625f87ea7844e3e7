// /api/records lists and takes time trials, and /api/replays hands out their replays.
import type { IncomingMessage } from 'node:http';
import { HTTPException } from 'hono/http-exception';
import type { Logger } from 'pino';
import { playerNameSchema } from '../../base/text/index.ts';
import type { Content } from '../../game/content/index.ts';
import { MOST_TRIAL_TICKS, RECORD_ID, REPLAY_EXTENSION } from '../../game/replay/index.ts';
import {
  type App,
  closeIfUnread,
  createApp,
  limitRate,
  type RequestContext,
  readUpload,
  send,
  sendJson,
} from '../http/index.ts';
import { DatabaseDown } from './database.ts';
import { Leaderboards } from './leaderboards.ts';
import type { RecordLimits } from './limits.ts';
import type { Store } from './store.ts';
import { Thread, TooSlow } from './thread.ts';
import type { Submission, Verification } from './verifier.ts';
import type { VerifierData } from './verifier-thread.ts';

/** These match a missing or malformed name too, so that the reply can say what is wrong with it. */
const BOARD_PATH = '/api/records/:track{.*}?';
const REPLAY_PATH = '/api/replays/:id{.*}?';
/** This leaves room for the inputs and poses of the longest run that counts. */
const UNPACKED_BYTES = 2_000_000;
const RETRY_SECONDS = 5;

export interface RouteOptions {
  readonly content: Content;
  readonly log: Logger;
  /** The client's address, for rate limits. */
  readonly addressOf: (request: IncomingMessage) => string;
}

function refuseOtherMethods(c: RequestContext, allowed: readonly string[]): never {
  c.header('Allow', allowed.join(', '));
  throw new HTTPException(405, { message: `use ${allowed.join(' or ')}` });
}

export class RecordRoutes {
  readonly app: App;
  readonly #log: Logger;
  readonly #store: Store;
  readonly #limits: RecordLimits;
  readonly #leaderboards: Leaderboards;
  readonly #verifier: Thread<Submission, Verification>;
  readonly #mostBytes: number;
  #activeUploads = 0;

  constructor({ content, log, addressOf }: RouteOptions, store: Store, limits: RecordLimits) {
    this.#log = log;
    this.#store = store;
    this.#limits = limits;
    this.#leaderboards = new Leaderboards(content, store);
    const trackBytes = Math.max(...content.tracks.map((track) => JSON.stringify(track).length));
    this.#mostBytes = limits.uploadBytes + trackBytes;
    const data: VerifierData = {
      content,
      limits: {
        bytes: this.#mostBytes,
        unpackedBytes: UNPACKED_BYTES + trackBytes,
        ticks: MOST_TRIAL_TICKS,
      },
    };
    this.#verifier = new Thread('verifier-thread', data, limits.checkMilliseconds);

    const limitReads = limitRate(limits.readRate, addressOf);
    this.app = createApp()
      .get(BOARD_PATH, limitReads, (c) => this.#sendBoard(c))
      .post(BOARD_PATH, limitRate(limits.uploadRate, addressOf), (c) => this.#takeRun(c))
      .all(BOARD_PATH, (c) => refuseOtherMethods(c, ['GET', 'HEAD', 'POST']))
      .get(REPLAY_PATH, limitReads, (c) => this.#sendReplay(c))
      .all(REPLAY_PATH, (c) => refuseOtherMethods(c, ['GET', 'HEAD']))
      .onError((error, c) => {
        const { status, message } = this.#toHttpException(error);
        if (status === 429 || status === 503) c.header('Retry-After', String(RETRY_SECONDS));
        closeIfUnread(c);
        return sendJson(c, { error: message }, status);
      });
  }

  close(): Promise<void> {
    return this.#verifier.close();
  }

  #toHttpException(error: Error): HTTPException {
    if (error instanceof HTTPException) return error;
    if (error instanceof DatabaseDown)
      return new HTTPException(503, {
        message: 'the records are out of reach just now; try again soon',
      });
    this.#log.error({ cause: String(error) }, 'a run could not be checked');
    return error instanceof TooSlow
      ? new HTTPException(503, { message: 'the run took too long to check; try again later' })
      : new HTTPException(500, { message: 'the run could not be checked' });
  }

  async #sendBoard(c: RequestContext): Promise<Response> {
    return sendJson(c, await this.#leaderboards.read(c.req.param('track') ?? '', c.req.query()));
  }

  async #sendReplay(c: RequestContext): Promise<Response> {
    const id = c.req.param('id') ?? '';
    const bytes = RECORD_ID.test(id) ? await this.#store.fetch(id) : undefined;
    if (!bytes)
      throw new HTTPException(404, {
        message: 'this host has no such replay; check that the link is whole',
      });
    c.header('Content-Disposition', `attachment; filename="${id}${REPLAY_EXTENSION}"`);
    return send(c, 200, bytes, 'application/octet-stream');
  }

  async #takeRun(c: RequestContext): Promise<Response> {
    const track = c.req.param('track') ?? '';
    this.#leaderboards.checkTrack(track);
    const { data: name, error } = playerNameSchema.safeParse(c.req.query('name') ?? '');
    if (error) throw new HTTPException(400, { message: error.issues[0].message });
    if (this.#activeUploads >= this.#limits.uploadsAtOnce)
      throw new HTTPException(503, {
        message: 'many runs are waiting to be checked; try again soon',
      });
    this.#activeUploads++;
    try {
      const bytes = await readUpload(c, {
        type: 'application/octet-stream',
        what: 'a run',
        bytes: this.#mostBytes,
        milliseconds: this.#limits.uploadMilliseconds,
      });
      const verification = await this.#verifier.ask({ track, name, bytes });
      if ('rejection' in verification)
        throw new HTTPException(422, { message: verification.rejection });
      const receipt = await this.#store.add(verification.run, this.#leaderboards.tunings);
      if (!receipt) {
        this.#log.warn('the records store is full, so a run was refused');
        throw new HTTPException(507, {
          message: 'this host has no room for more runs; save the replay instead',
        });
      }
      return sendJson(c, receipt.record, receipt.isNew ? 201 : 200);
    } finally {
      this.#activeUploads--;
    }
  }
}
