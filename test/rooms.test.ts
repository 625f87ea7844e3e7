import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../bench/services.ts';
import {
  createRoom,
  joinRoom,
  listRooms,
  quickMatch,
  rejoinRoom,
} from '../src/client/online/index.ts';
import { encodeInputs } from '../src/game/net/index.ts';
import { BOT_INPUT, INPUT_BITS } from '../src/game/race/index.ts';
import { keyOf } from './support/players.ts';
import { serve } from './support/processes.ts';
import {
  expectRacing,
  guest,
  host,
  profileOf,
  race,
  reasonOf,
  until,
  watch,
} from './support/rooms.ts';

let server;
let url;
beforeAll(async () => {
  server = await serve();
  url = server.url;
}, 60_000);
afterAll(() => server.stop());

/** A proxy that serves the game under a path. Its connections can go silent, or be cut. */
async function startProxy() {
  const sockets = [];
  const proxy = createServer((near) => {
    const far = connect(new URL(url).port, '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
    far.pipe(near);
    near.on('data', (chunk) => {
      const text = chunk.toString('latin1');
      if (/^(GET|POST) \/(?!karts\/)/.test(text)) near.destroy();
      else far.write(text.replace(/^(GET|POST) \/karts/, '$1 '), 'latin1');
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    proxy.close();
  });
  // Only the newest pair, which is the WebSocket's.
  const freeze = () => sockets.slice(-2).map((socket) => socket.unpipe().pause());
  return { url: `http://127.0.0.1:${proxy.address().port}/karts/`, cut, freeze };
}

describe('joining', () => {
  test('a code works however it is typed, and names stay as they are', async () => {
    const first = await host(url, '<b>Zoë</b>');
    const { code } = first.connection;
    const typed = [
      ` ${code.toLowerCase()}\n`,
      [...code].join(' - '),
      `Race me: https://example.com/karts/?quality=low&room=${code}#top`,
    ];
    const names = ['小明', 'ليلى', '👩‍👩‍👧'];
    for (const [index, text] of typed.entries())
      await watch(joinRoom(url, text, profileOf(names[index])));
    await until(() => first.lobby.members.length === 4);
    expect(first.lobby.members.map(({ name }) => name)).toEqual(['<b>Zoë</b>', ...names]);
    expect(first.lobby).toMatchObject({ code, link: null, host: first.connection.memberId });
    expect(JSON.stringify(first.lobby)).not.toContain(first.connection.token);
  });

  test('each refusal has its reason', async () => {
    const { connection } = await host(url);
    const profile = profileOf('Ann');
    expect(await reasonOf(joinRoom(url, 'CCCCC', profile))).toBe('noSuchRoom');
    expect(await reasonOf(joinRoom(url, '../..', profile))).toBe('noSuchRoom');
    expect(await reasonOf(joinRoom(url, connection.code, profileOf(' ')))).toBe('invalid');
    for (const token of ['', connection.memberId, 'é'.repeat(32), connection.token.slice(1)])
      expect(await reasonOf(rejoinRoom(url, connection.code, token))).toBe('seatGone');
    const nowhere = `http://127.0.0.1:${await freePort()}/`;
    expect(await reasonOf(createRoom(nowhere, profile, { isPublic: false }))).toBe('unreachable');
    const outdated = await fetch(`${url}api/rooms`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ protocol: '0.0', type: 'of another release' }),
    });
    expect(await outdated.json()).toEqual({ fault: 'outdated' });
  });

  test('a class of sixty behind one address is seated at once, and a room takes 24', async () => {
    const hosts = await Promise.all([host(url), host(url), host(url)]);
    const guests = Array.from(
      { length: 57 },
      (_, index) => hosts[index < 23 ? 0 : 1 + (index % 2)],
    );
    await Promise.all(guests.map((of) => guest(url, of)));
    await until(() => hosts[0].lobby.members.length === 24);
    const late = joinRoom(url, hosts[0].connection.code, profileOf('Late'));
    expect(await reasonOf(late)).toBe('full');
  });

  test('quick matches meet in one public room, and a private one is not listed', async () => {
    await host(url);
    const players = await Promise.all(
      ['A', 'B', 'C'].map((name) => watch(quickMatch(url, profileOf(name)))),
    );
    const { code } = players[0].connection;
    expect(players.map(({ connection }) => connection.code)).toEqual([code, code, code]);
    expect(await listRooms(url)).toEqual([
      {
        code,
        hostName: expect.stringMatching(/^[ABC]$/),
        members: 3,
        phase: 'lobby',
        speedClass: 'normal',
        mirror: false,
      },
    ]);
    await until(() => players[0].lobby.startsInSeconds > 0);
  });

  test('a quick match finds a room in the class that it wants, or else opens one', async () => {
    const slow = { speedClass: 'slow', mirror: false };
    const players = await Promise.all(
      [slow, { ...slow, mirror: true }, undefined, slow].map((wanted) =>
        watch(quickMatch(url, profileOf('Quick'), { wanted })),
      ),
    );
    const codes = players.map(({ connection }) => connection.code);
    expect([new Set(codes).size, codes[3]]).toEqual([3, codes[0]]);
    expect(players[1].lobby.settings).toMatchObject({ speedClass: 'slow', mirror: true });
    expect(await listRooms(url)).toContainEqual(
      expect.objectContaining({ code: codes[0], ...slow }),
    );
  });

  test('one who is kicked is told, and their token is dead', async () => {
    const first = await host(url);
    const second = await guest(url, first);
    const { code, token, memberId } = second.connection;
    first.connection.send({ type: 'kick', member: memberId });
    await until(() => second.closed);
    expect(second.closed.reason).toBe('kicked');
    expect(await reasonOf(rejoinRoom(url, code, token))).toBe('kicked');
  });
});

