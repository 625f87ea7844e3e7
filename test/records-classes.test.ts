// Each class and mirror has its own board, and runs with the steering assist are marked and treated fairly.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { COUNTDOWN_TICKS, INPUT_BITS, SPEED_CLASSES } from '../src/game/race/index.ts';
import { decodeReplay, encodeReplay, verifyReplay } from '../src/game/replay/index.ts';
import { mirrorTrack } from '../src/game/track/index.ts';
import { isNearCopy } from '../src/server/records/near-copy.ts';
import { ENGINES, keyOf, scratchDatabases } from './support/players.ts';
import { hostRecords } from './support/records.ts';
import { content, driveRace, RING, tamper } from './support/replays.ts';

const newDatabase = scratchDatabases();
const THROTTLE_ONLY = INPUT_BITS.accelerate | INPUT_BITS.assist;
const runs = SPEED_CLASSES.flatMap((speedClass) =>
  [false, true].map((mirror) => ({
    name: `${speedClass} ${mirror}`,
    query: `?class=${speedClass}&mirror=${mirror ? 'on' : 'off'}`,
    ...driveRace({ speedClass, mirror, track: mirror ? mirrorTrack(RING) : RING }),
  })),
);
const namesOn = ({ records }) => records.map(({ name }) => name);

describe.each(ENGINES)('on %s', (engine) => {
  const host = async () => hostRecords(await newDatabase(engine));

  test('each class and mirror has its own board, and its own past', async () => {
    const place = await newDatabase(engine);
    const { submit, board, replay: fetchReplay } = await hostRecords(place);
    for (const { name, replay, track } of runs) {
      const record = await submit(encodeReplay(replay), name);
      expect(record).toMatchObject({ status: 201, rank: 1 });
      expect(verifyReplay(decodeReplay(await fetchReplay(record.id)), track).valid).toBe(true);
    }
    expect(namesOn(await board(''))).toEqual(['normal false']);
    const tracks = [{ ...RING, features: [] }];
    const rebuilt = await hostRecords({ ...place, content: { ...content, tracks } });
    for (const { name, query, replay } of runs) {
      const { speedClass, mirror } = replay.plan;
      const listed = { class: speedClass, mirror, records: [{ name }] };
      expect(await board(query)).toMatchObject({ ...listed, past: [] });
      const { records, past } = await rebuilt.board(query);
      expect([records, past.length]).toEqual([[], 1]);
      expect(await rebuilt.board(`?board=${past[0].id}`)).toMatchObject({ ...listed, past });
    }
  });

  test('a run cannot claim another class or mirror than it was driven in', async () => {
    const { submit } = await host();
    for (const claim of [{ speedClass: 'slow' }, { mirror: false }]) {
      const forged = tamper(runs.at(-1).replay, ({ plan }) => Object.assign(plan, claim));
      expect(await submit(encodeReplay(forged), 'Ann')).toMatchObject({ status: 422 });
    }
  });

  test('one tick of the assist marks a run', async () => {
    const { submit, board } = await host();
    const alter = ({ inputs: [input] }, { tick }) => ({
      inputs: [tick === 400 ? input | INPUT_BITS.assist : input],
    });
    await submit(encodeReplay(driveRace({ hand: 2 }).replay), 'Ann');
    const helped = await submit(encodeReplay(driveRace({ hand: 3, alter }).replay), 'Ben');
    const marked = (await board('')).records.filter(({ isAssisted }) => isAssisted);
    expect([helped.isAssisted, marked.map(({ name }) => name)]).toEqual([true, ['Ben']]);
  });

  test('children who only hold the throttle each get a row, and share a rank', async () => {
    const { submit, ask } = await host();
    const file = encodeReplay(driveRace({ alter: () => ({ inputs: [THROTTLE_ONLY] }) }).replay);
    const children = ['Ann', 'Ben', 'Cy'];
    const own = { rank: 1, isOwn: true, isAssisted: true };
    for (const name of children)
      expect(await submit(file, name, keyOf(name))).toMatchObject({ ...own, name, status: 201 });
    for (const name of children) {
      expect(await submit(file, name, keyOf(name))).toMatchObject({ ...own, name, status: 200 });
      const { records, nearby } = await ask(keyOf(name), 'GET', 'api/records/ring');
      expect([...records, ...nearby].map(({ rank }) => rank)).toEqual(Array(6).fill(1));
    }
  });
});

describe('with the assist', () => {
  /** Half a minute of inputs, with a tap of a key at about each of these seconds. */
  function tapping(seconds, seed) {
    const inputs = Array(COUNTDOWN_TICKS + 1800).fill(THROTTLE_ONLY);
    const taps = fc.tuple(fc.nat(40), fc.integer({ min: 6, max: 12 }));
    const drawn = fc.sample(fc.noBias(taps), { seed, numRuns: seconds.length });
    for (const [index, [lateTicks, heldTicks]] of drawn.entries()) {
      const from = COUNTDOWN_TICKS + seconds[index] * 60 + lateTicks;
      inputs.fill(THROTTLE_ONLY | 127, from, from + heldTicks);
    }
    return { inputs: [inputs], ticks: inputs.length };
  }

  test('a few taps in the same bends are no copy', () => {
    const pupils = Array.from({ length: 12 }, (_, seed) => tapping([5, 13, 22], seed));
    for (const [index, run] of pupils.entries())
      expect(pupils.slice(0, index).filter((other) => isNearCopy(run, other))).toEqual([]);
  });

  test('a run that was really steered is still its driver’s', () => {
    const seconds = Array.from({ length: 25 }, (_, index) => index + 1);
    const [run, other] = [1, 2].map((seed) => tapping(seconds, seed));
    const copy = tamper(run, ({ inputs }) => inputs[0].fill(THROTTLE_ONLY, -300));
    expect([isNearCopy(copy, run), isNearCopy(other, run)]).toEqual([true, false]);
  });
});
