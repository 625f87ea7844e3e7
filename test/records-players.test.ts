// Boards know a player by their key, on both databases.
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { timeTrial } from '../src/game/modes/index.ts';
import { COUNTDOWN_TICKS, HANDLING_VERSION } from '../src/game/race/index.ts';
import { decodeReplay, encodeReplay, verifyReplay } from '../src/game/replay/index.ts';
import { boardOf, tuningsOf } from '../src/server/records/boards.ts';
import { ENGINES, keyOf, scratchDatabases } from './support/players.ts';
import { hostRecords } from './support/records.ts';
import { builtIn, content, driveRace, RING } from './support/replays.ts';

const newDatabase = scratchDatabases();
/** Fastest first. */
const runs = [1, 2, 3, 4]
  .map((hand) => driveRace({ hand }))
  .sort((first, second) => first.replay.finishSeconds[0] - second.replay.finishSeconds[0]);
const files = runs.map(({ replay }) => encodeReplay(replay));
const [ANN, BEN] = ['Ann', 'Ben'].map(keyOf);
const BOARD = 'api/records/ring';
const idOf = (key) => createHash('sha256').update(key).digest('hex').slice(0, 32);

/** Puts rows straight into `runs`, as another process or a host's own SQL would. */
function insertRuns({ database }, rows, track = RING) {
  const board = boardOf(track, timeTrial);
  const { karts, drivers } = tuningsOf(content);
  const usual = {
    board: board.id,
    track: track.id,
    kart: 'k',
    driver: 'd',
    kart_tuning: karts[0],
    driver_tuning: drivers[0],
    date: '2026-01-01T00:00:00.000Z',
    size: 1,
    is_kept: 0,
    player: null,
    marks: '[]',
  };
  return database.write(async (kysely) => {
    await kysely
      .insertInto('whirlkart_boards')
      .values(board)
      .onConflict((it) => it.doNothing())
      .execute();
    await kysely
      .insertInto('runs')
      .values(rows.map((row) => ({ ...usual, ...row })))
      .execute();
  });
}

/** Drives a run's inputs again with their steering changed, as a thief would, and then on to the finish. */
function changedCopy({ plan, inputs: [inputs] }, change, delayTicks = 0) {
  const alter = (tick, race) => {
    const input =
      delayTicks > 0 && race.tick < COUNTDOWN_TICKS + delayTicks
        ? 0
        : inputs[race.tick - delayTicks];
    if (input === undefined) return tick;
    const steer = Math.max(
      -127,
      Math.min(127, ((input << 24) >> 24) + change(race.tick, inputs.length)),
    );
    return { inputs: [(input & ~0xff) | (steer & 0xff)] };
  };
  return driveRace({ ...plan, alter }).replay;
}
const nudgeAtEnd = (tick, ticks) => (tick > ticks - 30 ? 9 : 0);