describe('racing', () => {
  test('inputs steer only their own kart, and a late arrival watches', async () => {
    const first = await host(url);
    const second = await guest(url, first);
    await race([first, second], { bots: 2 });
    const late = await guest(url, first);
    await until(() => late.snapshots.length > 0);
    expect([first, second, late].map(({ races }) => races[0].kart)).toEqual([1, 2, null]);

    const send = ({ connection }, input) =>
      connection.sendRaceBytes(encodeInputs(late.snapshots[0].race.tick, Array(64).fill(input)));
    send(second, INPUT_BITS.accelerate | 5);
    send(late, INPUT_BITS.brake);
    await expectRacing(first);
    first.connection.send({ type: 'resync' });
    await until(() => first.snapshots.length > 0);
    expect(first.snapshots[0].inputs).toEqual([BOT_INPUT, BOT_INPUT, INPUT_BITS.accelerate | 5]);
  });

  test('a token takes the seat from a socket that is still open', async () => {
    const first = await host(url);
    await race([first]);
    const { code, token, memberId } = first.connection;
    const again = await watch(rejoinRoom(url, code, token));
    await until(() => again.snapshots.length > 0 && first.closed);
    expect(first.closed.reason).toBe('replaced');
    expect(again.races).toEqual([{ ...first.races[0], startsInSeconds: 0 }]);
    expect(again.lobby.members).toMatchObject([{ id: memberId, isConnected: true }]);
    await expectRacing(again);
  });

  test('a player whose tab has died without a word gets its seat at once, and a live tab keeps its own', async () => {
    const proxy = await startProxy();
    const asker = { playerKey: keyOf('Ann') };
    const { connection } = await host(server.url);
    const enter = async (url) =>
      (await watch(joinRoom(url, connection.code, profileOf('Ann'), asker))).connection.memberId;
    const [dying, live] = [await enter(proxy.url), await enter(server.url)];
    expect(live).not.toBe(dying);
    proxy.freeze();
    expect(await enter(server.url)).toBe(dying);
  });

  test.each(['cut', 'freeze'])('a connection comes back by itself after a %s', async (fault) => {
    const proxy = await startProxy();
    const player = await host(proxy.url);
    await race([player]);
    proxy[fault]();
    await until(() => player.snapshots.length > 0);
    expect(player.reconnecting).toEqual([true, false]);
    expect(player.races.map(({ number }) => number)).toEqual([1, 1]);
    await expectRacing(player);
  });
});
