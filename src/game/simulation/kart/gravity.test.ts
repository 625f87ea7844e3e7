import { describe, expect, test } from 'vitest';
import {
  builtInTrack,
  content,
  GAS,
  meshTrack,
  quad,
  scene,
  sectionMetres,
} from '../../../../test/support/scenes.ts';
import { addScaled, clone, distance, dot, scale, vector } from '../../../base/math/index.ts';
import { speedMph } from '../../race/index.ts';

const degreesBetween = (a, b) => (Math.acos(Math.min(1, dot(a, b))) * 180) / Math.PI;
const WORLD = vector(0, -1, 0);

describe('gravity triggers', () => {
  const track = builtInTrack('neon-walls');
  const [toWall, toCeiling] = track.course.routes[0].features.filter(
    ({ kind }) => kind === 'gravity',
  );
  const wall = vector(...toWall.down);

  test('a lap turns gravity smoothly to a wall, a ceiling, the other wall and back', () => {
    const { kart, run, eventsOf } = scene(track, { laps: 1 });
    const settled = [];
    let [last, sharpestDegrees] = [clone(kart.gravity), 0];
    run(60 * 55, undefined, () => {
      const degrees = degreesBetween(last, kart.gravity);
      const key = Object.values(kart.gravity)
        .map((part) => Math.round(part) + 0)
        .join();
      if (degrees === 0 && key !== settled.at(-1)) settled.push(key);
      sharpestDegrees = Math.max(sharpestDegrees, degrees);
      last = clone(kart.gravity);
    });
    expect(settled).toEqual(['0,-1,0', '0,0,-1', '0,1,0', '0,0,-1', '0,-1,0']);
    expect(sharpestDegrees).toBeLessThan(3.01);
    expect(eventsOf('rescue')).toEqual([]);
  });

  test('reversing through one undoes it', () => {
    const { kart, run, place } = scene(track);
    place(toWall.atMetres + 12);
    expect(kart.gravity).toEqual(wall);
    run(260, { throttle: -1 });
    expect(kart.location.metres).toBeLessThan(toWall.atMetres);
    expect([kart.mode, kart.gravity]).toEqual(['ground', WORLD]);
  });

  test('passing high over one still counts', () => {
    const { kart, run, place, launch } = scene(track);
    place(toWall.atMetres - 4, 0, kart, 12);
    kart.mode = 'air';
    launch(27);
    run(45, GAS);
    expect([kart.mode, kart.gravity]).toEqual(['air', wall]);
  });

  test('a rescue gives the gravity of the place where the kart is put down', () => {
    const { kart, run, place } = scene(track);
    place(toCeiling.atMetres + 3);
    run(1, { rescue: true });
    run(100, {});
    expect([kart.mode, kart.gravity, kart.rescue.count]).toEqual(['ground', wall, 1]);
  });

  test('a kart parked on the ceiling stays there', () => {
    const { kart, run, place } = scene(track);
    place(toCeiling.atMetres + 100);
    const start = clone(kart.position);
    run(300, {});
    expect(kart.up.y).toBeLessThan(-0.99);
    expect(distance(kart.position, start)).toBeLessThan(0.05);
  });
});

