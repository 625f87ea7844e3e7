import { describe, expect, test } from 'vitest';
import { GAS, oval, scene, trackFile } from '../../../test/support/scenes.ts';
import { normalize, scale, set, vector } from '../../base/math/index.ts';
import { createRace, finishSeconds, lapSeconds, runBots, stepRace } from '../race/index.ts';
import { buildTrack } from '../track/index.ts';

const track = oval();

describe('laps and places', () => {
  test('the countdown says 3, 2, 1, 0, a second apart', () => {
    const race = createRace(track, { entrants: [{}] });
    const events = Array.from({ length: 200 }, () => stepRace(race, [{}], track)).flat();
    expect(events.map(({ tick, secondsLeft }) => [tick, secondsLeft])).toEqual([
      [0, 3],
      [60, 2],
      [120, 1],
      [180, 0],
    ]);
    expect(race.phase).toBe('racing');
  });

  test('a faster kart from the back of the grid takes the lead and wins', () => {
    const entrants = [{ spec: { topSpeedMph: 45 } }, { spec: { topSpeedMph: 50 } }, {}];
    const race = createRace(track, { entrants, laps: 2 });
    const leaders = new Set();
    runBots(race, track, () =>
      leaders.add(race.karts.findIndex((kart) => kart.progress.place === 1)),
    );
    expect([...leaders].at(0)).toBe(0);
    expect(race.karts.map((kart) => kart.progress.place)).toEqual([3, 2, 1]);
    const [first, second] = lapSeconds(race.karts[2]);
    expect(first + second).toBeCloseTo(finishSeconds(race.karts[2]), 9);
    expect(second).toBeGreaterThan(track.course.lengthMetres / 38);
  });

  test('rocking over the line wins nothing, and the lap after it still counts', () => {
    const world = scene(track, { laps: 1 });
    const sides = new Set();
    world.run(
      1200,
      () => ({ throttle: world.kart.progress.metres > 0 ? -1 : 1 }),
      () => void sides.add(Math.sign(world.kart.progress.metres)),
    );
    expect(sides.size).toBe(2);
    expect(world.kart.progress.lapsDone).toBe(0);
    world.run(60 * 50, undefined);
    expect(world.eventsOf('lap')).toHaveLength(1);
  });

  test('facing backwards warns, and turning round clears the warning', () => {
    const world = scene(track);
    scale(world.kart.forward, world.kart.forward, -1);
    world.run(120, GAS);
    expect(world.kart.progress.wrongWay).toBe(true);
    world.run(300, undefined);
    expect(world.kart.progress.wrongWay).toBe(false);
    expect(world.eventsOf('rescue')).toEqual([]);
  });

  test('at a level crossing progress stays with the road that the kart is on', () => {
    const points = Array.from({ length: 16 }, (_, index) => {
      const angle = ((index + 4.5) / 16) * 2 * Math.PI;
      return [160 * Math.sin(angle), 0, 80 * Math.sin(2 * angle)];
    });
    const eight = buildTrack(trackFile(points, { road: { edge: 'open' } }));
    const race = runBots(createRace(eight, { entrants: [{}, {}], laps: 2 }), eight);
    expect(race.karts.map((kart) => kart.rescue.count)).toEqual([0, 0]);
    expect(Math.min(...lapSeconds(race.karts[0]))).toBeGreaterThan(eight.course.lengthMetres / 38);
  });

  test('cutting across to a far part of the lap is undone, with a reason', () => {
    const world = scene(oval({ road: { edge: 'open', vergeMetres: 32 } }), { laps: 1 });
    world.place(20);
    set(world.kart.forward, 1, 0, 0);
    world.run(600, GAS, () => (world.eventsOf('rescue').length > 0 ? 'stop' : undefined));
    expect(world.eventsOf('rescue')).toMatchObject([{ reason: 'shortcut' }]);
    world.run(80, {});
    expect(world.kart.progress.metres).toBeLessThan(20);
    expect(Math.abs(world.kart.position.x)).toBeLessThan(4);
  });

  test('crossing an open area is fair, and the lap counts', () => {
    const areas = [
      {
        fromMetres: 100,
        toMetres: 430,
        outline: [{ fromMetres: 110, toMetres: 420, leftMetres: 10 }],
      },
    ];
    const world = scene(oval({ areas }), { laps: 1 });
    world.place(150);
    normalize(world.kart.forward, vector(1, 0, -0.1));
    world.run(400, GAS, () => (world.kart.position.x > 76 ? 'stop' : undefined));
    expect(world.kart.progress.metres).toBeGreaterThan(370);
    world.run(60 * 40, undefined);
    expect(world.kart.progress.finished).toBe(true);
    expect(world.eventsOf('rescue')).toEqual([]);
  });

  test('a branch counts as the stretch that it bypasses, without a jump', () => {
    const points = [
      [14, 0, 150],
      [40, 0, 166],
      [66, 0, 150],
    ].map((position) => ({ position }));
    const forked = oval({
      branches: [{ fromMetres: 100, toMetres: 426, road: { widthMetres: 12 }, points }],
    });
    const world = scene(forked, { laps: 1 });
    world.kart.bot.nextRoute = 1;
    const routes = new Set();
    let [last, biggestStep] = [world.kart.progress.metres, 0];
    world.run(60 * 45, undefined, () => {
      routes.add(world.kart.location.route);
      biggestStep = Math.max(biggestStep, Math.abs(world.kart.progress.metres - last));
      last = world.kart.progress.metres;
    });
    expect([...routes]).toEqual([0, 1]);
    // The middle of the branch stands for four times its length of main road.
    expect(biggestStep).toBeLessThan(3);
    expect(world.kart.progress.finished).toBe(true);
    expect(world.eventsOf('rescue')).toEqual([]);
  });
});

