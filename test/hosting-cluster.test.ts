// Two processes over real Redis and real PostgreSQL. The tests run in order, and the last kills one.
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { hasOpenssl, hasPostgres, hasRedis, startPostgres, startRedis } from '../bench/services.ts';
import { joinRoom, listRooms, quickMatch, rejoinRoom } from '../src/client/online/index.ts';
import { makeCertificate, startGate } from './support/gate.ts';
import { scratchFolder, serve } from './support/processes.ts';
import {
  expectRacing,
  guest,
  host,
  metricsOf,
  profileOf,
  race,
  reasonOf,
  until,
  watch,
} from './support/rooms.ts';

const folder = scratchFolder();

describe.skipIf(!hasRedis || !hasPostgres || !hasOpenssl)('two processes', () => {
  let redis;
  let postgres;
  let databaseGate;
  /** One for each process. They end TLS, as a hosted service's front does. */
  let redisGates = [];
  let servers = [];

  beforeAll(async () => {
    [redis, postgres] = await Promise.all([startRedis(), startPostgres()]);
    const certificate = makeCertificate(folder);
    vi.stubEnv('NODE_EXTRA_CA_CERTS', certificate.file);
    databaseGate = await startGate(postgres.port);
    redisGates = await Promise.all([0, 1].map(() => startGate(redis.port, certificate)));
    const database = Object.assign(new URL(postgres.url), { port: databaseGate.port }).href;
    servers = await Promise.all(
      ['localhost', '127.0.0.1'].map((name, index) =>
        serve(['--redis', `rediss://${name}:${redisGates[index].port}`, '--database', database]),
      ),
    );
  }, 120_000);

  afterAll(async () => {
    await Promise.all(servers.map(({ stop }) => stop()));
    for (const gate of [databaseGate, ...redisGates]) gate?.close();
    await Promise.all([redis?.stop(), postgres?.stop()]);
  });

  const healthOf = async ({ url }) => (await fetch(`${url}healthz`)).text();
  const areAll = async (health) =>
    (await Promise.all(servers.map(healthOf))).every((each) => each === health);
  const codesAt = async ({ url }) => (await listRooms(url)).map(({ code }) => code);
  const playersAt = async ({ url }) => (await metricsOf(url)).whirlkart_players;

  /** The host of a public room in each process, all asked for at the first. */
  async function roomInEach() {
    await until(async () => (await playersAt(servers[0])) + (await playersAt(servers[1])) === 0);
    const hosts = [];
    await until(async () => {
      const before = await playersAt(servers[1]);
      const player = await host(servers[0].url, 'Host', true);
      const index = (await playersAt(servers[1])) > before ? 1 : 0;
      if (hosts[index]) {
        player.connection.leave();
        await until(async () => (await playersAt(servers[index])) === 1);
      } else hosts[index] = player;
      return hosts[0] && hosts[1];
    });
    return hosts;
  }

  function connectToRedis() {
    const client = new Redis(redis.url);
    onTestFinished(() => client.disconnect());
    return client;
  }

  /** Each process lists the other's room, and lets a guest into it. */
  async function expectToMeet(hosts) {
    for (const [index, server] of servers.entries()) {
      const { code } = hosts[1 - index].connection;
      await until(async () => (await codesAt(server)).includes(code));
      await until(async () => !(await reasonOf(joinRoom(server.url, code, profileOf('Guest')))));
    }
  }

  test("both of a process's connections to Redis name the server, unless it is an address", () => {
    const names = redisGates.map(({ links }) => links.map(({ serverName }) => serverName));
    expect(names.map((each) => new Set(each))).toEqual([new Set(['localhost']), new Set([false])]);
    expect(names[0].length).toBeGreaterThanOrEqual(2);
  });

  test("another Colyseus program's rooms and ours are kept apart", async () => {
    const client = connectToRedis();
    const room = { roomId: 'OTHER', processId: 'other', metadata: { code: 'X', isListed: true } };
    await client.hset('roomcaches', room.roomId, JSON.stringify(room));
    onTestFinished(() => client.del('roomcaches'));
    expect(await codesAt(servers[0])).toEqual([]);
    expect((await client.keys('*')).filter((key) => !key.startsWith('whirlkart:'))).toEqual([
      'roomcaches',
    ]);
  });

  test('rooms spread over both, and are found, joined and rejoined from either', async () => {
    expect(await areAll('ok\n')).toBe(true);
    const hosts = await roomInEach();
    const codes = hosts.map(({ connection }) => connection.code);
    for (const server of servers) {
      expect((await codesAt(server)).sort()).toEqual(codes.toSorted());
      expect(codes).toContain(
        (await watch(quickMatch(server.url, profileOf('Quick')))).connection.code,
      );
    }
    const visitor = await guest(servers[0].url, hosts[1]);
    await race([hosts[1], visitor]);
    await expectRacing(await watch(rejoinRoom(servers[0].url, codes[1], visitor.connection.token)));
    const policy = (await fetch(servers[0].url)).headers.get('content-security-policy');
    expect(policy).toMatch(/connect-src [^;]* wss:/);
  });

  test('while Redis is away each process carries on, and they find each other after', async () => {
    const hosts = await roomInEach();
    await Promise.all(hosts.map((player) => race([player], { bots: 0 })));
    await redis.stop();
    await until(() => areAll('degraded: no redis\n'));

    const [own, far] = hosts.map(({ connection }) => connection.code);
    expect(await codesAt(servers[0])).toEqual([own]);
    expect(await reasonOf(joinRoom(servers[0].url, far, profileOf('Far')))).toBe('busy');
    await expectRacing(await guest(servers[0].url, hosts[0]));
    const meanwhile = await host(servers[0].url, 'Meanwhile', true);
    await Promise.all(hosts.map(expectRacing));

    redis = await startRedis(redis.port);
    await until(async () => (await areAll('ok\n')) && (await codesAt(servers[1])).length === 3);
    await guest(servers[1].url, meanwhile);
    await expectRacing(await guest(servers[0].url, hosts[1]));
    expect(servers[0].output()).toMatch(/Redis is away.*\n.*Redis is back/);
  });

  test('health and metrics do not wait for a silent database, and come to report it', async () => {
    const [{ url }] = servers;
    databaseGate.isSilent = true;
    databaseGate.silenceOpenLinks();
    const answered = [];
    for (const path of ['healthz', 'metrics'])
      void fetch(url + path).then(({ status }) => answered.push(status));
    // What was asked first is not overtaken by a string of later requests.
    for (let count = 0; count < 10; count++) await (await fetch(`${url}api/analytics`)).text();
    const answeredInTurn = [...answered];
    await until(async () => (await healthOf(servers[0])) === 'degraded: no database\n');
    databaseGate.isSilent = false;
    databaseGate.cutLinks();
    await until(() => areAll('ok\n'));
    expect(answeredInTurn).toEqual([200, 200]);
  });

  test('connections to Redis that go silent are replaced, even one that only listens', async () => {
    const hosts = await roomInEach();
    const counts = redisGates.map(({ links }) => links.length);
    redisGates[0].links.findLast(({ sent }) => sent.includes('subscribe')).isSilent = true;
    redisGates[1].silenceOpenLinks();
    await until(() => redisGates.every(({ links }, index) => links.length > counts[index] + index));
    await expectToMeet(hosts);
  });

  test('when Redis becomes a replica, the processes follow its address to the new one', async () => {
    const hosts = await roomInEach();
    const [old, client] = [redis, connectToRedis()];
    redis = await startRedis();
    for (const gate of redisGates) gate.targetPort = redis.port;
    await client.replicaof('127.0.0.1', redis.port);
    const primary = connectToRedis();
    await until(async () => (await primary.hlen('whirlkart:roomcaches')) === 2).finally(() => {
      client.disconnect();
      return old.stop();
    });
    await expectToMeet(hosts);
  });

  test("when one is killed its players are told, and the other's race goes on", async () => {
    const [survivor, victim] = await roomInEach();
    await Promise.all([race([survivor]), race([victim])]);
    await servers[1].stop('SIGKILL');
    await until(() => victim.closed);
    expect(victim.reconnecting).toEqual([true]);
    expect(victim.closed).toEqual({ reason: 'lost', message: 'The room is no longer there.' });
    await expectRacing(survivor);
    expect(survivor.reconnecting).toEqual([]);
    expect(await codesAt(servers[0])).toEqual([survivor.connection.code]);
    await guest(servers[0].url, await host(servers[0].url));
  });
});
