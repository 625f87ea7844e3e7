import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { playerNameSchema } from '../../base/text/index.ts';
import type { Content } from '../../game/content/index.ts';
import { HANDLING_VERSION } from '../../game/race/index.ts';
import { MOST_TRIAL_TICKS, RECORD_ID, REPLAY_EXTENSION } from '../../game/replay/index.ts';
import { Refusal, rateLimiterByAddress, readUpload, send, sendJson } from '../http/index.ts';
import { type Board, boardsOf } from './boards.ts';
import { DatabaseDown } from './database.ts';
import type { RecordLimits } from './limits.ts';
import type { Claim, Ruling } from './referee.ts';
import type { RefereeData } from './referee-thread.ts';
import type { Store } from './store.ts';
import { Thread, TooSlow } from './thread.ts';

const ROUTE = /^\/api\/(records|replays)(?:\/([^?]*))?(?:\?(.*))?$/;
/** Room for the inputs and poses of the longest run that counts. */
const UNPACKED_BYTES = 2_000_000;
const RETRY_SECONDS = 5;

export interface RouteOptions {
  readonly content: Content;
  readonly log: Logger;
  /** The client's address, for rate limits. */
  readonly addressOf: (request: IncomingMessage) => string;
}

export class Routes {
  readonly #options: RouteOptions;
  readonly #store: Store;
  readonly #limits: RecordLimits;
  readonly #boards: ReadonlyMap<string, Board>;
  readonly #referee: Thread<Claim, Ruling>;
  readonly #mostBytes: number;
  readonly #mayRead: ReturnType<typeof rateLimiterByAddress>;
  readonly #mayUpload: ReturnType<typeof rateLimiterByAddress>;
  #uploadsInHand = 0;

  constructor(options: RouteOptions, store: Store, limits: RecordLimits) {
    const { content } = options;
    this.#options = options;
    this.#store = store;
    this.#limits = limits;
    this.#boards = boardsOf(content);
    this.#mayRead = rateLimiterByAddress(limits.readRate);
    this.#mayUpload = rateLimiterByAddress(limits.uploadRate);
    const trackBytes = Math.max(...content.tracks.map((track) => JSON.stringify(track).length));
    this.#mostBytes = limits.uploadBytes + trackBytes;
    const data: RefereeData = {
      content,
      limits: {
        bytes: this.#mostBytes,
        unpackedBytes: UNPACKED_BYTES + trackBytes,
        ticks: MOST_TRIAL_TICKS,
      },
    };
    this.#referee = new Thread('referee-thread', data, limits.checkMilliseconds);
  }

  handle(request: IncomingMessage, response: ServerResponse): boolean {
    const [, kind, subject = '', query] = ROUTE.exec(request.url ?? '') ?? [];
    if (!kind) return false;
    this.#answer(request, response, kind, subject, new URLSearchParams(query)).catch((error) => {
      const { status, message } = this.#refusalFor(error);
      if (status === 429 || status === 503) response.setHeader('Retry-After', RETRY_SECONDS);
      // Or the rest of a refused upload would be read to its end.
      if (request.method === 'POST' && !request.complete) response.setHeader('Connection', 'close');
      sendJson(response, { error: message }, status);
    });
    return true;
  }

  close(): Promise<void> {
    return this.#referee.close();
  }

  #refusalFor(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    if (error instanceof DatabaseDown)
      return new Refusal(503, 'the records are out of reach just now; try again soon');
    this.#options.log.error({ cause: String(error) }, 'a run could not be checked');
    return error instanceof TooSlow
      ? new Refusal(503, 'the run took too long to check; try again later')
      : new Refusal(500, 'the run could not be checked');
  }

  async #answer(
    request: IncomingMessage,
    response: ServerResponse,
    kind: string,
    subject: string,
    query: URLSearchParams,
  ): Promise<void> {
    const methods = kind === 'records' ? ['GET', 'HEAD', 'POST'] : ['GET', 'HEAD'];
    if (!methods.includes(request.method ?? '')) {
      response.setHeader('Allow', methods.join(', '));
      throw new Refusal(405, `use ${methods.join(' or ')}`);
    }
    const isUpload = request.method === 'POST';
    const isAllowed = isUpload ? this.#mayUpload : this.#mayRead;
    if (!isAllowed(this.#options.addressOf(request), performance.now() / 1000))
      throw new Refusal(429, 'too many requests have come from this address; wait a little');
    if (kind === 'replays') return this.#sendReplay(response, subject);
    const board = this.#boards.get(subject);
    if (!board) throw new Refusal(404, `name a track: ${[...this.#boards.keys()].join(', ')}`);
    if (isUpload) return this.#takeRun(request, response, board, query.get('name') ?? '');
    const records = await this.#store.list(board);
    sendJson(response, { track: board.track, laps: board.laps, rules: HANDLING_VERSION, records });
  }

  async #sendReplay(response: ServerResponse, id: string): Promise<void> {
    const bytes = RECORD_ID.test(id) ? await this.#store.fetch(id) : undefined;
    if (!bytes)
      throw new Refusal(404, 'this host has no such replay; check that the link is whole');
    response.setHeader('Content-Disposition', `attachment; filename="${id}${REPLAY_EXTENSION}"`);
    send(response, 200, bytes, 'application/octet-stream');
  }

  async #takeRun(
    request: IncomingMessage,
    response: ServerResponse,
    board: Board,
    givenName: string,
  ): Promise<void> {
    const { data: name, error } = playerNameSchema.safeParse(givenName);
    if (error) throw new Refusal(400, error.issues[0].message);
    if (this.#uploadsInHand >= this.#limits.uploadsAtOnce)
      throw new Refusal(503, 'many runs are waiting to be checked; try again soon');
    this.#uploadsInHand++;
    try {
      const bytes = await readUpload(request, {
        type: 'application/octet-stream',
        what: 'a run',
        bytes: this.#mostBytes,
        milliseconds: this.#limits.uploadMilliseconds,
      });
      const ruling = await this.#referee.ask({ track: board.track, name, bytes });
      if ('refusal' in ruling) throw new Refusal(422, ruling.refusal);
      const receipt = await this.#store.add(board, ruling.run);
      if (!receipt) {
        this.#options.log.warn('the records store is full, so a run was refused');
        throw new Refusal(507, 'this host has no room for more runs; save the replay instead');
      }
      sendJson(response, receipt.record, receipt.isNew ? 201 : 200);
    } finally {
      this.#uploadsInHand--;
    }
  }
}