describe('rescue', () => {
  const leap = (metres) => [
    { kind: 'ramp', atMetres: metres },
    { kind: 'gap', fromMetres: metres, toMetres: metres + 14 },
  ];
  const jump = oval({ features: leap(120) });

  test('a kart that falls short gets a run-up, and then clears the gap', () => {
    const world = scene(jump, { entrants: [{ spec: { accelerationMetresPerSecondSquared: 6 } }] });
    world.place(108);
    world.run(600, GAS, () => (world.kart.rescue.ghostTicks > 0 ? 'stop' : undefined));
    expect(world.eventsOf('rescue')).toMatchObject([{ reason: 'fell' }]);
    expect(world.kart.progress.metres).toBeLessThan(70);
    expect(world.kart.progress.metres).toBeGreaterThan(50);
    world.run(260, GAS);
    expect(world.kart.progress.metres).toBeGreaterThan(145);
    expect(world.kart.rescue.count).toBe(1);
  });

  test.each([
    ['just after a flight', [{ kind: 'flight', fromMetres: 100, toMetres: 400 }], 420],
    ['at the end of a chain of jumps', [330, 370, 410, 450].flatMap((metres) => leap(metres)), 490],
  ])('one fall %s is made good at the next try', (_, earlier, lipMetres) => {
    const world = scene(oval({ features: [...earlier, ...leap(lipMetres)] }));
    world.place(lipMetres - 6);
    world.run(420, GAS);
    expect(world.kart.progress.metres).toBeGreaterThan(lipMetres + 20);
    expect(world.eventsOf('rescue')).toMatchObject([{ reason: 'fell' }]);
  });

  test('a set-back of over half a lap is a loss, not a gain', () => {
    const features = [
      { kind: 'flight', fromMetres: 100, toMetres: 800 },
      { kind: 'gap', fromMetres: 800, toMetres: 860 },
    ];
    const world = scene(oval({ features }));
    world.run(60 * 40, GAS, () => (world.kart.rescue.ghostTicks > 0 ? 'stop' : undefined));
    expect(world.eventsOf('rescue')).toHaveLength(1);
    expect(world.kart.progress.metres).toBeLessThan(100);
  });

  test('a long spin is not being stuck', () => {
    const world = scene(track);
    world.kart.gear.spinTicks = 480;
    world.run(540, GAS);
    expect(world.eventsOf('rescue')).toEqual([]);
  });

  test('a rescue back over the line neither repeats nor loses a lap', () => {
    const world = scene(track, { laps: 2 });
    world.run(60 * 60, undefined, () => (world.kart.progress.lapsDone === 1 ? 'stop' : undefined));
    world.run(60, { rescue: true });
    expect(world.kart.progress.metres).toBeLessThan(track.course.lengthMetres);
    world.run(60 * 50, undefined);
    expect(world.eventsOf('lap').map(({ lap }) => lap)).toEqual([1, 2]);
  });

  test('a kart that drives and gets nowhere is rescued, and a parked one is left alone', () => {
    const world = scene(track, { entrants: [{ spec: { topSpeedMph: 0.1 } }] });
    world.run(600, {});
    expect(world.eventsOf('rescue')).toEqual([]);
    world.run(260, GAS);
    expect(world.eventsOf('rescue')).toMatchObject([{ reason: 'stuck' }]);
  });
});

test.each([
  [{}, /entrants is missing/],
  [{ entrants: [{ skill: 'Hard' }] }, /skill is "Hard": use "easy"/],
  [{ entrants: [{ spec: { topSpeed: 99 } }] }, /unknown key "topSpeed"/],
  [{ entrants: [{ spec: { weightKilograms: '100' } }] }, /give a number/],
  [{ entrants: new Array(13).fill({}) }, /at most 12 entries/],
])('the options %j are refused with the cause', (options, message) => {
  expect(() => createRace(track, options)).toThrow(message);
});