describe.each(ENGINES)('on %s', (engine) => {
  const host = async (options) => hostRecords({ ...(await newDatabase(engine)), ...options });

  test('namesakes each have a row, and a player has one whatever they are called', async () => {
    const { submit, ask } = await host();
    await submit(files[3], 'Sam');
    expect(await submit(files[2], 'Sam', ANN)).toMatchObject({ status: 201, rank: 1, isOwn: true });
    await submit(files[0], 'Sam', BEN);
    expect(await submit(files[1], 'Samuel', BEN)).toMatchObject({ status: 201, rank: 1 });
    const { records } = await ask(ANN, 'GET', BOARD);
    expect(records.map(({ name, isOwn }) => [name, isOwn])).toEqual([
      ['Sam', undefined],
      ['Sam', true],
      ['Sam', undefined],
    ]);
    expect(new Set(records.map(({ tag }) => tag)).size).toBe(3);
    expect(JSON.stringify(records)).not.toContain(idOf(ANN).slice(0, 12));
    expect(await submit(files[0], 'Me', ANN)).toEqual({ status: 200, ...records[0] });
    expect(await submit(files[0], 'Me', 'short')).toMatchObject({ status: 400 });
  });

  test('a player renames and removes their own runs, and nobody else’s', async () => {
    const { submit, ask, names, replay, database, moderation } = await host();
    const [best, other, slower] = [
      await submit(files[0], 'Ann Smith', ANN),
      await submit(files[1], 'Ann Smith', BEN),
      await submit(files[2], 'Annie', ANN),
    ];
    expect(await ask(ANN, 'PATCH', 'api/player/runs?name=Speedy')).toEqual({
      status: 200,
      runs: 2,
    });
    expect(await names()).toEqual(['Speedy', 'Ann Smith']);
    for (const { id } of [best, slower, best]) {
      const renamed = decodeReplay(await replay(id));
      expect([renamed.plan.racers[0].name, verifyReplay(renamed, runs[0].track).valid]).toEqual([
        'Speedy',
        true,
      ]);
    }
    expect(await ask(ANN, 'PATCH', 'api/player/runs?name=%20')).toMatchObject({ status: 400 });
    expect(await ask(undefined, 'DELETE', 'api/player/runs')).toMatchObject({ status: 401 });
    expect(await ask(ANN, 'DELETE', `api/player/runs/${other.id}`)).toMatchObject({ status: 404 });
    expect(await ask(ANN, 'DELETE', 'api/player/runs/')).toMatchObject({ status: 404 });
    expect(await ask(ANN, 'DELETE', `api/player/runs/${best.id}`)).toEqual({
      status: 200,
      runs: 1,
    });
    expect([await names(), await replay(best.id)]).toEqual([['Ann Smith', 'Speedy'], undefined]);
    await moderation.act({ type: 'removeRun', target: other.id, label: '' });
    for (const key of [ANN, BEN]) await ask(key, 'DELETE', 'api/player/runs');
    const { rows } = await database.use((kysely) =>
      sql`select id from replays union select run from whirlkart_marks`.execute(kysely),
    );
    expect([await names(), rows]).toEqual([[], []]);
  });

  test('a near copy is refused, unless it is of one’s own run', async () => {
    const { submit, names, moderation } = await host();
    const original = await submit(files[0], 'Ann', ANN);
    const changes = [
      nudgeAtEnd,
      (tick) => (tick === COUNTDOWN_TICKS + 40 ? 5 : 0),
      (tick) => (tick % 3) - 1,
    ];
    const copies = changes.map((change) => encodeReplay(changedCopy(runs[0].replay, change)));
    const refusal = { status: 422, error: expect.stringContaining('near copy') };
    for (const copy of copies) expect(await submit(copy, 'Ann', BEN)).toEqual(refusal);
    expect(await submit(copies[0], 'Ann')).toEqual(refusal);
    await moderation.act({ type: 'removeRun', target: original.id, label: '' });
    expect([
      await submit(copies[0], 'Ann', ANN),
      (await submit(files[0], 'Ann', ANN)).status,
    ]).toEqual([refusal, 403]);
    await moderation.undo({ type: 'removeRun', target: original.id });
    expect(await submit(copies[0], 'Ann', ANN)).toMatchObject({ status: 201 });
    expect(await names()).toEqual(['Ann']);
  });

  test('a player outside the best 100 is told their rank and neighbours', async () => {
    const records = await host();
    const [seconds] = runs[0].replay.finishSeconds;
    const rows = Array.from({ length: 900 }, (_, index) => ({
      id: `r${index}`,
      name: `P${index}`,
      seconds: seconds + (index - 699.5) * 0.003,
    }));
    await insertRuns(records, rows);
    expect(await records.submit(files[0], 'Ann', ANN)).toMatchObject({ rank: 701 });
    const board = await records.ask(ANN, 'GET', BOARD);
    expect(board.records).toHaveLength(100);
    expect(board.nearby.map(({ rank, name }) => `${rank} ${name}`)).toEqual([
      '699 P698',
      '700 P699',
      '701 Ann',
      '702 P700',
      '703 P701',
    ]);
    expect((await records.ask(BEN, 'GET', BOARD)).nearby).toBeUndefined();
  });

  test('whatever happens to runs, the board and each rank are what sorting them all gives', async () => {
    const records = await host({
      limits: { boardPlaces: 3, readRate: { burst: 9999, perSecond: 1 } },
    });
    const { database, moderation } = records;
    const keys = [...'abcdef'].map(keyOf);
    const [stored, held] = [new Map(), new Set()];
    const toggle = (type, target) =>
      held.delete(target)
        ? moderation.undo({ type, target })
        : held.add(target) && moderation.act({ type, target, label: '' });
    const pick = (number) => [...stored.keys()][number % stored.size] ?? 'none';
    async function add(number, step) {
      const player = number % 8 < 6 ? idOf(keys[number % 8]) : null;
      const run = {
        id: `r${step}`,
        name: `N${number % 2}`,
        player,
        seconds: 20 + (number % 41) * 0.0503 + step * 1e-6,
        ...(number % 5 === 0 && { kart_tuning: 'old' }),
      };
      stored.set(run.id, run);
      await insertRuns(records, [run]);
    }
    const moves = [
      add,
      add,
      add,
      (number) => toggle('removeRun', pick(number)),
      (number) => toggle('barPlayer', idOf(keys[number % 6])),
      async (number) => {
        const id = pick(number);
        stored.delete(id);
        await database.use((kysely) => sql`delete from runs where id = ${id}`.execute(kysely));
      },
    ];
    const script = fc.sample(fc.tuple(fc.nat(moves.length - 1), fc.noBias(fc.nat())), {
      seed: 18,
      numRuns: 70,
    });
    for (const [step, [move, number]] of script.entries()) {
      await moves[move](number, step);
      const key = keys[step % 6];
      for (const query of ['', `?rules=${HANDLING_VERSION}`]) {
        const ownerOf = ({ player, name }) => player ?? name;
        const sorted = [...stored.values()]
          .filter(
            ({ id, player, kart_tuning }) =>
              !held.has(id) && !held.has(player) && (query || !kart_tuning),
          )
          .sort((first, second) => first.seconds - second.seconds)
          .filter((run, _, all) => all.find((other) => ownerOf(other) === ownerOf(run)) === run);
        const ranked = sorted.map(({ id }, index) => ({ id, rank: index + 1 }));
        const own = sorted.findIndex(({ player }) => player === idOf(key));
        const { records: listed, nearby = [] } = await records.ask(key, 'GET', BOARD + query);
        expect(listed).toMatchObject(ranked.slice(0, 3));
        expect(nearby).toMatchObject(own < 0 ? [] : ranked.slice(Math.max(0, own - 2), own + 3));
      }
    }
    expect(stored.size).toBeGreaterThan(15);
  });
});

