import { describe, expect, test } from 'vitest';
import {
  builtInTrack,
  content,
  GAS,
  oval,
  scene,
  sectionMetres,
} from '../../../../test/support/scenes.ts';
import { clone, distance } from '../../../base/math/index.ts';
import {
  createRace,
  isBoxThere,
  nearestSeeker,
  secondsToStrike,
  speedMph,
} from '../../race/index.ts';
import { takeOff } from '../kart/flight.ts';
import { rollItem } from './held-item.ts';

const { items } = content;
const indexOf = (id) => items.findIndex((item) => item.id === id);
const give = (kart, id) =>
  Object.assign(kart.gear, { item: indexOf(id), usesLeft: items[indexOf(id)].uses });
/** Inputs by tick in which each item button that is down comes up again at once. */
const tap =
  (...inputs) =>
  (tick) =>
    inputs.map((input) => input && { ...input, item: input.item && tick === 0 });
const USE = { item: true };

const neon = builtInTrack('neon-walls');
const frost = builtInTrack('frost-flume');
const PLACES = [
  ['the floor', oval(), 40],
  ['a wall', neon, sectionMetres(neon, 'Tower Face') + 92],
  ['the ceiling', neon, sectionMetres(neon, 'Under the Sky Deck') + 185],
  [
    'a tube',
    builtInTrack('ember-loops'),
    sectionMetres(builtInTrack('ember-loops'), 'Lava Pipe') + 100,
  ],
  ['a flight', frost, sectionMetres(frost, 'Glacier Flight') + 14],
];

/** Two karts in a line, `behind` and `ahead`. */
function pair(track, metres, gapMetres, options = {}) {
  const world = scene(track, { entrants: [{}, {}], items, ...options });
  const [behind, ahead] = world.race.karts;
  world.place(metres, 0, behind);
  world.place(metres + gapMetres, 0, ahead);
  for (const kart of world.race.karts)
    if (track.course.routes[0].stations[kart.location.station].flight) takeOff(world.race, kart);
  world.run(1, {});
  return { ...world, behind, ahead };
}

describe.each(PLACES)('on %s', (_, track, metres) => {
  test.each([
    ['cork', 'spinTicks'],
    ['paper-wasp', 'spinTicks'],
    ['gong', 'spinTicks'],
    ['kite', 'spinTicks'],
    ['cold-snap', 'frozenTicks'],
  ])('%s hits the kart ahead', (id, timer) => {
    const { run, behind, ahead, eventsOf } = pair(track, metres, id === 'kite' ? 3 : 10);
    give(behind, id);
    run(120, tap(USE, {}), () => (eventsOf('hit').length > 0 ? 'stop' : undefined));
    expect(eventsOf('hit')).toMatchObject([{ kart: 1, by: 0, item: id, shielded: false }]);
    expect({ ...ahead, ...ahead.gear }[timer]).toBeGreaterThan(30);
  });

  test('jam catches the kart behind', () => {
    const { run, ahead, eventsOf } = pair(track, metres, 8);
    give(ahead, 'jam');
    run(100, tap(GAS, { ...USE, ...GAS }));
    expect(eventsOf('hit')).toMatchObject([{ kart: 0, by: 1, item: 'jam' }]);
  });

  test('a bubble takes a hit, and fizz boosts', () => {
    const { run, behind, ahead, eventsOf } = pair(track, metres, 10);
    give(behind, 'cork');
    give(ahead, 'bubble');
    run(40, tap(USE, USE));
    expect(eventsOf('hit')).toMatchObject([{ kart: 1, shielded: true }]);
    expect([ahead.gear.spinTicks, ahead.gear.shieldTicks]).toEqual([0, 0]);
    give(ahead, 'fizz');
    run(1, {});
    run(45, [{}, USE]);
    expect(speedMph(ahead)).toBeGreaterThan(80);
  });
});

