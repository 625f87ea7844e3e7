// Two processes over real Redis and real PostgreSQL. The tests run in order, and the last kills one.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { joinRoom, listRooms, quickMatch, rejoinRoom } from '../src/online/index.ts';
import { serve } from './support/processes.ts';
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
import { hasPostgres, hasRedis, startPostgres, startRedis } from './support/services.ts';

describe.skipIf(!hasRedis || !hasPostgres)('two processes', () => {
  let redis;
  let postgres;
  let servers = [];

  beforeAll(async () => {
    [redis, postgres] = await Promise.all([startRedis(), startPostgres()]);
    const flags = ['--redis', redis.url, '--database', postgres.url];
    servers = await Promise.all([serve(flags), serve(flags)]);
  }, 120_000);

  afterAll(async () => {
    await Promise.all(servers.map(({ stop }) => stop()));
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
    await Promise.all(hosts.map((player) => race([player], { gridSize: 1 })));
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
