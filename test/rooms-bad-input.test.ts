// Clients that break the rules are dropped with a reason, and their room races on.
import { once } from 'node:events';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { createRoom, joinRoom, rejoinRoom } from '../src/client/online/index.ts';
import { CHANNELS, CLOSE_CODES, EMOTES, encodeInputs, protocolId } from '../src/game/net/index.ts';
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

/** The first bytes of Colyseus's frames. */
const [JOIN, LEAVE, BYTES] = [10, 12, 17];

let server;
let url;
beforeAll(async () => {
  server = await serve();
  url = server.url;
}, 60_000);
afterAll(async () => {
  await server.stop();
  expect(server.output()).not.toMatch(/error|fail/i);
});

const post = (body, headers = {}, to = url) =>
  fetch(`${to}api/rooms`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify({ protocol: protocolId(), ...body }),
  });

function openSocket({ processId, roomId, sessionId }) {
  return new WebSocket(`${url.replace('http', 'ws')}${processId}/${roomId}?sessionId=${sessionId}`);
}

const seatIn = async ({ connection: { code } }) =>
  (await post({ type: 'join', code, profile: profileOf('Raw') })).json();

/** Joins the room, sends the frames, leaves, and gives how the socket closed. */
async function sendFrames(room, frames, { reservation } = {}) {
  const socket = openSocket(reservation ?? (await seatIn(room)).reservation);
  await once(socket, 'message');
  for (const frame of [[JOIN], ...frames, [LEAVE]]) socket.send(Uint8Array.from(frame));
  const [code, reason] = await once(socket, 'close');
  return { code, reason: String(reason) };
}

const command = (value) => [BYTES, CHANNELS.lobby, ...Buffer.from(JSON.stringify(value))];

async function racingRoom() {
  const player = await host(url);
  await race([player], { bots: 1 });
  return player;
}

test('each kind of bad message has its reason', async () => {
  const player = await racingRoom();
  const cases = [
    [[[]], /no known kind/],
    [[[JOIN]], /no known kind/],
    [[[13, 0xdb, 0xff, 0xff, 0xff, 0xff]], /no known kind/],
    [[[BYTES, CHANNELS.lobby, 0xff]], /command is malformed/],
    [[command({ type: 'settings', change: { bots: 13 } })], /command is malformed/],
    [Array(400).fill(command({ type: 'resync' })), /too many commands/],
    [Array(3000).fill([BYTES, CHANNELS.race, ...encodeInputs(0, [0])]), /too many messages/],
  ];
  for (const [frames, reason] of cases) {
    expect(await sendFrames(player, frames)).toEqual({
      code: CLOSE_CODES.refused,
      reason: expect.stringMatching(reason),
    });
  }
  expect((await sendFrames(player, [Array(2049).fill(BYTES)])).code).toBe(1009);
  await expectRacing(player);
});

test('a driver who sends malformed inputs is told why, and loses the seat', async () => {
  const first = await host(url);
  const second = await guest(url, first);
  await race([first, second]);
  second.connection.sendRaceBytes(Uint8Array.of(0, 0, 0, 0, 0xff));
  await until(() => second.closed);
  expect(second.closed).toEqual({ reason: 'refused', message: expect.stringMatching(/bits/) });
  expect(await reasonOf(rejoinRoom(url, first.connection.code, second.connection.token))).toBe(
    'seatGone',
  );
  await expectRacing(first);
});