describe('hits', () => {
  const track = oval();

  test('a freeze sets engine power to 0', () => {
    const { run, behind, ahead, launch, eventsOf } = pair(track, 20, 60);
    launch(26, ahead);
    give(behind, 'cold-snap');
    run(300, tap(USE, GAS), () => (eventsOf('hit').length > 0 ? 'stop' : undefined));
    run(20, GAS);
    const frozenAt = clone(ahead.position);
    run(30, GAS);
    expect(distance(ahead.position, frozenAt)).toBeLessThan(0.01);
  });

  test('a kart that was just hit is immune, and later is not', () => {
    const { run, behind, eventsOf } = pair(track, 20, 10);
    const fire = (ticks) => {
      give(behind, 'cork');
      run(ticks, (tick) => [{ item: tick === 0 }, {}]);
    };
    fire(60);
    fire(120);
    expect(eventsOf('hit')).toHaveLength(1);
    fire(60);
    expect(eventsOf('hit')).toHaveLength(2);
  });

  test('a cork goes backwards with the brake on, and comes back off a wall', () => {
    const { run, ahead, eventsOf } = pair(track, 20, 20);
    give(ahead, 'cork');
    run(40, (tick) => [{}, { item: tick === 0, throttle: tick < 2 ? -1 : 0 }]);
    expect(eventsOf('hit')).toMatchObject([{ kart: 0 }]);

    const alone = scene(track, { items });
    Object.assign(alone.kart.forward, { x: 1, z: 0 });
    give(alone.kart, 'cork');
    alone.run(120, tap(USE));
    expect(alone.eventsOf('hit')).toMatchObject([{ kart: 0, by: 0 }]);
  });

  test('a wasp follows its target round a bend and into a branch', () => {
    const clover = builtInTrack('clover-hills');
    const { run, behind, ahead, launch, eventsOf } = pair(clover, 150, 64);
    launch(26, ahead);
    ahead.bot.nextRoute = 1;
    give(behind, 'paper-wasp');
    run(400, tap(USE), () => (eventsOf('hit').length > 0 ? 'stop' : undefined));
    expect([eventsOf('hit').length, ahead.location.route]).toEqual([1, 1]);
  });

  test('a kite drives for the player, far faster than they could', () => {
    const { run, kart } = scene(builtInTrack('dune-drop'), { items });
    give(kart, 'kite');
    run(360, { item: true, throttle: -1, steer: 1 });
    expect(kart.progress.metres).toBeGreaterThan(190);
  });
});

describe('defence', () => {
  const track = oval();
  const ticksUntil = ({ run, race, eventsOf }, type, input) => {
    const { tick } = race;
    run(300, input, () => (eventsOf(type).length > 0 ? 'stop' : undefined));
    return race.tick - tick;
  };
  const firesAtGuard = (tick) => [{ item: tick === 0 }, USE];

  test.each([
    ['jam', 'cork'],
    ['cork', 'paper-wasp'],
    ['popcorn', 'cold-snap'],
  ])('%s that is held behind stops %s, and is used up', (guard, attack) => {
    const { run, behind, ahead, eventsOf } = pair(track, 20, 15);
    give(behind, attack);
    give(ahead, guard);
    run(150, firesAtGuard);
    expect(eventsOf('block')).toMatchObject([{ kart: 1, item: attack, by: 0 }]);
    expect([eventsOf('hit'), ahead.gear.item]).toEqual([[], -1]);
  });

  test('it is no guard against a shot from the front', () => {
    const { run, behind, ahead, eventsOf } = pair(track, 20, 15);
    give(behind, 'jam');
    give(ahead, 'cork');
    run(60, (tick) => [USE, { item: tick === 0, throttle: tick < 2 ? -1 : 0 }]);
    expect(eventsOf('hit')).toMatchObject([{ kart: 0, item: 'cork' }]);
  });

  test('it hits a kart that drives into it', () => {
    const { run, ahead, eventsOf } = pair(track, 20, 15);
    give(ahead, 'jam');
    run(120, [GAS, USE]);
    expect(eventsOf('hit')).toMatchObject([{ kart: 0, by: 1, item: 'jam' }]);
  });

  test('a trap that is let go with the brake on lands ahead, and catches a kart there', () => {
    const { race, run, behind, ahead, place, eventsOf } = pair(track, 20, 100);
    give(behind, 'jam');
    run(60, (tick) => [{ item: tick === 0, throttle: tick === 1 ? -1 : 0 }, {}]);
    const [jam] = race.hazards;
    expect(jam.location.metres - behind.location.metres).toBeGreaterThan(18);
    expect([jam.airTicks, jam.location.heightMetres]).toEqual([0, expect.closeTo(0.6, 1)]);
    place(jam.location.metres - 5, 0, ahead);
    run(60, [{}, GAS]);
    expect(eventsOf('hit')).toMatchObject([{ kart: 1, by: 0, item: 'jam' }]);
  });

  test.each([3, 15, 60])('a seeker from %i m gives over a second of warning', (gapMetres) => {
    const world = pair(track, 20, gapMetres);
    give(world.behind, 'cold-snap');
    ticksUntil(world, 'targeted', tap(USE, {}));
    const foretoldSeconds = secondsToStrike(nearestSeeker(world.race, world.ahead), world.ahead);
    const seconds = ticksUntil(world, 'hit', {}) / 60;
    expect(seconds).toBeGreaterThan(1.1);
    expect(Math.abs(seconds - foretoldSeconds)).toBeLessThan(0.2);
    expect(nearestSeeker(world.race, world.ahead)).toBeUndefined();
  });

  test('an expert that leads keeps its trap as a guard, where a hard bot drops it', () => {
    const usesBy = (skill) => {
      const { run, ahead, eventsOf } = pair(track, 20, 15, { entrants: [{ skill }, { skill }] });
      give(ahead, 'jam');
      run(120, [{}, undefined]);
      return [eventsOf('use').length, ahead.gear.isTrailing];
    };
    expect([usesBy('hard'), usesBy('expert')]).toEqual([
      [1, false],
      [0, true],
    ]);
  });

  test('a bot that is warned puts out its guard', () => {
    const { run, behind, ahead, eventsOf } = pair(track, 20, 30, {
      entrants: [{}, { skill: 'hard' }],
    });
    give(behind, 'paper-wasp');
    give(ahead, 'cork');
    ahead.bot.isAlert = true;
    run(300, tap(USE, undefined));
    expect([eventsOf('block').length, eventsOf('hit').length]).toEqual([1, 0]);
  });
});

