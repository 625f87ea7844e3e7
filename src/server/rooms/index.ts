// Online rooms. Colyseus's matchmaker is a singleton, so a process opens these once.
import type { IncomingMessage, Server } from 'node:http';
import { format } from 'node:util';
import { Server as Colyseus, LocalDriver, LocalPresence, matchMaker } from '@colyseus/core';
import type { Logger } from 'pino';
import { type Content, MeshStore } from '../../game/content/index.ts';
import { meshHashesOf } from '../../game/track/index.ts';
import { type App, type Metric, single } from '../http/index.ts';
import { Directory } from './directory.ts';
import type { Capacity } from './limits.ts';
import type { Listing } from './lobby.ts';
import { RoomMetrics } from './metrics.ts';
import { selectProcessIdToCreateRoom, takeRoomsFromOthers } from './placement.ts';
import { RaceRoom, ROOM_NAME, type ServerContext } from './race-room.ts';
import { roomRoutes } from './routes.ts';
import { Sockets } from './sockets.ts';
import { Ticker } from './ticker.ts';
import { TrackCache } from './track-cache.ts';

export type { Listing };

export interface RoomsOptions extends Capacity, Pick<ServerContext, 'moderation' | 'keepRace'> {
  readonly content: Content;
  readonly meshes?: MeshStore;
  readonly log: Logger;
  readonly redisUrl?: string | undefined;
  readonly addressOf: (request: IncomingMessage) => string;
  /** A benchmark gives its own ticker, in place of the real clock. */
  readonly ticker?: ServerContext['ticker'];
  readonly linkTo: ServerContext['linkTo'];
  readonly socketAddress: ServerContext['socketAddress'];
}

export interface Rooms {
  readonly routes: App;
  /** Starts to take sockets from this server, and rooms from other processes. */
  attach(server: Server): Promise<void>;
  /** Lists the rooms of every process, including private ones. */
  listAll(): Promise<Listing[]>;
  countRaces(): number;
  isRedisAway(): boolean;
  metrics(): Metric[];
  /** Lets the races finish, until `deadline` aborts. */
  close(deadline: AbortSignal): Promise<void>;
}

/** Colyseus's messages are logged as debug, since they are about clients' mistakes or repeat our own. */
function quietLogger(log: Logger): object {
  const write = (...parts: unknown[]): void => log.debug({ from: 'colyseus' }, format(...parts));
  return { trace: write, debug: write, info: write, warn: write, error: write };
}

export async function openRooms(options: RoomsOptions): Promise<Rooms> {
  const { content, log, redisUrl, addressOf, linkTo, socketAddress, moderation, keepRace } =
    options;
  const { meshes = new MeshStore() } = options;
  const rooms: ServerContext['rooms'] = new Map();
  const metrics = new RoomMetrics();
  const sockets = new Sockets(options);
  const countRaces = (): number => [...rooms.values()].filter(({ isRacing }) => isRacing).length;
  let isClosing = false;
  const context: ServerContext = {
    content,
    meshes,
    log,
    rooms,
    metrics,
    linkTo,
    socketAddress,
    moderation,
    keepRace,
    tracks: new TrackCache(content, meshes),
    ticker:
      options.ticker ??
      new Ticker((ticks) => {
        metrics.ticksSkipped += ticks * countRaces();
      }),
    mayOpenRoom: () => !isClosing && rooms.size < options.maxRooms,
    hasSpaceFor: (players, address) => sockets.hasSpaceFor(players, address),
  };

  const cluster = redisUrl ? await (await import('./redis.ts')).joinCluster(redisUrl, log) : null;
  // Tracks are built before anyone can connect if a later stall would matter: a level may take
  // seconds, and the other processes of a cluster would take even a short stall for a crash.
  const hasMeshes = content.tracks.some((track) => meshHashesOf(track).length > 0);
  if (cluster || hasMeshes) await context.tracks.buildAll();
  const isRedisAway = (): boolean => cluster?.isUp() === false;
  const colyseus = new Colyseus({
    presence: cluster?.presence ?? new LocalPresence(),
    driver: cluster?.driver ?? new LocalDriver(),
    transport: sockets.transport,
    logger: quietLogger(log),
    gracefullyShutdown: false,
    greet: false,
    selectProcessIdToCreateRoom,
  });
  colyseus.define(
    ROOM_NAME,
    class extends RaceRoom {
      protected readonly context = context;
    },
  );

  const directory = new Directory(rooms, () => !isRedisAway());
  return {
    routes: roomRoutes({ directory, metrics, moderation, addressOf }),
    listAll: () => directory.listings(),
    attach: async (server) => {
      sockets.attach(server, addressOf);
      await takeRoomsFromOthers();
      await colyseus.serverless();
      cluster?.startUpkeep(rooms);
    },
    countRaces,
    isRedisAway,
    metrics: () => [
      single('gauge', 'whirlkart_rooms', 'Open rooms.', rooms.size),
      single('gauge', 'whirlkart_racing_rooms', 'Rooms with a race under way.', countRaces()),
      single('gauge', 'whirlkart_players', 'Open sockets.', sockets.count),
      ...metrics.list(),
    ],
    close: async (deadline) => {
      isClosing = true;
      const endAll = (): void => {
        for (const room of rooms.values()) room.end();
      };
      const drained = matchMaker.gracefullyShutdown();
      if (deadline.aborted) endAll();
      else deadline.addEventListener('abort', endAll);
      await drained;
      await sockets.close();
      cluster?.close();
    },
  };
}
