// A room's rules, run in virtual time, with function calls in place of sockets.
import { expect } from 'vitest';
import { createRandom, nextRandom } from '../../src/base/math/index.ts';
import { encodeUtf8 } from '../../src/base/text/index.ts';
import { readContent } from '../../src/cli/content.ts';
import { startRace } from '../../src/game/content/index.ts';
import { ConfirmedRace } from '../../src/game/net/confirmed.ts';
import { encodeInputs } from '../../src/game/net/index.ts';
import { buildTrack, parseTrack } from '../../src/game/track/index.ts';
import { Lobby } from '../../src/server/rooms/lobby.ts';
import { RING_TRACK } from './rooms.ts';

const ring = (id) => parseTrack(encodeUtf8(JSON.stringify({ ...RING_TRACK, id })));
export const content = {
  ...readContent(),
  tracks: ['one', 'two', 'three'].map(ring),
  cups: [
    { id: 'pair', name: 'Pair Cup', tracks: ['three', 'one'] },
    { id: 'trio', name: 'Trio Cup', tracks: ['one', 'two', 'three'] },
  ],
};
export const track = buildTrack(content.tracks[0]);

/** A room whose members' karts are driven by their bots, unless a member is `parked`. A name is a player. */
export function openRoom({
  isPublic = false,
  tracks = { isReady: true, get: () => track },
  ...more
} = {}) {
  const random = createRandom(1);
  const drawBelow = (limit) => Math.floor(nextRandom(random) * limit);
  const lobby = new Lobby({
    code: 'CODE',
    link: null,
    isPublic,
    content,
    tracks,
    drawBelow,
    ...more,
  });
  const players = [];

  function connect(player) {
    return lobby.connect(player.member, {
      notify: (live) => {
        const notice = JSON.parse(JSON.stringify(live));
        player.notices.push(notice.type);
        if (notice.state) player.lobby = notice.state;
        if (notice.start) {
          player.start = notice.start;
          const follower = { askForSnapshot() {}, beforeTick() {}, afterTick() {} };
          player.copy = new ConfirmedRace(startRace(notice.start.plan, track), track, follower);
        }
        if (notice.snapshot) player.copy.restore(notice.snapshot);
      },
      sendRaceBytes: (bytes) => player.copy.receive(bytes),
      holdRaceBytes() {},
      close: (reason) => Object.assign(player, { closed: reason }),
    });
  }

  const admit = (name, more) =>
    lobby.admit({
      profile: { name, kart: 'gone', driver: 'gone' },
      player: name,
      isQuickMatch: false,
      ...more,
    });

  function join(name, more) {
    const member = admit(name, more);
    const say = (type, fields) => lobby.handleCommand(member, { type, ...fields });
    const player = { member, id: member.id, notices: [], say };
    players.push(player);
    connect(player);
    return player;
  }

  function wait(seconds) {
    for (let tick = 0; tick < Math.round(seconds * 60); tick++) {
      for (const { member, copy, parked } of players)
        if (parked && member.connection)
          lobby.receiveRaceBytes(member, encodeInputs(copy.race.tick + 2, [0]));
      lobby.tick();
    }
  }

  function start(change = {}) {
    const host = players.find(({ id, lobby, member }) => id === lobby.host && member.connection);
    host.say('settings', { change: { bots: 2, items: false, ...change } });
    host.say('start');
    wait(1 / 60);
    for (const { say } of players) say('onGrid');
  }

  function finish() {
    for (let seconds = 0; lobby.isRacing && seconds < 200; seconds++) wait(1);
    expect(lobby.isRacing).toBe(false);
  }

  const joinAll = (count) => Array.from({ length: count }, (_, index) => join(`P${index}`));
  return { lobby, admit, join, joinAll, connect, wait, start, finish };
}
