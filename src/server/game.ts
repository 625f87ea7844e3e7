// The game's server: pages, content, rooms and records, on one port.
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { etag } from 'hono/etag';
import { HTTPException } from 'hono/http-exception';
import { pino } from 'pino';
import type { Content, HostedBank, HostedModel, MeshStore } from '../game/content/index.ts';
import { adminRoutes, HostKey } from './admin/index.ts';
import { type AnalyticsSettings, analyticsRoutes } from './analytics/index.ts';
import {
  type Address,
  bind,
  ConnectionCounter,
  clientAddress,
  contentBodies,
  contentRoutes,
  contentSecurityPolicy,
  createApp,
  formatMetrics,
  gamePages,
  networkOf,
  processMetrics,
  type RequestContext,
  refuseMethod,
  requestListener,
  send,
  sendNotFound,
  single,
  urlOf,
} from './http/index.ts';
import { openRecords, type RecordsOptions } from './records/index.ts';
import { openRooms, type RoomsOptions } from './rooms/index.ts';

/** This must be longer than a proxy keeps an idle connection, or it could reuse one just as we close it. */
const KEEP_ALIVE_MS = 65_000;
const REQUEST_MS = 60_000;
/** A browser opens up to six connections for pages, besides its WebSocket. */
const CONNECTIONS_PER_PLAYER = 8;
const LEAST_CONNECTIONS = 200;

export interface ServerOptions
  extends Address,
    Omit<
      RoomsOptions,
      'log' | 'addressOf' | 'linkTo' | 'socketAddress' | 'moderation' | 'keepRace'
    >,
    Pick<RecordsOptions, 'dataFolder' | 'databaseUrl' | 'limits'> {
  readonly webFolder: string;
  /** Holds the pages and models that the build has compressed. */
  readonly compressedFolder: string;
  readonly content: Content;
  readonly bank: HostedBank;
  readonly models: ReadonlyMap<string, HostedModel>;
  readonly meshes: MeshStore;
  /** Without one, the key that is stored in the database opens the host's page. */
  readonly hostKey?: string | undefined;
  readonly analytics?: AnalyticsSettings;
  readonly logLevel: string;
  /** How many proxies stand in front, whose X-Forwarded-For entries are trusted. */
  readonly trustedProxies: number;
  /** This machine as others on its network see it, which `host` may not say. */
  readonly ownHost: string;
  /** If true, rooms' links name `ownHost`, whatever address the page was opened at. */
  readonly isOnLan: boolean;
  /** Where browsers reach this very process: a host, and perhaps a port and a path. */
  readonly publicAddress?: string | undefined;
}

export interface GameServer {
  readonly port: number;
  countRaces(): number;
  /** Calls `listener` at once, or else when the database that holds the key is back. */
  onHostKey(listener: (key: string) => void): void;
  /** Starts no more races, and lets those under way finish until `deadline` aborts. */
  close(deadline: AbortSignal): Promise<void>;
}

function limitConnections(server: Server, options: ServerOptions): void {
  const mostFor = (players: number): number => LEAST_CONNECTIONS + players * CONNECTIONS_PER_PLAYER;
  server.maxConnections = mostFor(options.maxPlayers);
  // Behind a proxy, every connection comes from the proxy's address, so the proxy must limit them.
  if (options.trustedProxies > 0) return;
  const open = new ConnectionCounter();
  server.on('connection', (socket) => {
    const address = networkOf(socket.remoteAddress ?? '');
    if (open.of(address) < mostFor(options.maxPerAddress)) open.add(socket, address);
    else socket.destroy();
  });
}

export async function startServer(options: ServerOptions): Promise<GameServer> {
  const { content, bank, ownHost, isOnLan } = options;
  const log = pino({ level: options.logLevel }, process.stderr);
  const addressOf = (request: IncomingMessage): string =>
    clientAddress(request, options.trustedProxies);
  const linkTo = (code: string): string | null =>
    isOnLan ? `${urlOf({ host: ownHost, port })}?room=${code}` : null;
  const socketAddress = (): string | undefined =>
    options.publicAddress ?? (options.redisUrl && new URL(urlOf({ host: ownHost, port })).host);
  const records = await openRecords({ ...options, meshes: options.meshes.share(), log, addressOf });
  const { database, moderation, races } = records;
  const hostKey = new HostKey(database, options.hostKey);
  const rooms = await openRooms({
    ...options,
    log,
    addressOf,
    linkTo,
    socketAddress,
    moderation,
    keepRace: (race) => races.keep(race),
  }).catch(async (error) => {
    await records.close();
    throw error;
  });
  const bodies = contentBodies(options, bank, options.compressedFolder);
  const { analytics = { collects: false, script: undefined, origins: [] } } = options;
  const hasOtherProcesses = Boolean(options.redisUrl ?? options.publicAddress);
  let isClosing = false;

  /** Races go on without Redis or the database, so their loss is no reason to be restarted. */
  function sendHealth(c: RequestContext): Response {
    const away = Object.entries(services()).flatMap(([name, isUp]) => (isUp ? [] : name));
    if (isClosing) return send(c, 503, 'closing\n');
    return send(c, 200, away.length > 0 ? `degraded: no ${away.join(', no ')}\n` : 'ok\n');
  }

  /** Reports the last known state, since a supervisor that had to wait for a probe would restart the process. */
  function services(): Record<string, boolean> {
    return { database: database.isUp, ...(options.redisUrl && { redis: !rooms.isRedisAway() }) };
  }

  function sendMetrics(c: RequestContext): Response {
    const up = Object.entries(services()).map(([name, isUp]) =>
      single('gauge', `whirlkart_${name}_up`, 'Whether it answers.', Number(isUp)),
    );
    const text = formatMetrics([...rooms.metrics(), ...up, ...processMetrics()]);
    return send(c, 200, text, 'text/plain; version=0.0.4');
  }

  const app = createApp()
    .route('/', rooms.routes)
    .route('/', records.routes)
    .route('/', analyticsRoutes({ ...analytics, database, addressOf }))
    .route(
      '/',
      adminRoutes({ hostKey, records, rooms, content, hasCharts: analytics.collects, addressOf }),
    )
    .route(
      '/',
      contentRoutes(() => bodies),
    )
    .get('/healthz', sendHealth)
    .get('/metrics', sendMetrics)
    .get('*', etag(), gamePages(options.webFolder, '', options.compressedFolder), sendNotFound)
    .all('*', refuseMethod())
    .onError((error, c) => {
      if (error instanceof HTTPException) return send(c, error.status, `${error.message}\n`);
      log.error({ err: error, path: c.req.path }, 'a request failed');
      return send(c, 500, 'Server fault\n');
    });

  const headers = {
    'Content-Security-Policy': contentSecurityPolicy(hasOtherProcesses, analytics.origins),
    // A page's address holds its room's code, which other sites must not learn.
    'Referrer-Policy': 'no-referrer',
  };
  const timeouts = { keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_MS };
  const server = createServer(timeouts, requestListener(app, headers));
  limitConnections(server, options);

  async function close(deadline: AbortSignal): Promise<void> {
    isClosing = true;
    await rooms.close(deadline);
    await records.close();
    server.close().closeAllConnections();
  }

  if (database.isUp) await hostKey.read().catch(() => {});
  const port = await bind(server, options).catch(async (error) => {
    await close(AbortSignal.abort());
    throw error;
  });
  await rooms.attach(server);
  return {
    port,
    countRaces: rooms.countRaces,
    onHostKey: (listener) => hostKey.whenKnown(listener),
    close,
  };
}
