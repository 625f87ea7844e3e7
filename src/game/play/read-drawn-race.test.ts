import { expect, test } from 'vitest';
import { content, floor, meshTrack, scene } from '../../../test/support/scenes.ts';
import { vector } from '../../base/math/index.ts';
import { readDrawnRace } from './read-drawn-race.ts';

const TRACK = meshTrack(
  floor(),
  {},
  {
    zones: [
      { kind: 'box', position: vector(0, 0, 10) },
      { kind: 'find', position: vector(0, 0, 20), name: 'Gem' },
    ],
  },
);
const itemOfKind = (kind) => content.items.findIndex(({ effect }) => effect.kind === kind);

function start(karts = 1) {
  const made = scene(TRACK, { entrants: Array(karts).fill({}), items: content.items });
  const { race } = made;
  const read = (tickShare = 1) =>
    readDrawnRace({ race, track: TRACK, poses: race.karts, tickShare });
  return { ...made, read };
}

test('a race keeps its records from frame to frame, and another race has its own', () => {
  const { run, read } = start();
  const records = (drawn) => [drawn, drawn.karts[0], drawn.hazards[0], drawn.boxes[0]];
  const before = records(read());
  run(10, { throttle: 1 });
  for (const [index, record] of records(read()).entries()) expect(record).toBe(before[index]);
  expect(start().read()).not.toBe(before[0]);
});

test('the stronger of two boosts shows, and none shows during a rescue', () => {
  const { kart, read } = start();
  Object.assign(kart.boostTicks, { nitro: 9, pad: 9 });
  expect(read().karts[0]).toMatchObject({ boost: 'pad', surface: 'road' });
  kart.mode = 'rescue';
  expect(read().karts[0]).toMatchObject({
    boost: undefined,
    surface: undefined,
    isBeingRescued: true,
  });
});

test('a wake shows as much as its keenest follower has built up, and an item only while trailed', () => {
  const { race, kart, read } = start(3);
  Object.assign(race.karts[1].slipstream, { leader: 0, share: 0.7 });
  Object.assign(race.karts[2].slipstream, { leader: 0, share: 0.2 });
  Object.assign(kart.gear, { item: itemOfKind('trap'), isTrailing: true });
  expect(read().karts).toMatchObject([
    { slipstreamShare: 0, wakeShare: 0.7, trailed: { kind: 'trap' } },
    { slipstreamShare: 0.7, wakeShare: 0, trailed: undefined },
    { slipstreamShare: 0.2, wakeShare: 0 },
  ]);
  race.karts[1].slipstream.leader = -1;
  kart.gear.isTrailing = false;
  expect(read().karts[0]).toMatchObject({ wakeShare: 0.2, trailed: undefined });
});

test('a spin-out runs from 0 to 1 between ticks, and the next one starts afresh', () => {
  const { kart, read } = start();
  const spin = (ticksLeft, tickShare) => {
    kart.gear.spinTicks = ticksLeft;
    const { spinSeconds, spinShare } = read(tickShare).karts[0];
    return [spinSeconds, spinShare].map((value) => Number(value.toFixed(6)));
  };
  expect([spin(60, 0), spin(31, 1), spin(1, 1), spin(0, 0), spin(30, 0)]).toEqual([
    [1, 0],
    [1, 0.5],
    [1, 1],
    [0, 0],
    [0.5, 0],
  ]);
});

test('the first three cheer and the back half sulks, but nobody cheers for last place', () => {
  const reactions = (karts) => {
    const { race, read } = start(karts);
    for (const { progress, index } of race.karts)
      Object.assign(progress, { finished: true, place: index + 1 });
    return read().karts.map(({ isCheering, isSulking }) => isCheering - isSulking);
  };
  expect([1, 3, 8].map(reactions)).toEqual([[1], [1, 1, -1], [1, 1, 1, 0, -1, -1, -1, -1]]);
});

test('a shot is placed between its ticks, and its record is empty once it has gone', () => {
  const { race, read } = start();
  const item = itemOfKind('shot');
  Object.assign(race.hazards[0], {
    item,
    ageTicks: 7,
    position: vector(0, 1, 10),
    velocity: vector(0, 0, 60),
  });
  expect(read(0.5).hazards[0]).toMatchObject({
    item: { id: content.items[item].id, kind: 'shot' },
    position: { z: expect.closeTo(9.5) },
    ageSeconds: expect.closeTo(6.5 / 60),
    isFloating: false,
  });
  race.hazards[0].item = -1;
  expect(read().hazards[0].item).toBeUndefined();
});

test('a box and a find vanish when a kart drives through them', () => {
  const { run, read, eventsOf } = start();
  const pickups = () => [read().boxes[0].isThere, read().karts[0].hasFound[0]];
  expect(pickups()).toEqual([true, false]);
  const driveTo = (type) => run(600, { throttle: 1 }, () => eventsOf(type).length > 0 && 'stop');
  driveTo('box');
  expect(pickups()).toEqual([false, false]);
  driveTo('find');
  expect(pickups()[1]).toBe(true);
});
