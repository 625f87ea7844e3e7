// A player stays the same person in a room: their seat, their points, their turn, and their kick.
import { describe, expect, test } from 'vitest';
import { openRoom, track } from '../../../test/support/lobby.ts';
import { hashRace } from '../../game/race/index.ts';
import { recordAgain } from '../../game/replay/index.ts';

const POINTS = [15, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];
const pointsBy = ({ lobby }) =>
  Object.fromEntries(lobby.results.map(({ name, points }) => [name, points]));
const earnedBy = ({ copy, start }, kart = start.kart) =>
  POINTS[copy.race.karts[kart].progress.place - 1];
const namesIn = ({ lobby }) => lobby.members.map(({ name }) => name);
const gridOf = ({ start }) => start.plan.racers.map(({ name }) => name);

describe('a seat', () => {
  test('goes back to a player who closed the tab, with its kart and the host role', () => {
    const { lobby, join, joinAll, start, wait } = openRoom();
    const [first, other] = joinAll(2);
    start({ options: { laps: 9 } });
    lobby.disconnect(first.member);
    wait(12);
    expect(other.lobby.host).toBe(other.id);
    const again = join('P0');
    wait(1.2);
    expect([again.id, again.start.kart]).toEqual([first.id, first.start.kart]);
    expect([namesIn(other), other.lobby.host]).toEqual([['P0', 'P1'], first.id]);
  });

  test('is one of its own for each tab of a player, even while the other is still connecting', () => {
    const { admit, join, wait } = openRoom();
    const [one, two] = [join('Ann'), join('Ann')];
    const connecting = admit('Ann');
    expect(new Set([one.id, two.id, connecting.id, admit('Ann').id]).size).toBe(4);
    wait(0.1);
    expect(namesIn(one)).toEqual(['Ann', 'Ann (2)']);
  });

  test('keeps its name when a reopened tab brings that of another tab, and a token finds its own', () => {
    const { lobby, join, wait } = openRoom();
    const [ann, ben] = ['Ann', 'Ben'].map((name) => join(name, { player: 'family' }));
    lobby.disconnect(ann.member);
    expect(join('Ben', { player: 'family' }).id).toBe(ann.id);
    for (const { member } of [ann, ben]) lobby.disconnect(member);
    expect(join('Ben', { player: 'no storage', token: ann.member.token }).id).toBe(ann.id);
    const renamed = join('Cy', { player: 'family' });
    wait(0.1);
    expect([renamed.id, namesIn(renamed)]).toEqual([ben.id, ['Ann', 'Cy']]);
  });

  test('goes back to the right one of two people who share a browser, after one has left', () => {
    const { lobby, join } = openRoom();
    const [ann, ben] = ['Ann', 'Ben'].map((name) => join(name, { player: 'family' }));
    lobby.leave(ann.member);
    const back = join('Ben', { player: 'family' });
    expect([back.id, namesIn(back)]).toEqual([ann.id, ['Ben', 'Ann']]);
    lobby.leave(ann.member);
    lobby.disconnect(ben.member);
    expect(['Ann', 'Ben'].map((name) => join(name, { player: 'family' }).id)).toEqual([
      ann.id,
      ben.id,
    ]);
  });

  test('of the host is not given away in a full room', () => {
    const { lobby, admit, join, joinAll, wait } = openRoom();
    const [host] = joinAll(24);
    lobby.disconnect(host.member);
    wait(60);
    expect([admit('Late'), join('P0').id]).toEqual(['full', host.id]);
  });

  test('has a name of its own, even beside one that was typed with a number', () => {
    const { join } = openRoom();
    const players = ['Sam (2)', 'Sam', 'Sam', 'Sam (2)'].map((name, player) =>
      join(name, { player }),
    );
    expect(namesIn(players[3])).toEqual(['Sam (2)', 'Sam', 'Sam (3)', 'Sam (2) (2)']);
  });

  test('is not given to a namesake', () => {
    const { lobby, join } = openRoom();
    const ann = join('Ann');
    lobby.disconnect(ann.member);
    expect(namesIn(join('ann', { player: 'another' }))).toEqual(['Ann', 'ann (2)']);
  });
});

