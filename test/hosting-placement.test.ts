// Which of two small processes gets a new room. The tests run in order, and the last stops one.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasRedis, startRedis } from '../bench/services.ts';
import { createRoom, quickMatch } from '../src/client/online/index.ts';
import { serve } from './support/processes.ts';
import {
  guest,
  host,
  metricsOf,
  profileOf,
  race,
  reasonOf,
  until,
  watch,
} from './support/rooms.ts';

describe.skipIf(!hasRedis)('a new room', () => {
  let redis;
  /** Has space for two rooms, and for a full grid of players and one more. */
  let narrow;
  /** Has space for many rooms, but for only four players. */
  let small;

  beforeAll(async () => {
    redis = await startRedis();
    const flags = ['--redis', redis.url, '--drain-seconds', '100'];
    [narrow, small] = await Promise.all([
      serve([...flags, '--max-rooms', '2', '--max-players', '13']),
      serve([...flags, '--max-players', '4']),
    ]);
  });

  afterAll(async () => {
    await Promise.all([narrow?.stop('SIGKILL'), small?.stop('SIGKILL')]);
    await redis?.stop();
  });

  const countRooms = () =>
    Promise.all([narrow, small].map(async ({ url }) => (await metricsOf(url)).whirlkart_rooms));
  const untilEmpty = () => until(async () => (await countRooms()).every((count) => count === 0));

  test('goes where a full grid fits, then where its maker does, and is refused only after', async () => {
    for (const _ of [1, 2]) await host(small.url);
    expect(await countRooms()).toEqual([2, 0]);
    for (const _ of [1, 2, 3]) await host(narrow.url);
    await watch(quickMatch(narrow.url, profileOf('Quick')));
    expect(await countRooms()).toEqual([2, 4]);
    const refused = createRoom(small.url, profileOf('Late'), { isPublic: false });
    expect(await reasonOf(refused)).toBe('busy');
  });

  test('passes over a process that has fewer rooms but no space for a player', async () => {
    await untilEmpty();
    const first = await host(narrow.url);
    await Promise.all(Array.from({ length: 12 }, () => guest(narrow.url, first)));
    for (const _ of [1, 2, 3, 4]) await host(narrow.url);
    expect(await countRooms()).toEqual([1, 4]);
  });

  test('passes over a process that is stopping, even when it is the one that is asked', async () => {
    await untilEmpty();
    const racer = await host(narrow.url);
    await race([racer], { bots: 0, options: { laps: 9 } });
    void narrow.stop();
    await until(() => racer.lobby.isClosing);
    for (const { url } of [narrow, small]) await host(url);
    await watch(quickMatch(narrow.url, profileOf('Quick')));
    expect(await countRooms()).toEqual([1, 3]);
  });
});