describe('boxes', () => {
  const track = oval({ features: [{ kind: 'boxes', atMetres: 30, count: 1 }] });

  test('a box gives an item after a roll, and comes back', () => {
    const { race, kart, run, place, eventsOf } = scene(track, { items });
    place(20);
    run(200, GAS, () => (kart.gear.item >= 0 ? 'stop' : undefined));
    run(30, (tick) => ({ throttle: 1, item: tick % 2 === 0 }));
    expect([isBoxThere(race, 0), eventsOf('use')]).toEqual([false, []]);
    run(50, (tick) => ({ throttle: 1, item: tick === 40 }));
    expect([isBoxThere(race, 0), eventsOf('use').length]).toEqual([true, 1]);
  });

  test('a race without items has none', () => {
    const { run, place, eventsOf } = scene(track);
    place(20);
    run(200, GAS);
    expect(eventsOf('box')).toEqual([]);
  });

  test.each([
    [1, 'front'],
    [6, 'middle'],
    [11, 'back'],
  ])('rolls in place %i of 11 follow the %s odds', (place, odds) => {
    const race = createRace(track, { entrants: Array.from({ length: 11 }, () => ({})), items });
    const counts = items.map(() => 0);
    for (let roll = 0; roll < 20_000; roll++) counts[rollItem(race, place)]++;
    const total = items.reduce((sum, item) => sum + item.odds[odds], 0);
    for (const [index, item] of items.entries()) {
      expect(Math.abs(counts[index] / 20_000 - item.odds[odds] / total)).toBeLessThanOrEqual(
        item.odds[odds] && 0.012,
      );
    }
  });
});

describe('bots', () => {
  /** A bot meets jam that was dropped where it would have driven. */
  function isCaught(seed, skill) {
    const track = builtInTrack('clover-hills');
    const spotMetres = 60 + ((seed * 97) % 1000);
    const start = () =>
      scene(track, {
        entrants: [{ skill }],
        items: [{ ...items[indexOf('jam')], odds: { front: 0, middle: 0, back: 0 } }],
        seed,
      });
    const rehearsal = start();
    rehearsal.run(4000, undefined, () =>
      rehearsal.kart.progress.metres > spotMetres && rehearsal.kart.mode === 'ground'
        ? 'stop'
        : undefined,
    );
    Object.assign(rehearsal.kart.gear, { item: 0, usesLeft: 1 });
    rehearsal.run(2, tap(USE));

    const { race, kart, run, eventsOf } = start();
    const [jam] = race.hazards;
    run(4000, undefined, () => {
      if (jam.item < 0 && kart.progress.metres < spotMetres - 50)
        Object.assign(jam, structuredClone(rehearsal.race.hazards[0]), { ageTicks: 60 });
      return kart.progress.metres > spotMetres + 40 ? 'stop' : undefined;
    });
    return eventsOf('hit').length > 0;
  }

  test('hard ones dodge most traps on their line, and easy ones do not', () => {
    const caught = (skill) =>
      Array.from({ length: 30 }, (_, seed) => isCaught(seed, skill)).filter(Boolean).length;
    const [hard, easy] = [caught('hard'), caught('easy')];
    expect(hard).toBeLessThanOrEqual(6);
    expect(easy).toBeGreaterThanOrEqual(15);
  });

  test('an expert leaves its line for a box, and a hard bot does not', () => {
    const track = oval({
      road: { widthMetres: 24 },
      features: [{ kind: 'boxes', atMetres: 170, count: 1 }],
    });
    const boxesBy = (skill) => {
      const { run, eventsOf } = scene(track, { entrants: [{ skill }], items });
      run(600, undefined);
      return eventsOf('box').length;
    };
    expect([boxesBy('hard'), boxesBy('expert')]).toEqual([0, 1]);
  });

  test('they use every item', () => {
    const entrants = Array.from({ length: 12 }, () => ({}));
    const { run, eventsOf } = scene(frost, { entrants, items, laps: 5 });
    run(60 * 220, undefined);
    expect(new Set(eventsOf('use').map(({ item }) => item))).toEqual(
      new Set(items.map(({ id }) => id)),
    );
  });
});
