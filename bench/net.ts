// Twelve people race on a real server, each through a line of their own.
import { setTimeout as sleep } from 'node:timers/promises';
import { createRoom, joinRoom } from '../src/client/online/index.ts';
import { startRace } from '../src/game/content/index.ts';
import type { RoomConnection } from '../src/game/net/index.ts';
import { MAX_KARTS, type RaceEvent } from '../src/game/race/index.ts';
import { buildTrack, type SplineTrack, withCourse } from '../src/game/track/index.ts';
import { type Sighting, WatchedPlayer } from './net/player.ts';
import { SlowLine } from './net/proxy.ts';
import { startGameServer } from './online/server.ts';

const ROUND_TRIPS_MS = [50, 150, 300];
const JUDGED_ROUND_TRIP_MS = 150;
const JITTER_SHARE = 0.2;
const RACE_SECONDS = 40;
const COUNTDOWN_MS = 3500;
const FRAME_MS = 1000 / 60;
/** Each line freezes once. Its client is taken to be recovering for half as long again. */
const FREEZE = { milliseconds: 1000, recoveryMs: 1500 };

interface Client {
  readonly proxy: SlowLine;
  readonly connection: RoomConnection;
  player?: WatchedPlayer;
  frozenAtMs?: number;
}

function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor((values.length - 1) * share)];
}

async function seatAll(port: number, roundTripMs: number): Promise<Client[]> {
  const clients: Client[] = [];
  let track: SplineTrack | undefined;
  let drivers = 0;
  const seat = async (index: number): Promise<void> => {
    const proxy = new SlowLine(port, roundTripMs, roundTripMs * JITTER_SHARE, index);
    const url = await proxy.listen();
    const profile = { name: `Player ${index + 1}`, kart: 'any', driver: 'any' };
    const connection = await (index === 0
      ? createRoom(url, profile, { isPublic: false })
      : joinRoom(url, clients[0].connection.code, profile));
    const client: Client = { proxy, connection };
    clients[index] = client;
    const ignore = (): void => undefined;
    connection.listen({
      onRace: ({ plan, kart }) => {
        track ??= withCourse(buildTrack(plan.track));
        client.player ??= new WatchedPlayer(startRace(plan, track), track, kart ?? 0, {
          sendRaceBytes: (bytes) => connection.sendRaceBytes(bytes),
          askForSnapshot: () => connection.send({ type: 'resync' }),
        });
        connection.send({ type: 'onGrid' });
      },
      onSnapshot: (snapshot) => client.player?.prediction.restore(snapshot),
      onRaceBytes: (bytes) => client.player?.prediction.receive(bytes),
      onLobby: ({ members }) => {
        drivers = members.filter(({ drivesNext }) => drivesNext).length;
      },
      onEmote: ignore,
      onReconnecting: ignore,
      onClosed: ignore,
    });
  };
  await seat(0);
  await Promise.all(Array.from({ length: MAX_KARTS - 1 }, (_, index) => seat(index + 1)));
  // A guest who is still on the way when the race starts would only watch it.
  while (drivers < MAX_KARTS) await sleep(10);
  return clients;
}

/** Gives every client a frame, 60 times a second, and returns the share that came late. */
async function play(clients: readonly Client[], milliseconds: number): Promise<number> {
  const startMs = performance.now();
  let [drawn, late] = [0, 0];
  const playOne = async (client: Client, index: number): Promise<void> => {
    // Spread out, as on machines of their own.
    const ownStartMs = startMs + (index * FRAME_MS) / clients.length;
    for (let frame = 0; frame * FRAME_MS < milliseconds; drawn++) {
      await sleep(ownStartMs + (frame + 1) * FRAME_MS - performance.now());
      const nowMs = performance.now();
      const frames = Math.max(1, Math.floor((nowMs - ownStartMs) / FRAME_MS) - frame);
      const isFrozen = nowMs - (client.frozenAtMs ?? -Infinity) < FREEZE.recoveryMs;
      client.player?.frame((frames * FRAME_MS) / 1000, isFrozen);
      frame += frames;
      if (frames > 1) late++;
    }
  };
  await Promise.all(clients.map(playOne));
  return late / drawn;
}

