import { describe, expect, test } from 'vitest';
import { floor, GAS, meshTrack, oval, profile, scene } from '../../../../test/support/scenes.ts';
import { speedMph } from '../../race/index.ts';

const boostsOf = ({ eventsOf }) => eventsOf('boost').map(({ kart, kind }) => [kart, kind]);

describe('a trick', () => {
  const ramp = oval({
    features: [
      { kind: 'ramp', atMetres: 100, launchMph: 60 },
      { kind: 'gap', fromMetres: 100, toMetres: 114 },
    ],
  });
  const crest = meshTrack(
    profile([
      [-20, 0],
      [80, 0],
      [90, 2.5],
      [100, 0],
      [400, 0],
    ]),
  );

  /** Presses drift this many ticks after the kart would have left the ground. */
  function jump(track, lateTicks, options) {
    const rehearsal = scene(track, options);
    let takeOffTick = 0;
    rehearsal.run(600, GAS, (tick) => {
      takeOffTick = tick;
      return rehearsal.kart.mode === 'air' ? 'stop' : undefined;
    });
    const world = scene(track, options);
    let boostTicks = 0;
    const input = (tick) => ({ throttle: 1, drift: tick === takeOffTick + lateTicks });
    world.run(takeOffTick + 110, input, () => {
      boostTicks = Math.max(boostTicks, world.kart.boostTicks.trick);
    });
    return [world.eventsOf('trick').length, boostTicks];
  }

  test.each([-10, 0, 12, 24])(
    'is landed off a ramp or a crest with a press at %i ticks',
    (late) => {
      expect(jump(ramp, late)).toEqual([1, 48]);
      expect(jump(crest, late)).toEqual([1, 48]);
    },
  );

  test.each([-60, 34])('is not done with a press at %i ticks', (late) => {
    expect(jump(ramp, late)).toEqual([0, 0]);
  });

  test('works where drifting is off, and boosts a truck for longer', () => {
    expect(jump(ramp, 5, { drift: false })).toEqual([1, 48]);
    expect(jump(ramp, 5, { entrants: [{ spec: { body: 'truck' } }] })).toEqual([1, 168]);
  });

  test.each(['slow', 'normal', 'fast'])('never comes of hopping on the level: %s', (speedClass) => {
    const world = scene(meshTrack(floor()), { speedClass });
    for (const period of [2, 7, 20])
      world.run(300, (tick) => ({ ...GAS, drift: tick % period === 0 }));
    expect(world.eventsOf('hop').length).toBeGreaterThan(30);
    expect(boostsOf(world)).toEqual([]);
  });
});

describe('a slipstream', () => {
  function follow(gapMetres, asideMetres, input = GAS) {
    const world = scene(oval(), { entrants: [{}, {}] });
    const [follower, leader] = world.race.karts;
    world.place(10, asideMetres, follower);
    world.place(10 + gapMetres, 0, leader);
    for (const kart of world.race.karts) world.launch(input.throttle ? 26.8 : 0, kart);
    world.run(40, input);
    const { share } = follower.slipstream;
    world.run(70, input);
    return { share, mph: speedMph(follower), boosts: boostsOf(world) };
  }

  test('builds behind a kart, and then tows the follower alone', () => {
    expect(follow(14, 0)).toEqual({
      share: expect.closeTo(0.5, 1),
      mph: expect.closeTo(70, 1),
      boosts: [[0, 'slipstream']],
    });
  });

  test.each([
    ['far behind', 25, 0, GAS],
    ['in another lane', 14, 4, GAS],
    ['behind a parked kart', 8, 0, {}],
  ])('does not build %s', (_, ...situation) => {
    expect(follow(...situation)).toMatchObject({ share: 0, boosts: [] });
  });
});

test.each([
  ['buggy', 'dirt', 69],
  ['buggy', 'grass', 45],
  ['buggy', 'ice', 60],
  ['tub', 'ice', 84],
  ['tub', 'dirt', 55.2],
  [undefined, 'dirt', 55.2],
])('a %s on %s does %f MPH', (body, surface, mph) => {
  const track = oval({ features: [{ kind: 'surface', fromMetres: 0, toMetres: 200, surface }] });
  const { kart, run, place } = scene(track, { entrants: [{ spec: { body } }] });
  place(5);
  run(300, GAS);
  expect(speedMph(kart)).toBeCloseTo(mph, 1);
});
