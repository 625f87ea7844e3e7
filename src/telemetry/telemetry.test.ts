import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatEntry, Logbook, Tracker } from './index.ts';

function memory() {
  const items = new Map();
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
  return { items, storage: () => storage };
}

function collector(name = 'host') {
  const adapter = {
    name,
    batches: [],
    isDown: false,
    async send(events) {
      if (adapter.isDown) throw new Error('offline');
      adapter.batches.push(events);
    },
    numbers: () => adapter.batches.flat().map(({ properties }) => properties.number),
  };
  return adapter;
}

function agreed(options) {
  const tracker = new Tracker(options);
  tracker.setConsent(true);
  return tracker;
}

test('nothing is kept or sent before the player agrees, or after they refuse', async () => {
  const [host, { items, storage }] = [collector(), memory()];
  const tracker = new Tracker({ adapters: [host], storage });
  tracker.track('lap', { number: 1 });
  expect(items.size).toBe(0);
  tracker.setConsent(true);
  tracker.track('lap', { number: 2 });
  await tracker.flush();
  tracker.track('lap', { number: 3 });
  tracker.setConsent(false);
  expect(items.size).toBe(0);
  tracker.setConsent(true);
  tracker.track('lap', { number: 4 });
  await tracker.flush();
  expect(host.numbers()).toEqual([2, 4]);
  expect(host.batches[0][0].visitor).not.toBe(host.batches[1][0].visitor);
});

test('offline, the newest events wait through a reload, and go in batches', async () => {
  const [host, { storage }] = [collector(), memory()];
  const options = { adapters: [host], storage, mostQueued: 120 };
  const first = agreed(options);
  for (let number = 0; number < 200; number++) first.track('lap', { number });
  const second = agreed(options);
  await second.flush();
  expect(host.batches.map(({ length }) => length)).toEqual([50, 50, 20]);
  expect(host.numbers()[0]).toBe(80);
  expect(agreed(options).queued).toBe(0);
});

test('two tabs do not write over each other', () => {
  const options = { adapters: [collector()], storage: memory().storage };
  for (const tab of [agreed(options), agreed(options)]) tab.track('lap', { number: 1 });
  expect(agreed(options).queued).toBe(2);
});

test('a failing adapter waits longer each time, and holds up no other', async () => {
  let now = 0;
  const tries = [];
  const faults = [];
  const broken = {
    name: 'broken',
    send() {
      tries.push(now);
      throw new Error('no');
    },
  };
  const stuck = { name: 'stuck', send: () => new Promise(() => {}) };
  const host = collector();
  const onFault = (name) => faults.push(name);
  const tracker = agreed({ adapters: [broken, stuck, host], now: () => now, onFault });
  tracker.track('lap', { number: 1 });
  for (; now <= 40_000; now += 1000) await Promise.race([tracker.flush(), null]);
  expect(tries).toEqual([0, 5000, 15_000, 35_000]);
  expect(faults).toEqual(Array(4).fill('broken'));
  expect(host.numbers()).toEqual([1]);
});

test.each(['{', '[1,null,{"id":3}]', '"text"'])(
  'damaged storage (%s) is passed over',
  async (text) => {
    const host = collector();
    const storage = () => ({
      getItem: () => text,
      setItem() {
        throw new Error('full');
      },
    });
    const tracker = agreed({ adapters: [host], storage });
    tracker.track('lap', { number: 1 });
    await tracker.flush();
    expect(host.numbers()).toEqual([1]);
  },
);

test('through lost answers, outages and reloads, each event arrives under one id', async () => {
  const steps = fc.array(fc.constantFrom('track', 'flush', 'loseAnswer', 'outage', 'reload'));
  const property = fc.asyncProperty(steps, async (script) => {
    const received = new Map();
    let step;
    const send = async (events) => {
      if (step === 'outage') throw new Error('offline');
      for (const { id, properties } of events) received.set(id, properties.number);
      if (step === 'loseAnswer') throw new Error('timed out');
    };
    const options = { adapters: [{ name: 'host', send }], storage: memory().storage };
    let tracker = agreed(options);
    const sent = [];
    for (step of [...script, 'flush']) {
      if (step === 'track') tracker.track('lap', { number: sent.push(sent.length) - 1 });
      else if (step === 'reload') tracker = agreed(options);
      else await tracker.flush({ isUrgent: true });
    }
    expect([...received.values()]).toEqual(sent);
    expect(tracker.queued).toBe(0);
  });
  await fc.assert(property, { seed: 8, numRuns: 200 });
});

test('the log keeps its newest entries, by each channel’s level', () => {
  const logbook = new Logbook({ capacity: 3, now: () => 61_500 });
  const [net, race] = [logbook.channel('net'), logbook.channel('race')];
  net.debug('unseen');
  logbook.setLevel('net', 'debug');
  for (const number of [1, 2, 3]) net.debug('ping', { number });
  race.debug('unseen');
  const knot = {};
  knot.self = knot;
  race.warn('Stuck', knot);
  expect(logbook.entries().map(formatEntry)).toEqual([
    '00:01:01.500 debug net: ping {"number":2}',
    '00:01:01.500 debug net: ping {"number":3}',
    '00:01:01.500 warn  race: Stuck [unprintable]',
  ]);
  expect(logbook.entries('RACE stuck')).toHaveLength(1);
});