test('fuzzed frames from drivers and spectators never disturb the race', async () => {
  const player = await host(url);
  const drivers = await Promise.all(Array.from({ length: 11 }, () => guest(url, player)));
  await race([player, ...drivers]);
  const bytes = fc.array(fc.nat(255), { maxLength: 40 });
  const type = fc.constantFrom(
    'profile',
    'ready',
    'vote',
    'emote',
    'settings',
    'kick',
    'start',
    'resync',
    '__proto__',
  );
  const field = fc.constantFrom('profile', 'isReady', 'track', 'emote', 'change', 'member');
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(...EMOTES),
    fc.string({ unit: 'binary' }).map(profileOf),
  );
  const frame = fc.oneof(
    bytes,
    fc.tuple(fc.integer({ min: 9, max: 23 }), bytes).map(([kind, rest]) => [kind, ...rest]),
    fc.tuple(fc.nat(2), bytes).map(([channel, rest]) => [BYTES, channel, ...rest]),
    fc
      .tuple(fc.nat(2 ** 24), fc.array(fc.nat(0x2100), { maxLength: 70 }))
      .map(([tick, inputs]) => [BYTES, CHANNELS.race, ...encodeInputs(tick, inputs)]),
    fc
      .record({ type, fields: fc.dictionary(field, value, { maxKeys: 1 }) })
      .map(({ type, fields }) => command({ type, ...fields })),
  );
  const codes = new Set();
  for (const frames of fc.sample(fc.array(frame, { maxLength: 3 }), { seed: 6, numRuns: 200 })) {
    const { code, token } = drivers.pop()?.connection ?? {};
    const seat = token && (await (await post({ type: 'rejoin', code, token })).json());
    codes.add((await sendFrames(player, frames, seat)).code);
  }
  // 4000 is a proper leave.
  expect([...codes].sort()).toEqual([4000, CLOSE_CODES.refused]);
  await expectRacing(player);
  expect(player.lobby).toMatchObject({ phase: 'racing', members: [{ name: 'Host' }] });
});

test('a reservation opens one socket, and a made-up one opens none', async () => {
  const player = await racingRoom();
  const { reservation } = await seatIn(player);
  const first = openSocket(reservation);
  onTestFinished(() => first.close());
  await once(first, 'message');
  for (const sessionId of [
    reservation.sessionId,
    player.connection.memberId,
    'constructor',
    '__proto__',
  ])
    expect((await once(openSocket({ ...reservation, sessionId }), 'close'))[0]).toBe(4002);
  const [error] = await once(new WebSocket(url.replace('http', 'ws')), 'error');
  expect(error.message).toContain('404');
  await expectRacing(player);
});

test('a request for a seat is small JSON, and Colyseus has no routes of its own', async () => {
  const create = { type: 'create', isPublic: false, profile: profileOf('Ann') };
  const junk = fc.sample(fc.json(), { seed: 6, numRuns: 20 });
  for (const body of [
    '',
    '{',
    'null',
    { type: 'join' },
    { ...create, more: 'x'.repeat(5000) },
    ...junk,
  ])
    expect((await post(body)).status).toBe(400);
  expect((await post(create, { 'Content-Type': 'text/plain' })).status).toBe(400);
  expect((await fetch(`${url}matchmake/create/race`, { method: 'POST' })).status).toBe(405);
});

test('limits hold by process and by forwarded address, and never lock out a member', async () => {
  const small = await serve(['--max-rooms', '1', '--max-per-address', '2', '--trust-proxy']);
  onTestFinished(small.stop);
  const first = await host(small.url);
  const profile = profileOf('Ann');
  expect(await reasonOf(createRoom(small.url, profile, { isPublic: false }))).toBe('busy');
  await guest(small.url, first);
  const { code, token } = first.connection;
  expect(await reasonOf(joinRoom(small.url, code, profile))).toBe('busy');
  const from = (address, body) => post(body, { 'X-Forwarded-For': address }, small.url);
  expect((await from('203.0.113.9', { type: 'join', code, profile })).status).toBe(200);
  await watch(rejoinRoom(small.url, code, token));

  const guess = (address) => from(address, { type: 'join', code: 'CCCCC', profile });
  const statuses = [];
  while (statuses.length < 3000 && !statuses.includes(503)) {
    const answers = await Promise.all(Array.from({ length: 50 }, () => guess('203.0.113.1')));
    statuses.push(...answers.map(({ status }) => status));
  }
  expect(statuses.indexOf(503)).toBeGreaterThanOrEqual(600);
  expect((await guess('203.0.113.2')).status).toBe(404);
});
