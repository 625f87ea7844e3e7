import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { formatEntry, Logbook, posthogAdapter, sensorsAdapter, Tracker } from './index.ts';
import { httpAdapter } from './web/index.ts';

afterEach(() => vi.unstubAllGlobals());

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

test('a refusal in one tab stops the others, and a new agreement is a new visitor', async () => {
  const [host, { items, storage }] = [collector(), memory()];
  const [awake, asleep, refusing] = [1, 2, 3].map(() => agreed({ adapters: [host], storage }));
  const oldVisitor = items.get('whirlkart.telemetry.visitor');
  for (const tab of [awake, asleep]) tab.track('lap', { number: 1 });
  refusing.setConsent(false);
  awake.track('lap', { number: 2 });
  await awake.flush({ isUrgent: true });
  expect([host.numbers(), items.size]).toEqual([[], 0]);
  refusing.setConsent(true);
  asleep.track('lap', { number: 3 });
  await asleep.flush();
  expect(host.numbers()).toEqual([3]);
  expect(oldVisitor).not.toContain(host.batches[0][0].visitor);
});

test.each(['arrives', 'fails'])('a refusal while a batch is on its way, which %s', async (end) => {
  const { items, storage } = memory();
  const send = vi.fn(async () => {
    agreed({ adapters, storage }).setConsent(false);
    if (end === 'fails') throw new Error('offline');
  });
  const adapters = [{ name: 'host', batchSize: 1, countsRepeats: true, send }];
  const tracker = agreed({ adapters, storage });
  for (const number of [1, 2]) tracker.track('lap', { number });
  for (const _ of [1, 2]) await tracker.flush({ isUrgent: true });
  expect([send.mock.calls.length, items.size]).toEqual([1, 0]);
});

test('an event that one tab has sent is not sent by another', async () => {
  const host = collector();
  const options = { adapters: [host], storage: memory().storage };
  const first = agreed(options);
  first.track('lap', { number: 1 });
  for (const tab of [agreed(options), first]) await tab.flush();
  expect(host.numbers()).toEqual([1]);
});

test('where repeats count, a closing page keeps its last batch only if the collector is failing', async () => {
  const unanswered = () => new Promise(() => {});
  const send = vi.fn(unanswered);
  const options = {
    adapters: [{ name: 'sdk', countsRepeats: true, send }],
    storage: memory().storage,
  };
  const closing = agreed(options);
  closing.track('lap', { number: 1 });
  void closing.flush();
  const next = agreed(options);
  expect(next.queued).toBe(0);
  next.track('lap', { number: 2 });
  send.mockRejectedValueOnce(new Error('down'));
  await next.flush();
  void next.flush({ isUrgent: true });
  expect([send.mock.calls.length, agreed(options).queued]).toEqual([3, 1]);
});

test.each([
  [204, 0, 0],
  [400, 0, 1],
  [507, 1, 1],
  [522, 1, 1],
])('after status %i, %i events wait and %i faults are reported', async (status, ...expected) => {
  vi.stubGlobal('fetch', async () => new Response(null, { status }));
  const onFault = vi.fn();
  const tracker = agreed({ adapters: [httpAdapter('/events')], onFault });
  tracker.track('lap', { number: 1 });
  await tracker.flush();
  expect([tracker.queued, onFault.mock.calls.length]).toEqual(expected);
});

test('an SDK may be any object with its one method', async () => {
  const [capture, track, onFault] = [vi.fn(), vi.fn(), vi.fn()];
  const adapters = [posthogAdapter({ capture }), sensorsAdapter({ track })];
  const tracker = agreed({ adapters, onFault });
  tracker.track('lap', { number: 1 });
  await tracker.flush();
  expect(tracker.queued).toBe(0);
  tracker.setConsent(false);
  expect([capture, track, onFault].map(({ mock }) => mock.calls.length)).toEqual([1, 1, 0]);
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
