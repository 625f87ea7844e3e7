import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../base/text/index.ts';
import { BOT_INPUT, INPUT_BITS } from '../race/index.ts';
import { EventLedger } from './event-ledger.ts';
import { InputQueue } from './input-queue.ts';
import { createSettledTick, decodeTicks, encodeInputs, TickWriter } from './wire.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const input = fc.oneof(fc.constantFrom(0, BOT_INPUT), fc.integer({ min: 0, max: BOT_INPUT }));
const settledTick = fc.record({
  inputs: fc
    .array(input, { minLength: 12, maxLength: 12 })
    .map((inputs) => Uint16Array.from(inputs)),
  entropy: fc.option(fc.integer(), { nil: undefined }),
  hash: fc.option(fc.integer({ min: 0, max: 2 ** 32 - 1 }), { nil: undefined }),
});

test('any run of ticks reads back as it was written', () => {
  const property = (ticks) => {
    const written = ticks.map((tick, at) => ({ ...tick, isLast: at === ticks.length - 1 }));
    const writer = new TickWriter();
    const messages = written.flatMap((tick, at) => writer.add(70_000 + at, tick) ?? []);
    const settled = createSettledTick(12);
    const read = [];
    for (const message of messages)
      for (const tick of decodeTicks(message, settled, 0))
        read[tick - 70_000] = structuredClone(settled);
    expect(read).toEqual(written);
  };
  fc.assert(fc.property(fc.array(settledTick, { minLength: 1 }), property), SEEDED);
});

test('bots cost no bytes', () => {
  const lengths = [1, 12].map((karts) => {
    const writer = new TickWriter();
    return [0, 1, 2].map((tick) => writer.add(tick, createSettledTick(karts)))[2].length;
  });
  expect(lengths).toEqual([10, 10]);
});

test('any bytes at all are either refused or give inputs that mean something', () => {
  const property = (messages) => {
    const seat = new InputQueue();
    for (const [tick, bytes] of messages.entries()) {
      try {
        seat.receive(bytes, tick);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
      expect(seat.inputFor(tick)).toBeLessThanOrEqual(BOT_INPUT);
    }
  };
  const valid = fc
    .tuple(fc.nat(20), fc.array(input))
    .map(([tick, inputs]) => encodeInputs(tick, inputs));
  fc.assert(fc.property(fc.array(fc.oneof(valid, fc.uint8Array())), property), SEEDED);
});

test('a late input stands in from then on, and a late press still counts, once', () => {
  const seat = new InputQueue();
  seat.receive(encodeInputs(0, [1]), 0);
  expect([0, 1, 2].map((tick) => seat.inputFor(tick))).toEqual([1, 1, 1]);
  seat.receive(encodeInputs(1, [2 | INPUT_BITS.item, 3]), 3);
  expect([3, 4].map((tick) => seat.inputFor(tick))).toEqual([3 | INPUT_BITS.item, 3]);
  expect(seat.takeReport()).toEqual({ firstTick: 1, lateTicks: 2 });
});

test('an event that a rollback moves plays once, and one that never happened hides no later one', () => {
  const ledger = new EventLedger();
  const hit = (tick) => [{ id: '0:hit:1', type: 'hit', kart: 0, tick }];
  const heard = (tick, isConfirmed) => {
    ledger.add(hit(tick), isConfirmed);
    return ledger.take(tick).length;
  };
  expect([heard(100, false), heard(103, false), heard(98, false), heard(400, true)]).toEqual([
    1, 0, 0, 1,
  ]);
});
