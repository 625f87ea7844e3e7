// Colyseus's presence and driver on Redis, made to survive an outage. Unchanged, they leave rejected
// promises that nothing catches, and the driver caches a failed query for good.
import { once } from 'node:events';
import { isIP } from 'node:net';
import { type IRoomCache, type MatchMakerDriver, matchMaker } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { Redis, type RedisOptions } from 'ioredis';
import type { Logger } from 'pino';
import { InputError } from '../../base/text/index.ts';
import type { ServerContext } from './race-room.ts';

const COMMAND_MS = 1000;
/** A connection that gives no answer for this long is replaced. That happens after a failover. */
const SILENCE_MS = 2000;
const CONNECT_MS = 5000;
const RETRY_MS = 500;
const UPKEEP_MS = 3000;

/** What Colyseus's matchmaker calls, and the answer that each gives while Redis is away. */
const PRESENCE_FALLBACKS = {
  subscribe: undefined,
  unsubscribe: undefined,
  publish: undefined,
  hset: false,
  hdel: false,
  hgetall: {},
  channels: [],
  exists: false,
};

const DRIVER_FALLBACKS = {
  has: false,
  query: [],
  findOne: undefined,
  findByIds: new Map(),
  cleanup: undefined,
  update: false,
  persist: false,
  remove: false,
};

type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>;

interface Health {
  isUp(): boolean;
  onFault(): void;
}

/** Methods that never reject, nor wait for a Redis that is known to be away. */
function withFallbacks(fallbacks: object, target: () => object, health: Health): Methods {
  const methods: Methods = {};
  for (const [name, fallback] of Object.entries(fallbacks)) {
    methods[name] = async (...args) => {
      const object = target();
      const own: Methods = Object.getPrototypeOf(object);
      // The method is called even while Redis is away, because a subscription is noted now and made on Redis's return.
      const answer = own[name].apply(object, args).catch(() => {
        health.onFault();
        return fallback;
      });
      return health.isUp() ? answer : fallback;
    };
  }
  return methods;
}

export interface Cluster {
  readonly presence: RedisPresence;
  readonly driver: MatchMakerDriver;
  isUp(): boolean;
  /** Keeps this process's part of the directory up to date, and removes the parts of dead processes. */
  startUpkeep(rooms: ServerContext['rooms']): void;
  close(): void;
}

/** The subscriber's connection is a copy of the first, so these options hold for both. */
function optionsFor({ protocol, hostname }: URL): RedisOptions {
  // Hosted services route by this name, and ioredis sends none. TLS forbids an IP address there.
  const servername = hostname.startsWith('[') || isIP(hostname) ? undefined : hostname;
  return {
    ...(protocol === 'rediss:' && { tls: { servername } }),
    // Colyseus's keys have the same names in every program that uses it.
    keyPrefix: 'whirlkart:',
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: COMMAND_MS,
    socketTimeout: SILENCE_MS,
    connectTimeout: CONNECT_MS,
    retryStrategy: () => RETRY_MS,
    // After a failover, the old primary may stay connected as a replica.
    reconnectOnError: ({ message }) => message.startsWith('READONLY'),
    // The presence does this itself. When ioredis's own attempt fails, nothing catches that.
    autoResubscribe: false,
    // If a proxy hangs up while ioredis sends its name, it marks the subscriber as ready for good.
    disableClientInfo: true,
  };
}

async function waitUntilReady(redis: Redis, { host }: URL): Promise<void> {
  await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_MS) }).catch((error) => {
    redis.on('error', () => {}).disconnect();
    const cause = error.name === 'AbortError' ? 'no answer' : error.message || error.code;
    throw new InputError(`cannot use Redis at ${host} (${cause}); check --redis`);
  });
}

class Presence extends RedisPresence {
  get subscriber(): Redis {
    return this.sub as Redis;
  }
}

export async function joinCluster(url: string, log: Logger): Promise<Cluster> {
  const address = new URL(url);
  const redis = new Redis(url, optionsFor(address));
  await waitUntilReady(redis, address);
  const presence = new Presence(redis);
  const { subscriber } = presence;
  await waitUntilReady(subscriber, address).catch((error) => {
    redis.disconnect();
    throw error;
  });
  let driver = new RedisDriver(redis);
  let isAnswering = true;
  let wasUp = true;
  let upkeep: NodeJS.Timeout | undefined;

  const isUp = (): boolean =>
    isAnswering && redis.status === 'ready' && subscriber.status === 'ready';
  const noteState = (): void => {
    if (wasUp !== isUp())
      log.warn(isUp() ? 'Redis is back' : 'Redis is away; this process carries on by itself');
    wasUp = isUp();
  };
  const onFault = (): void => {
    isAnswering = false;
    noteState();
    driver = new RedisDriver(redis);
  };

  const health = { isUp, onFault };

  async function keepUp(rooms: ServerContext['rooms']): Promise<void> {
    // The subscriber mostly listens, so only a ping shows that its connection has gone silent.
    isAnswering = await Promise.all([redis.ping(), subscriber.ping()]).then(Boolean, () => false);
    noteState();
    if (!isUp()) return;
    const own: IRoomCache[] = await matchMaker.query({ processId: matchMaker.processId });
    await Promise.all([
      ...own.flatMap(({ roomId }) => (rooms.has(roomId) ? [] : matchMaker.driver.remove(roomId))),
      ...[...rooms.values()].map((room) => room.republish()),
      matchMaker.stats.persist(true),
    ]);
    await matchMaker.healthCheckAllProcesses();
  }

  return {
    presence: Object.assign(
      presence,
      withFallbacks(PRESENCE_FALLBACKS, () => presence, health),
    ),
    driver: withFallbacks(DRIVER_FALLBACKS, () => driver, health) as unknown as MatchMakerDriver,
    isUp,
    startUpkeep: (rooms) => {
      upkeep = setInterval(() => {
        keepUp(rooms).catch((error) => log.error({ err: error }, 'the upkeep of Redis failed'));
      }, UPKEEP_MS);
    },
    close: () => {
      clearInterval(upkeep);
      redis.disconnect();
      subscriber.disconnect();
    },
  };
}