describe('all-terrain', () => {
  const ember = builtInTrack('ember-loops');

  test.each([
    ['Ring of Fire', 'Cinder Esses'],
    ['The Auger', 'Lava Pipe'],
  ])('%s is driven upside down without leaving the road', (from, to) => {
    const { kart, run, place } = scene(ember, { drift: false });
    place(sectionMetres(ember, from));
    let [lowestUp, airTicks, worstDegrees] = [1, 0, 0];
    run(1500, undefined, () => {
      lowestUp = Math.min(lowestUp, kart.up.y);
      airTicks += Number(kart.mode !== 'ground');
      worstDegrees = Math.max(worstDegrees, 180 - degreesBetween(kart.up, kart.gravity));
      return kart.location.metres > sectionMetres(ember, to) ? 'stop' : undefined;
    });
    expect(kart.location.metres).toBeGreaterThan(sectionMetres(ember, to));
    expect(lowestUp).toBeLessThan(-0.95);
    expect(airTicks).toBe(0);
    expect(worstDegrees).toBeLessThan(20);
  });

  test('a kart drives right round the outside of a tube at full speed', () => {
    const { kart, run, place, launch } = scene(ember);
    place(sectionMetres(ember, 'Lava Pipe') + 62);
    addScaled(
      kart.forward,
      vector(),
      ember.course.routes[0].stations[kart.location.station].left,
      1,
    );
    launch(26.8);
    const ups = [];
    run(230, GAS, () => void ups.push(kart.mode === 'ground' ? kart.up.y : NaN));
    expect([Math.min(...ups), Math.max(...ups)].map(Math.round)).toEqual([-1, 1]);
    expect(speedMph(kart)).toBeGreaterThan(59);
  });

  test('an edge does not flip gravity: the kart falls off and is rescued', () => {
    const { kart, run, eventsOf } = scene(meshTrackWithEdge());
    let leastDown = 1;
    run(300, GAS, () => {
      leastDown = Math.min(leastDown, dot(kart.gravity, WORLD));
    });
    expect(leastDown).toBeGreaterThan(0.99);
    expect(eventsOf('rescue')[0].reason).toBe('fell');
  });

  function meshTrackWithEdge() {
    const top = quad([-9, 0, -9], [-9, 0, 20], [9, 0, 20], [9, 0, -9]);
    const side = quad([-9, 0, 20], [-9, -9, 20], [9, -9, 20], [9, 0, 20]);
    return meshTrack([...top, ...side], {}, { allTerrain: true });
  }

  test('nor does the open edge of a road', () => {
    const moon = builtInTrack('ribbon-moon');
    const { kart, run, eventsOf, place } = scene(moon);
    place(moon.course.routes[1].lapFromMetres - 60);
    kart.bot.nextRoute = 1;
    run(900, undefined, () =>
      kart.location.route === 1 && kart.location.metres > 60 ? 'stop' : undefined,
    );
    const down = clone(kart.gravity);
    let worstDegrees = 0;
    run(200, { throttle: 1, steer: 1 }, () => {
      worstDegrees = Math.max(worstDegrees, degreesBetween(down, kart.gravity));
      return kart.mode === 'rescue' ? 'stop' : undefined;
    });
    expect(eventsOf('rescue')).toMatchObject([{ reason: 'fell' }]);
    expect(worstDegrees).toBeLessThan(35);
  });
});

describe('a road with two faces', () => {
  const moon = builtInTrack('ribbon-moon');
  const halfLap = moon.course.lengthMetres / 2;

  test('karts back to back neither touch, nor rank together, nor share a blast', () => {
    const { race, run, place, eventsOf } = scene(moon, {
      entrants: [{}, {}, {}],
      items: content.items,
    });
    const [top, under, between] = race.karts;
    place(30, 0, top);
    place(30 + halfLap, 0, under);
    place(300, 0, between);
    Object.assign(top.gear, {
      item: content.items.findIndex(({ id }) => id === 'gong'),
      usesLeft: 1,
    });
    run(60, { item: true });
    expect(distance(top.position, under.position)).toBeLessThan(1);
    expect(dot(top.up, scale(vector(), under.up, -1))).toBeGreaterThan(0.99);
    expect(eventsOf('use')).toHaveLength(1);
    expect([...eventsOf('bump'), ...eventsOf('hit')]).toEqual([]);
    expect(race.karts.map((kart) => kart.progress.place)).toEqual([3, 1, 2]);
  });

  test('a pad acts only on its own face', () => {
    const pad = moon.world.zones.find(
      ({ kind, onRoad }) => kind === 'pad' && onRoad.route === 0 && onRoad.metres > halfLap,
    );
    const boostsAt = (metres, leftMetres) => {
      const { run, place, eventsOf } = scene(moon);
      place(metres, leftMetres);
      run(2, {});
      return eventsOf('boost').length;
    };
    expect([
      boostsAt(pad.onRoad.metres, pad.onRoad.leftMetres),
      boostsAt(pad.onRoad.metres - halfLap, -pad.onRoad.leftMetres),
    ]).toEqual([1, 0]);
  });
});