async function freezeInTurn(clients: readonly Client[]): Promise<void> {
  for (const client of clients) {
    await sleep((RACE_SECONDS * 1000) / (clients.length + 1));
    client.proxy.freeze(FREEZE.milliseconds);
    client.frozenAtMs = performance.now();
  }
}

async function raceAt(port: number, roundTripMs: number): Promise<Record<string, number>> {
  const clients = await seatAll(port, roundTripMs);
  clients[0].connection.send({ type: 'vote', track: 'clover-hills' });
  clients[0].connection.send({ type: 'start' });
  while (!clients.every(({ player }) => player?.prediction.confirmed.tick)) await sleep(10);
  await play(clients, COUNTDOWN_MS);
  for (const { proxy } of clients) Object.assign(proxy.bytes, { up: 0, down: 0 });
  const [lateFrameShare] = await Promise.all([
    play(clients, RACE_SECONDS * 1000),
    freezeInTurn(clients),
  ]);
  const most = (way: 'up' | 'down'): number =>
    Math.max(...clients.map(({ proxy }) => proxy.bytes[way])) / RACE_SECONDS;
  const [downBytesPerSecond, upBytesPerSecond] = [most('down'), most('up')];
  for (const { connection } of clients) connection.leave();
  await sleep(roundTripMs * 2);
  for (const { proxy } of clients) proxy.close();

  const players = clients.flatMap(({ player }) => player ?? []);
  const sum = (figure: (player: WatchedPlayer) => number): number =>
    players.reduce((total, player) => total + figure(player), 0);
  const count = (isWanted: (event: RaceEvent) => boolean): number =>
    players[0].events.filter(isWanted).length;
  const all = players.flatMap((player) => player.sightings());
  const thawed = all.filter(({ isFrozen }) => !isFrozen);
  const p99 = (sightings: Sighting[], key: 'errorMetres' | 'correctedMetres'): number =>
    quantile(
      sightings.map((sighting) => sighting[key]),
      0.99,
    );
  return {
    roundTripMs,
    downBytesPerSecond,
    upBytesPerSecond,
    desyncs: sum(({ prediction }) => prediction.figures.desyncs),
    rivalJumpP99Metres: p99(all, 'correctedMetres'),
    rivalErrorP99Metres: p99(all, 'errorMetres'),
    rivalErrorP99OutsideFreezesMetres: p99(thawed, 'errorMetres'),
    rivalErrorMedianMetres: quantile(
      all.map(({ errorMetres }) => errorMetres),
      0.5,
    ),
    medianLeadTicks: quantile(
      players.flatMap(({ leadTicks }) => leadTicks),
      0.5,
    ),
    missedInputShare: sum(({ inputs }) => inputs.missed) / sum(({ inputs }) => inputs.made),
    lateFrameShare,
    tricks: count((event) => event.type === 'trick'),
    slipstreams: count((event) => event.type === 'boost' && event.kind === 'slipstream'),
    trailedItems: count((event) => event.type === 'trail'),
    seekerWarnings: count((event) => event.type === 'targeted'),
  };
}

export async function benchNet(): Promise<object> {
  const server = await startGameServer();
  const lines: Record<string, number>[] = [];
  try {
    for (const roundTripMs of ROUND_TRIPS_MS)
      lines.push(await raceAt(Number(new URL(server.url).port), roundTripMs));
  } finally {
    await server.stop();
  }
  const worst = (key: string): number => Math.max(...lines.map((line) => line[key]));
  const judged = lines[ROUND_TRIPS_MS.indexOf(JUDGED_ROUND_TRIP_MS)];
  return {
    downBytesPerSecond: worst('downBytesPerSecond'),
    upBytesPerSecond: worst('upBytesPerSecond'),
    desyncs: lines.reduce((total, { desyncs }) => total + desyncs, 0),
    rivalJumpP99Metres: judged.rivalJumpP99Metres,
    rivalErrorP99Metres: judged.rivalErrorP99Metres,
    lines,
  };
}