describe('the host', () => {
  test('removes all tabs of a player, who is kept out under any name until that is undone', () => {
    const { admit, join, connect, wait } = openRoom();
    const [host, pest, secondTab, other] = ['Host', 'Pest', 'Pest', 'Other'].map((name) =>
      join(name),
    );
    host.say('kick', { member: pest.id });
    other.say('undoKick', { member: pest.id });
    wait(0.1);
    expect([pest.closed, secondTab.closed, connect(pest)]).toEqual(['kicked', 'kicked', false]);
    expect(admit('Nice', { player: 'Pest' })).toBe('kicked');
    expect(host.lobby.kicked).toEqual([{ id: pest.id, name: 'Pest' }]);
    host.say('undoKick', { member: pest.id });
    expect(join('Pest').lobby.kicked).toEqual([]);
  });

  test('can remove a second tab of their own, and is not locked out by that', () => {
    const { lobby, admit, join } = openRoom();
    const [host, secondTab] = [join('Host'), join('Host'), join('Other')];
    host.say('kick', { member: secondTab.id });
    expect([host.closed, secondTab.closed, admit('Host')]).toEqual([undefined, 'kicked', 'kicked']);
    lobby.disconnect(host.member);
    expect(join('Host').id).toBe(host.id);
    lobby.leave(host.member);
    expect(join('Host').id).toBe(host.id);
  });

  test('locks out newcomers, but not those who have been in the room', () => {
    const { lobby, admit, join, joinAll } = openRoom({ isPublic: true });
    const [host, away, gone] = joinAll(3);
    host.say('settings', { change: { isLocked: true } });
    lobby.disconnect(away.member);
    lobby.leave(gone.member);
    expect(admit('New')).toBe('locked');
    expect(lobby.listing()).toMatchObject({ isListed: false, isOpenToQuickMatch: false });
    expect([join('P1').id, join('P2').id]).toEqual([away.id, gone.id]);
    expect(namesIn(join('P0'))).toHaveLength(4);
    host.say('settings', { change: { isLocked: false } });
    expect(namesIn(join('New'))).toHaveLength(5);
  });
});

describe('in a cup', () => {
  const CUP = { series: 'cup', cup: 'trio', bots: 3 };

  test('a leaver keeps their row and gets it back, and a newcomer starts from nothing', () => {
    const { lobby, join, start, finish } = openRoom();
    const [host, leaver] = [join('Host'), join('Leaver')];
    start(CUP);
    finish();
    const afterOne = pointsBy(host);
    // A slip of the host's, which the next start puts right.
    host.say('settings', { change: { cup: 'pair' } });
    lobby.leave(leaver.member);
    const late = join('Late');
    start(CUP);
    expect(gridOf(host)).not.toContain('Leaver');
    finish();
    const earned = Object.fromEntries(
      gridOf(host).map((name, kart) => [name, (afterOne[name] ?? 0) + earnedBy(host, kart)]),
    );
    expect(pointsBy(host)).toEqual({ ...earned, Late: earnedBy(late), Leaver: afterOne.Leaver });

    const afterTwo = pointsBy(host);
    const back = join('Leaver');
    start(CUP);
    finish();
    expect(pointsBy(host).Leaver).toBe(afterOne.Leaver + earnedBy(back));
    // The weaker bot has made room, and keeps its points too.
    const [resting, ...others] = Object.keys(afterTwo).filter(
      (name) => !gridOf(host).includes(name),
    );
    expect([others, pointsBy(host)[resting]]).toEqual([[], afterTwo[resting]]);
    expect(afterTwo[resting]).toBeLessThanOrEqual(afterTwo[gridOf(host)[0]]);
    start(CUP);
    expect(host.start.cup.earlierPlaces).toEqual([]);
  });

  test('a bot earns nothing for a player who has gone, but a short drop or a return costs nothing', () => {
    const { lobby, join, start, wait, finish } = openRoom();
    const players = ['Host', 'Left', 'Closed', 'Dropped', 'Back'].map((name) => join(name));
    const [host, left, closed, dropped, back] = players;
    start(CUP);
    wait(2);
    for (const { member } of [left, back]) lobby.leave(member);
    lobby.disconnect(closed.member);
    wait(1);
    expect(host.lobby.entrants.standIns).toEqual([left.start.kart, back.start.kart]);
    expect(join('Back').start.kart).toBe(back.start.kart);
    wait(6);
    expect(host.copy.race.karts[dropped.start.kart].progress.finished).toBe(false);
    lobby.disconnect(dropped.member);
    finish();
    const earned = ({ start: { kart } }) => earnedBy(host, kart);
    expect(pointsBy(host)).toEqual({
      Host: earned(host),
      Left: 0,
      Closed: 0,
      Dropped: earned(dropped),
      Back: earned(back),
    });
  });
});

