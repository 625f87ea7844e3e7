import fc from 'fast-check';
import { expect, test } from 'vitest';
import { builtInTrack, content } from '../../../test/support/scenes.ts';
import { cloneRace, copyRace, createRace, hashRace, stepRace } from './index.ts';

const track = builtInTrack('clover-hills');
const newRace = (seed = 1) =>
  createRace(track, {
    entrants: Array.from({ length: 6 }, () => ({})),
    seed,
    items: content.items,
  });

const input = fc.record({
  throttle: fc.constantFrom(1, 1, 1, 0, -1),
  steer: fc.double({ min: -1, max: 1, noNaN: true }),
  drift: fc.boolean(),
  item: fc.boolean(),
  rescue: fc.integer({ min: 0, max: 15 }).map((roll) => roll === 7),
});

function play(race, inputs, ticks) {
  const ids = [];
  for (let count = 0; count < ticks; count++) {
    const held = inputs[Math.floor(race.tick / 40) % inputs.length];
    ids.push(...stepRace(race, [held], track).map(({ id }) => id));
  }
  return ids;
}

test('restoring and replaying equals an unbroken run, by copy and through JSON', () => {
  const cases = fc.record({
    seed: fc.nat(),
    inputs: fc.array(input, { minLength: 5 }),
    ticks: fc.integer({ min: 0, max: 2000 }),
  });
  const property = fc.property(cases, ({ seed, inputs, ticks }) => {
    const unbroken = newRace(seed);
    play(unbroken, inputs, ticks);
    const saved = JSON.stringify(unbroken);
    const ids = play(unbroken, inputs, 400);

    const rolledBack = JSON.parse(saved);
    play(rolledBack, [{ throttle: 1, steer: -1 }], 200);
    copyRace(rolledBack, JSON.parse(saved));
    for (const race of [rolledBack, JSON.parse(saved)]) {
      expect(play(race, inputs, 400)).toEqual(ids);
      expect(hashRace(race)).toBe(hashRace(unbroken));
    }
    expect(new Set(ids).size).toBe(ids.length);
  });
  fc.assert(property, { seed: 7, numRuns: 12 });
});

test('a copy takes every value in a race', () => {
  let count = 0;
  const changed = (key, value) => {
    if (typeof value === 'object' || (key === 'mode' && value === 'race')) return value;
    return typeof value === 'boolean' ? !value : value + ++count;
  };
  const source = JSON.parse(JSON.stringify(newRace()), changed);
  expect(copyRace(newRace(), source)).toEqual(source);
});

test('a copy shares nothing that a step changes', () => {
  const [source, target] = [newRace(1), newRace(2)];
  play(source, [undefined], 300);
  const hash = hashRace(copyRace(target, source));
  play(source, [undefined], 300);
  expect(hashRace(target)).toBe(hash);
  expect(hashRace(source)).not.toBe(hash);
});

test('the hash sees the last bit of a position', () => {
  const race = newRace();
  const nudged = cloneRace(race);
  nudged.karts[5].position.z *= 1 + Number.EPSILON;
  expect(hashRace(nudged)).not.toBe(hashRace(race));
});

test('an event keeps its id when a rollback moves it to another tick', () => {
  const hopAt = (hopTick) => {
    const race = newRace();
    const events = Array.from({ length: 260 }, (_, tick) =>
      stepRace(race, [{ drift: tick === hopTick }], track),
    );
    return events.flat().find(({ type, kart }) => type === 'hop' && kart === 0);
  };
  expect(hopAt(200)).toMatchObject({ tick: 200, id: hopAt(203).id });
});
