// Whether memory stays flat: the real rooms and sockets, in this process, on a clock turned by hand.
import { createServer } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { pino } from 'pino';
import { createRoom, joinRoom, rejoinRoom } from '../src/client/online/index.ts';
import type { Content } from '../src/game/content/index.ts';
import { encodeInputs, type LobbyState, type RoomConnection } from '../src/game/net/index.ts';
import { INPUT_BITS, MAX_KARTS, TICKS_PER_SECOND } from '../src/game/race/index.ts';
import { bind, requestListener, urlOf } from '../src/server/http/index.ts';
import { openRooms } from '../src/server/rooms/index.ts';
import type { Ticking } from '../src/server/rooms/ticker.ts';
import { DEAF, PROFILE } from './online/listener.ts';

const RACES = 50;
/** By then every track has been raced on, and the code is compiled. */
const WARM_RACES = 10;
const GUESTS = 3;
const TICKS_PER_TURN = TICKS_PER_SECOND / 4;

interface Player {
  readonly connection: RoomConnection;
  lobby?: LobbyState;
}

async function enter(joining: Promise<RoomConnection>): Promise<Player> {
  const player: Player = { connection: await joining };
  await new Promise<void>((resolve) =>
    player.connection.listen({
      ...DEAF,
      onLobby: (lobby) => {
        player.lobby = lobby;
        resolve();
      },
      onRace: () => player.connection.send({ type: 'onGrid' }),
    }),
  );
  return player;
}

class HandTicker extends Set<Ticking> {
  ticks = 0;

  async runUntil(isDone: () => boolean): Promise<void> {
    while (!isDone()) {
      for (let tick = 0; tick < TICKS_PER_TURN; tick++, this.ticks++)
        for (const room of this) room.tick();
      for (const room of this) room.flush(performance.now());
      await setImmediate();
    }
  }
}

/** Guests come, one reloads in mid-race, and all go. Returns how many karts finished. */
async function runRace(
  url: string,
  ticker: HandTicker,
  host: Player,
  track: string,
): Promise<number> {
  const { code } = host.connection;
  const guests = await Promise.all(
    Array.from({ length: GUESTS }, () => enter(joinRoom(url, code, PROFILE))),
  );
  host.connection.send({ type: 'settings', change: { bots: MAX_KARTS - 1 } });
  host.connection.send({ type: 'vote', track });
  host.connection.send({ type: 'start' });
  await ticker.runUntil(() => host.lobby?.phase === 'racing');
  for (const { connection } of guests)
    connection.sendRaceBytes(encodeInputs(60, Array(64).fill(INPUT_BITS.accelerate)));
  const reloadTick = ticker.ticks + 30 * TICKS_PER_SECOND;
  await ticker.runUntil(() => ticker.ticks >= reloadTick);
  guests[0] = await enter(rejoinRoom(url, code, guests[0].connection.token));
  await ticker.runUntil(() => host.lobby?.phase === 'lobby');
  for (const { connection } of guests) connection.leave();
  await ticker.runUntil(() => host.lobby?.members.length === 1);
  return host.lobby?.results.filter(({ seconds }) => seconds !== null).length ?? 0;
}

function slopeOf(values: readonly number[]): number {
  const offsets = values.map((_, index) => index - (values.length - 1) / 2);
  const dot = (others: readonly number[]): number =>
    offsets.reduce((sum, offset, index) => sum + offset * others[index], 0);
  return dot(values) / dot(offsets);
}

export async function benchSoak(content: Content): Promise<object> {
  setFlagsFromString('--expose-gc');
  const collectGarbage: () => void = runInNewContext('gc');
  const ticker = new HandTicker();
  const rooms = await openRooms({
    content,
    ticker,
    log: pino({ level: 'warn' }, process.stderr),
    maxRooms: RACES,
    maxPlayers: RACES,
    maxPerAddress: RACES,
    addressOf: () => '',
    linkTo: () => null,
    socketAddress: () => undefined,
  });
  const server = createServer(requestListener(rooms.routes));
  const address = { host: '127.0.0.1', port: 0 };
  const url = urlOf({ ...address, port: await bind(server, address) });
  await rooms.attach(server);

  const newHost = (): Promise<Player> => enter(createRoom(url, PROFILE, { isPublic: true }));
  const lasting = await newHost();
  const samples: NodeJS.MemoryUsage[] = [];
  let finishers = 0;
  // Every other race is in one room that lasts, and the rest are each in a new one.
  for (let race = 0; race < RACES; race++) {
    const host = race % 2 === 0 ? lasting : await newHost();
    finishers += await runRace(url, ticker, host, content.tracks[race % content.tracks.length].id);
    if (host !== lasting) host.connection.leave();
    await ticker.runUntil(() => ticker.size === 1);
    collectGarbage();
    samples.push(process.memoryUsage());
  }
  lasting.connection.leave();
  await rooms.close(AbortSignal.abort());
  server.close().closeAllConnections();

  const held = samples.map(({ heapUsed, external }) => (heapUsed + external) / 1e6);
  const everyTenth = (_: unknown, index: number): boolean => index % 10 === 9;
  return {
    races: RACES,
    finishers,
    hoursRaced: ticker.ticks / TICKS_PER_SECOND / 3600,
    growthKilobytesPerRace: 1000 * slopeOf(held.slice(WARM_RACES)),
    heldMegabytesEveryTenRaces: held.filter(everyTenth),
    rssMegabytesEveryTenRaces: samples.filter(everyTenth).map(({ rss }) => rss / 1e6),
  };
}
