import { expect, onTestFinished, vi } from 'vitest';
import { createRoom, joinRoom } from '../../src/client/online/index.ts';
import { trackFile } from './scenes.ts';

/** A lap takes a bot under ten seconds. */
export const RING_TRACK = {
  ...trackFile(
    Array.from({ length: 12 }, (_, step) => [
      35 * Math.cos((step * Math.PI) / 6),
      0,
      35 * Math.sin((step * Math.PI) / 6),
    ]),
  ),
  laps: 1,
};

export const profileOf = (name) => ({ name, kart: 'any', driver: 'any' });

export const until = (check, timeout = 30_000) => vi.waitUntil(check, { timeout, interval: 10 });

/** Notes all that a connection is told, and waits for its first lobby. It leaves as the test ends. */
export async function watch(joining) {
  const connection = await joining;
  const seen = { connection, races: [], snapshots: [], bytes: [], emotes: [], reconnecting: [] };
  connection.listen({
    onLobby: (state) => Object.assign(seen, { lobby: state }),
    onRace: (start) => seen.races.push(start),
    onSnapshot: (snapshot) => seen.snapshots.push(snapshot),
    onRaceBytes: (bytes) => seen.bytes.push(bytes),
    onEmote: (member, emote) => seen.emotes.push([member, emote]),
    onReconnecting: (isReconnecting) => seen.reconnecting.push(isReconnecting),
    onClosed: (reason, message) => Object.assign(seen, { closed: { reason, message } }),
  });
  onTestFinished(() => connection.leave());
  await until(() => seen.lobby);
  return seen;
}

export const host = (url, name = 'Host', isPublic = false) =>
  watch(createRoom(url, profileOf(name), { isPublic }));

export const guest = (url, { connection }, name = 'Guest') =>
  watch(joinRoom(url, connection.code, profileOf(name)));

/** The first is the host. Returns when the race is running. */
export async function race(players, change = {}) {
  players[0].connection.send({ type: 'settings', change });
  players[0].connection.send({ type: 'start' });
  await until(() => players.every(({ races }) => races.length > 0));
  for (const { connection } of players) connection.send({ type: 'onGrid' });
  await until(() => players.every(({ bytes }) => bytes.length > 0));
}

/** Half a second more of the race arrives, on the same socket. */
export async function expectRacing(player) {
  const [count, reconnections] = [player.bytes.length, player.reconnecting.length];
  await until(() => player.bytes.length >= count + 15 || player.closed);
  expect(player.closed).toBeUndefined();
  expect(player.reconnecting).toHaveLength(reconnections);
}

export const reasonOf = (joining) =>
  joining.then(
    (connection) => connection.leave(),
    (error) => error.reason,
  );

export { readMetrics as metricsOf } from '../../bench/online/server.ts';
