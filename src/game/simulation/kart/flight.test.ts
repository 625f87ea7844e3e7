import { expect, test } from 'vitest';
import { builtInTrack, GAS, oval, scene } from '../../../../test/support/scenes.ts';
import { clone, distance, length } from '../../../base/math/index.ts';
import { COUNTDOWN_TICKS, createRace, speedMph, stepRace } from '../../race/index.ts';

const features = [
  { kind: 'flight', fromMetres: 100, toMetres: 400 },
  { kind: 'ring', atMetres: 170, leftMetres: 6 },
];
const track = oval({ features });

function takenOff(input = GAS) {
  const world = scene(track);
  world.run(600, input, () => (world.kart.mode === 'flight' ? 'stop' : undefined));
  return world;
}

test('the strip launches a kart, even one that hops it', () => {
  for (const input of [GAS, (tick) => ({ throttle: 1, drift: tick % 16 === 0 })]) {
    const { kart, eventsOf } = takenOff(input);
    expect(eventsOf('takeOff')).toHaveLength(1);
    expect(kart.location.metres).toBeGreaterThan(90);
  }
});

test('with no steering a flier follows the path round a hairpin, and lands', () => {
  const { kart, run, eventsOf } = takenOff();
  const { leftMetres } = kart.location;
  run(60 * 12, GAS, () => (kart.mode === 'ground' ? 'stop' : undefined));
  expect(kart.location.metres).toBeGreaterThan(400);
  expect(kart.location.leftMetres).toBeCloseTo(leftMetres, 1);
  expect(kart.forward.z).toBeCloseTo(-1, 2);
  expect(eventsOf('touchDown')).toHaveLength(1);
});

test.each([1, -1])(
  'steering %i slides it to that edge and no further, and drift does nothing',
  (steer) => {
    const { kart, run, eventsOf } = takenOff();
    run(240, { throttle: 1, steer, drift: true });
    expect(kart.location.leftMetres).toBeCloseTo(8 * steer, 1);
    expect([...eventsOf('drift'), ...eventsOf('hop')]).toEqual([]);
    expect(eventsOf('boost')).toHaveLength(steer > 0 ? 1 : 0);
  },
);

test('neither braking through a ring nor asking for a rescue ends a flight', () => {
  const { kart, run, eventsOf } = takenOff();
  run(400, () => ({ throttle: -1, steer: 6 - kart.location.leftMetres, rescue: true }));
  expect([eventsOf('boost').length, eventsOf('rescue').length]).toEqual([1, 0]);
  expect(length(kart.velocity)).toBeCloseTo(14, 1);
});

test('it keeps flying with the brake on, and hovers when frozen', () => {
  const { kart, run } = takenOff();
  run(90, { throttle: -1 });
  expect(length(kart.velocity)).toBeCloseTo(14, 1);
  kart.frozenTicks = 60;
  run(40, GAS);
  expect([kart.mode, Math.round(speedMph(kart))]).toEqual(['flight', 0]);
});

test.each(['frost-flume', 'ember-loops'])(
  'on %s there is no jolt from take-off to landing',
  (id) => {
    const built = builtInTrack(id);
    const flight = built.course.routes[0].features.find(({ kind }) => kind === 'flight');
    const { kart, run, place, launch, eventsOf } = scene(built);
    place(flight.fromMetres - 12, -1);
    launch(26.8);
    let [position, speed, stride] = [clone(kart.position), 26.8, 26.8 / 60];
    let [worstSpeedChange, worstStrideChange] = [0, 0];
    run(60 * 15, GAS, () => {
      const isBoosting = kart.boostTicks.pad > 0;
      const moved = distance(position, kart.position);
      if (!isBoosting)
        worstSpeedChange = Math.max(worstSpeedChange, Math.abs(length(kart.velocity) - speed));
      worstStrideChange = Math.max(worstStrideChange, Math.abs(moved - stride));
      [position, speed, stride] = [clone(kart.position), length(kart.velocity), moved];
      return kart.location.metres > flight.toMetres + 12 ? 'stop' : undefined;
    });
    expect(eventsOf('touchDown')).toHaveLength(1);
    expect([kart.mode, eventsOf('land')]).toEqual(['ground', []]);
    expect(worstSpeedChange).toBeLessThan(0.4);
    expect(worstStrideChange).toBeLessThan(0.03);
    expect(speedMph(kart)).toBeGreaterThan(59);
  },
);

test.each([
  [20, 1],
  [45, 1],
  [100, 0],
  [0, 0],
])('opening the throttle %i ticks before the start gives %i boosts', (early, count) => {
  const race = createRace(track, { entrants: [{}] });
  const events = Array.from({ length: 200 }, (_, tick) =>
    stepRace(race, [{ throttle: Number(tick >= COUNTDOWN_TICKS - early) }], track),
  );
  expect(events.flat().filter(({ type }) => type === 'boost')).toHaveLength(count);
});
