// An online race in one process and in virtual time.
import { WatchedPlayer } from '../../bench/net/player.ts';
import { createRandom, nextRandom } from '../../src/base/math/index.ts';
import { Authority } from '../../src/game/net/index.ts';
import { createRace } from '../../src/game/race/index.ts';
import { builtInTrack, content } from './scenes.ts';

/** Each of `lines` has a `roundTripMs`, and may have `jitterMs` and a `frameRate`. */
export function onlineRace(lines, { bots = 0, laps = 3, trackId = 'clover-hills' } = {}) {
  const track = builtInTrack(trackId);
  const entrants = Array(lines.length + bots).fill({});
  const start = () => createRace(track, { entrants, laps, items: content.items });
  const random = createRandom(7);
  let nowMs = 0;

  /** In order, as TCP is. */
  const pipe = (line) => {
    const queue = [];
    return {
      bytes: 0,
      send(deliver, size = 0) {
        this.bytes += size;
        const dueMs =
          nowMs + line.roundTripMs / 2 + (nextRandom(random) - 0.5) * (line.jitterMs ?? 0);
        queue.push({ dueMs, deliver });
      },
      flush() {
        while (queue[0]?.dueMs <= nowMs && !line.isFrozen) queue.shift().deliver();
      },
    };
  };

  const sendTo = (client, bytes) =>
    client?.down.send(() => client.player.prediction.receive(bytes), bytes.length);
  const authority = new Authority(start(), track, {
    toAll: (bytes) => clients.map((client) => sendTo(client, bytes)),
    toDriver: (kart, bytes) => sendTo(clients[kart], bytes),
    drawEntropy: () => nextRandom(random) * 2 ** 32,
  });

  const connect = (line, kart) => {
    const client = { line, up: pipe(line), down: pipe(line), drawnMs: nowMs + kart, snapshots: 0 };
    client.sendSnapshot = () => {
      const json = JSON.stringify(authority.snapshot());
      client.snapshots++;
      client.down.send(() => client.player.prediction.restore(JSON.parse(json)));
    };
    client.player = new WatchedPlayer(start(), track, kart, {
      sendRaceBytes: (bytes) => client.up.send(() => authority.receive(kart, bytes), bytes.length),
      askForSnapshot: () => client.up.send(client.sendSnapshot),
    });
    return client;
  };
  const clients = lines.map(connect);

  let isOver = false;
  return {
    authority,
    clients,
    /** As after a reload. */
    reconnect(kart) {
      clients[kart] = connect(clients[kart].line, kart);
      clients[kart].sendSnapshot();
    },
    end() {
      authority.step(true);
      isOver = true;
    },
    run(seconds, eachMillisecond) {
      for (const untilMs = nowMs + seconds * 1000; nowMs < untilMs; nowMs++) {
        for (const { up, down } of clients) for (const each of [up, down]) each.flush();
        if (!isOver && authority.race.tick < nowMs * 0.06) authority.step();
        for (const client of clients) {
          const frameMs = 1000 / (client.line.frameRate ?? 60);
          if (client.line.isHidden || nowMs < client.drawnMs + frameMs) continue;
          const sinceMs = Math.floor((nowMs - client.drawnMs) / frameMs) * frameMs;
          client.drawnMs += sinceMs;
          client.player.frame(sinceMs / 1000);
        }
        eachMillisecond?.();
      }
    },
  };
}