test('sixteen people take turns, as the lobby says, and leaving does not jump the queue', () => {
  const { lobby, join, joinAll, start, finish } = openRoom();
  const players = joinAll(16);
  const rests = [];
  for (let race = 0; race < 4; race++) {
    lobby.leave(players[1].member);
    players[1] = join('P1');
    const announced = players[1].lobby.members.flatMap(({ name, drivesNext }) =>
      drivesNext ? name : [],
    );
    // A reload just as the race starts costs nobody their turn.
    lobby.disconnect(players[2].member);
    start();
    players[2] = join('P2');
    expect(gridOf(players[0])).toEqual(announced);
    rests.push(players.flatMap((player, index) => (player.start.kart === null ? index : [])));
    finish();
  }
  expect(rests.map(({ length }) => length)).toEqual([4, 4, 4, 4]);
  expect(new Set(rests.flat()).size).toBe(16);
});

test('a race is handed over with all that its replay needs, and the lobby says where it is kept', async () => {
  const handed = [];
  const keepRace = async (race) => (handed.push(race) === 1 ? { id: 'abc', days: 30 } : null);
  const { lobby, join, start, wait, finish } = openRoom({ keepRace });
  const ann = join('Ann');
  for (const kept of [{ id: 'abc', days: 30 }, 'failed']) {
    start({ items: true, options: { laps: 9 } });
    finish();
    const { inputs, results } = handed.at(-1);
    expect(recordAgain(inputs, track).hash).toBe(hashRace(ann.copy.race));
    expect(results.places).toMatchObject(
      ann.lobby.results.map(({ name, seconds }) => ({ name, seconds })),
    );
    await Promise.resolve();
    wait(0.1);
    expect([ann.lobby.kept, lobby.isRacing]).toEqual([kept, false]);
  }
});

describe('the server’s host', () => {
  function moderatedRoom(options) {
    const held = new Set();
    const moderation = {
      version: 0,
      isBarred: (player) => held.has(`bar ${player}`),
      isRoomClosed: (code) => held.has(`close ${code}`),
      shownName: (name) => (held.has(`hide ${name}`) ? '•••' : name),
    };
    const room = openRoom({ moderation, isPublic: true, ...options });
    const toggle = (action) => {
      if (!held.delete(action)) held.add(action);
      moderation.version++;
      room.wait(0.1);
    };
    return { ...room, toggle };
  }

  test('hides a name in the middle of a race, and bars a player out of it', () => {
    const { lobby, join, start, toggle } = moderatedRoom();
    const [rude, other] = [join('Rude'), join('Other')];
    start();
    toggle('hide Rude');
    expect(JSON.stringify([other.lobby, lobby.listing().hostName])).not.toContain('Rude');
    toggle('hide Rude');
    expect(other.lobby.entrants.names[rude.start.kart]).toBe('Rude');
    toggle('bar Rude');
    expect([rude.closed, namesIn(other)]).toEqual(['barred', ['Other']]);
  });

  test('can undo the hiding of a name in a race that was kept in the meantime', () => {
    const handed = [];
    const { join, start, finish, toggle } = moderatedRoom({
      keepRace: async (race) => void handed.push(race),
    });
    join('Rude');
    toggle('hide Rude');
    start({ bots: 0 });
    finish();
    expect([handed[0].results.places[0].name, handed[0].inputs.plan.racers[0].name]).toEqual([
      'Rude',
      'Rude',
    ]);
  });

  test('closes a room, which has its seats and points again if that is undone within the hour', () => {
    const { lobby, admit, join, joinAll, start, wait, finish, toggle } = moderatedRoom();
    const [host, guest] = joinAll(2);
    start({ series: 'cup' });
    finish();
    const points = pointsBy(host);
    start({ series: 'cup' });
    toggle('close CODE');
    wait(3500);
    expect([guest.closed, admit('P1'), lobby.readmit(guest.member.token)]).toEqual(
      Array(3).fill('roomClosed'),
    );
    expect([lobby.isOver, lobby.listing().isListed]).toEqual([false, false]);
    toggle('close CODE');
    wait(200);
    const again = join('P0');
    expect([again.lobby.host, again.lobby.cup.racesDone, pointsBy(again)]).toEqual([
      host.id,
      1,
      points,
    ]);
    toggle('close CODE');
    wait(3601);
    expect(lobby.isOver).toBe(true);
  });
});
