import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { content, openRoom, track } from '../../../test/support/lobby.ts';
import { COUNTDOWN_TICKS, finishSeconds, hashRace } from '../../game/race/index.ts';

const ready = (...players) => players.map(({ say }) => say('ready', { isReady: true }));
const secondsAfterFinish = ({ copy: { race }, start }) =>
  (race.tick - COUNTDOWN_TICKS) / 60 - finishSeconds(race.karts[start.kart]);

describe('starting', () => {
  test('only the host may start, change settings or kick', () => {
    const { lobby, joinAll, wait } = openRoom();
    const [host, other] = joinAll(2);
    other.say('start');
    other.say('settings', { change: { options: { laps: 9 } } });
    other.say('kick', { member: host.id });
    host.say('settings', {
      change: {
        series: 'cup',
        cup: 'no-such-cup',
        mode: 'no-such-mode',
        options: { laps: 10 },
        skill: 'hard',
      },
    });
    wait(60);
    expect(other.lobby).toMatchObject({
      phase: 'lobby',
      settings: { mode: 'race', series: 'single', cup: 'pair', skill: 'hard' },
      members: [{ id: host.id, kart: content.karts[0].id }, { id: other.id }],
    });
    host.say('start');
    wait(0.1);
    expect(lobby.isRacing).toBe(true);
  });

  test('more than half ready counts down, and all ready starts at once', () => {
    const { lobby, joinAll, wait } = openRoom();
    const players = joinAll(4);
    ready(players[1], players[2]);
    wait(1);
    expect(players[0].lobby.startsInSeconds).toBeNull();
    ready(players[3]);
    wait(1);
    expect(players[0].lobby.startsInSeconds).toBeCloseTo(15, 0);
    players[3].say('ready', { isReady: false });
    wait(20);
    expect(players[0].lobby).toMatchObject({ phase: 'lobby', startsInSeconds: null });
    ready(players[3]);
    lobby.disconnect(players[0].member);
    wait(0.1);
    expect(lobby.isRacing).toBe(true);
  });

  test.each([0, 1, 5])('a quick match races within 20 s beside %i who are idle', (idle) => {
    const { lobby, join, joinAll, wait } = openRoom({ isPublic: true });
    joinAll(idle);
    join('Quick', { isQuickMatch: true });
    wait(19);
    expect(lobby.isRacing).toBe(false);
    wait(1.1);
    expect(lobby.isRacing).toBe(true);
  });

  test('no race starts while tracks are being built', () => {
    const tracks = { isReady: false, get: () => track };
    const { lobby, join, wait } = openRoom({ tracks });
    join('Ann').say('start');
    wait(1);
    expect(lobby.isRacing).toBe(false);
    tracks.isReady = true;
    wait(0.1);
    expect(lobby.isRacing).toBe(true);
  });

  test('the track comes from the votes, and bots stand ahead of the players', () => {
    const { joinAll, start } = openRoom();
    const players = joinAll(3);
    players[1].say('vote', { track: 'two' });
    players[2].say('vote', { track: 'no-such-track' });
    start({ bots: 4 });
    expect(players.map((player) => player.start.kart)).toEqual([2, 3, 4]);
    const { track, racers } = players[0].start.plan;
    expect([track.id, ...racers.slice(2).map(({ name }) => name)]).toEqual([
      'two',
      'P0',
      'P1',
      'P2',
    ]);
  });

  test('twelve race, and the rest watch', () => {
    const { joinAll, start } = openRoom();
    const players = joinAll(14);
    start();
    expect(players.map((player) => player.start.kart)).toEqual([...Array(12).keys(), null, null]);
  });

  test('the grid waits for every racer, but for 14 s at most', () => {
    const { joinAll, wait } = openRoom();
    const [host] = joinAll(2);
    host.say('start');
    wait(0.1);
    host.say('onGrid');
    wait(13.8);
    expect([host.start.startsInSeconds, host.copy.race.tick]).toEqual([14, 0]);
    wait(0.2);
    expect(host.copy.race.tick).toBeGreaterThan(0);
  });
});