test('a copy is found among many runs of a like time, and other drivers are not refused', async () => {
  const [track] = builtIn.tracks;
  const place = await newDatabase('SQLite');
  const records = await hostRecords({ ...place, content: builtIn, track: track.id });
  const { replay: original } = driveRace({ track, options: { laps: track.laps } });
  const first = await records.submit(encodeReplay(original), 'Cy');
  const copy = changedCopy(original, nudgeAtEnd);
  const gap = copy.finishSeconds[0] - first.seconds;
  expect(gap).not.toBe(0);
  const between = Array.from({ length: 20 }, (_, index) => ({
    id: `r${index}`,
    name: `P${index}`,
    seconds: first.seconds + (gap * (index + 1)) / 22,
  }));
  await insertRuns(records, between, track);
  expect(await records.submit(encodeReplay(copy), first.name, BEN)).toMatchObject({ status: 422 });
  for (const hand of [101, 102, 103]) {
    const { replay } = driveRace({ ...original.plan, hand });
    expect(await records.submit(encodeReplay(replay), first.name, keyOf(`${hand}`))).toMatchObject({
      status: 201,
    });
  }
  const alter = (tick, race) => (race.tick < COUNTDOWN_TICKS ? { inputs: [0] } : tick);
  const { replay: standingStart } = driveRace({ ...original.plan, hand: 104, alter });
  await records.submit(encodeReplay(standingStart), 'Ann', ANN);
  const delayed = changedCopy(standingStart, () => 0, 200);
  expect(await records.submit(encodeReplay(delayed), 'Ben', BEN)).toMatchObject({ status: 422 });
  expect((await records.board('')).records.map(({ id }) => id)).toContain(first.id);
});