describe('a race', () => {
  test('is the same for one who stayed, one who came back and one who came late', () => {
    const { lobby, join, joinAll, connect, wait, start, finish } = openRoom();
    const [stayer, returner] = joinAll(2);
    start({ items: true });
    wait(4);
    lobby.disconnect(returner.member);
    wait(2 + 1 / 60);
    returner.notices = [];
    connect(returner);
    expect(returner.notices).toEqual(['lobby', 'race', 'snapshot']);
    const late = join('Late');
    finish();

    const { race } = stayer.copy;
    for (const { copy } of [stayer, returner, late])
      expect([hashRace(copy.race), copy.desyncs, copy.latest.isLast]).toEqual([
        hashRace(race),
        0,
        true,
      ]);
    const byPlace = race.karts.toSorted((a, b) => a.progress.place - b.progress.place);
    expect(late.lobby.results).toEqual(
      byPlace.map((kart) => ({
        name: kart.name,
        member: [null, stayer.id, returner.id][kart.index],
        seconds: finishSeconds(kart),
        score: null,
        points: null,
      })),
    );

    const raced = stayer.start.plan.track.id;
    expect(late.start.kart).toBeNull();
    expect(late.lobby.members.some(({ isReady }) => isReady)).toBe(false);
    for (const { say } of [stayer, returner, late]) say('rematch');
    wait(0.1);
    expect(late.start).toMatchObject({ number: 2, kart: 2, plan: { track: { id: raced } } });
  });

  test('ends 30 s after the first player finishes', () => {
    const { joinAll, start, finish } = openRoom();
    const [winner, idle] = joinAll(2);
    start();
    idle.parked = true;
    finish();
    expect(secondsAfterFinish(winner)).toBeCloseTo(30, 1);
    expect(winner.lobby.results.at(-1)).toMatchObject({ member: idle.id, seconds: null });
  });

  test('ends 8 s after all who are present have finished', () => {
    const { lobby, joinAll, wait, start, finish } = openRoom();
    const [winner, idle] = joinAll(2);
    start();
    idle.parked = true;
    while (!winner.copy.race.karts[winner.start.kart].progress.finished) wait(1 / 60);
    lobby.disconnect(idle.member);
    finish();
    expect(secondsAfterFinish(winner)).toBeCloseTo(8, 0);
  });

  test('ends at a cap if no player ever finishes', () => {
    const { join, start, finish } = openRoom();
    const idle = join('Idle');
    start();
    idle.parked = true;
    finish();
    expect(idle.copy.race.tick / 60).toBeGreaterThan(90);
  });

  test('answers a burst of resyncs twice, a second apart', () => {
    const { join, wait, start } = openRoom();
    const player = join('Ann');
    start();
    for (let asked = 0; asked < 30; asked++) {
      player.say('resync');
      wait(1 / 60);
    }
    wait(3);
    expect(player.notices.filter((type) => type === 'snapshot')).toHaveLength(2);
  });
});

describe('seats', () => {
  test('the host role outlasts a reload, and passes on after an absence or at leaving', () => {
    const { lobby, joinAll, wait } = openRoom();
    const [first, second, third] = joinAll(3);
    lobby.disconnect(first.member);
    wait(5);
    expect(third.lobby.host).toBe(first.id);
    wait(7);
    expect(third.lobby.host).toBe(second.id);
    lobby.leave(second.member);
    wait(0.1);
    expect(third.lobby.host).toBe(third.id);
  });

  test('a seat is kept for five minutes, and the room ends with the last', () => {
    const { lobby, join, wait } = openRoom();
    const { member } = join('Ann');
    lobby.disconnect(member);
    wait(299);
    expect([lobby.readmit(member.token), lobby.isOver]).toEqual([member, false]);
    wait(3);
    expect([lobby.readmit(member.token), lobby.isOver]).toEqual(['seatGone', true]);
  });

  test('a full room gives away the seat of one who has long been absent', () => {
    const { lobby, admit, joinAll, wait } = openRoom();
    lobby.disconnect(joinAll(24)[5].member);
    expect(admit('Late')).toBe('full');
    wait(21);
    expect(admit('Late').profile.name).toBe('Late');
  });
});

test('a closing room finishes its race, shows the results and starts no other', () => {
  const { lobby, admit, join, wait, start, finish } = openRoom();
  const host = join('Host');
  start();
  lobby.close();
  expect([host.lobby.isClosing, admit('Late')]).toEqual([true, 'busy']);
  finish();
  host.say('start');
  wait(1);
  expect([host.lobby.results.length, lobby.isRacing, lobby.isOver]).toEqual([3, false, false]);
  wait(5);
  expect(lobby.isOver).toBe(true);
});

test('whatever members do, there is a host, and no two share a kart', () => {
  const moves = {
    join: (room, _, players) =>
      players.length < 16 && players.push(room.join(`New ${players.length}`)),
    leave: ({ lobby }, { member }) => lobby.leave(member),
    drop: ({ lobby }, { member }) => lobby.disconnect(member),
    return: ({ connect }, player) => connect(player),
    ready: (_, player) => ready(player),
    start: (_, { say }) => say('start'),
    cup: (_, { say }) => say('settings', { change: { series: 'cup', bots: 1 } }),
    noCup: (_, { say }) => say('settings', { change: { series: 'single', bots: 0 } }),
    wait: ({ wait }) => wait(20),
  };
  const script = fc.array(fc.tuple(fc.constantFrom(...Object.keys(moves)), fc.nat()), {
    minLength: 30,
    maxLength: 40,
  });
  const property = fc.property(script, (steps) => {
    const room = openRoom();
    const players = room.joinAll(2);
    players[0].say('settings', { change: { bots: 0 } });
    for (const [move, who] of steps) {
      if (room.lobby.isOver) break;
      moves[move](room, players[who % players.length], players);
      room.wait(0.1);
      const present = players.filter(({ member }) => member.connection);
      for (const { lobby } of present)
        expect(lobby.members.map(({ id }) => id)).toContain(lobby.host);
      const karts = room.lobby.isRacing ? present.flatMap(({ start }) => start.kart ?? []) : [];
      expect(new Set(karts).size).toBe(karts.length);
    }
  });
  fc.assert(property, { seed: 6, numRuns: 12 });
});
