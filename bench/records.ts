// Listing a board and uploading a run, with a thousand and with a million runs stored, on each database.
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { pino } from 'pino';
import { median } from '../src/base/math/index.ts';
import {
  type Content,
  planRace,
  racerOf,
  startRace,
  USUAL_RULES,
} from '../src/game/content/index.ts';
import { timeTrial } from '../src/game/modes/index.ts';
import { PLAYER_KEY_HEADER } from '../src/game/net/index.ts';
import { packInput, stepTick } from '../src/game/race/index.ts';
import { encodeReplay, type Leaderboard, Recorder } from '../src/game/replay/index.ts';
import { buildTrack, withCourse } from '../src/game/track/index.ts';
import type { Database, DatabasePlace } from '../src/server/database/index.ts';
import { bind, requestListener, urlOf } from '../src/server/http/index.ts';
import { boardOf, tuningsOf } from '../src/server/records/boards.ts';
import { openRecords } from '../src/server/records/index.ts';
import { createStickDriver } from './people.ts';
import { hasPostgres, startPostgres } from './services.ts';

const SIZES = { thousand: 1000, million: 1_000_000 };
const RUNS_PER_PLAYER = 4;
const MARKS_PER_RUN = 6;
const WARM_UP_UPLOADS = 4;
const UPLOADS = 15;
const LISTINGS = 41;
const UNLIMITED = { burst: Infinity, perSecond: 1 };

const keyOf = (player: number): string =>
  createHash('sha256').update(`${player}`).digest('hex').slice(0, 48);

function driveTrials(content: Content, count: number): Uint8Array<ArrayBuffer>[] {
  const [definition] = content.tracks;
  const track = withCourse(buildTrack(definition));
  const entry = { track: definition, racers: [racerOf(content, '', '')], seed: 1 };
  const plan = planRace(content, { ...USUAL_RULES, mode: timeTrial.id }, entry);
  return Array.from({ length: count }, (_, seed) => {
    const race = startRace(plan, track);
    const [recorder, person] = [new Recorder(plan, race), createStickDriver(track, seed + 1)];
    while (race.phase !== 'finished') {
      const tick = { inputs: [packInput(person(race.karts[0]))] };
      recorder.note(tick);
      stepTick(race, tick, track);
    }
    return encodeReplay(recorder.finish());
  });
}

/** All runs are on one board, with times from 117 to 147 s. They have rows and marks, but no replays. */
async function fill(database: Database, content: Content, runs: number): Promise<void> {
  const board = boardOf(content.tracks[0], timeTrial);
  const { karts, drivers } = tuningsOf(content);
  const numbers = (count: number): ReturnType<typeof sql> =>
    database.engine === 'postgres'
      ? sql`generate_series(cast(1 as bigint), ${sql.lit(count)}) as numbers (n)`
      : sql`(with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${sql.lit(count)})
          select n from numbers)`;
  await database.write(
    async (kysely) => {
      await kysely.insertInto('whirlkart_boards').values(board).execute();
      await sql`insert into runs (id, board, track, name, kart, driver, kart_tuning, driver_tuning, date,
        seconds, size, is_kept, player, marks)
      select cast(1000000000 + n as text), ${board.id}, ${board.track}, 'Driver ' || n / ${sql.lit(RUNS_PER_PLAYER)},
        'kart', 'driver', ${karts[0]}, ${drivers[0]}, '2026-01-01T00:00:00.000Z',
        117 + (n * 618034 % 1000003) * 0.00003, 15000, 1, cast(1000000000 + n / ${sql.lit(RUNS_PER_PLAYER)} as text), '[]'
      from ${numbers(runs)}`.execute(kysely);
      const step = sql.lit(Math.floor(2 ** 48 / (runs * MARKS_PER_RUN)));
      await sql`insert into whirlkart_marks select n * ${step}, cast(1000000001 + n % ${sql.lit(runs)} as text)
      from ${numbers(runs * MARKS_PER_RUN)}`.execute(kysely);
    },
    { isLong: true },
  );
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** Returns a function that gives the time spent in the database so far. */
function timeDatabase(database: Database): () => number {
  let totalMs = 0;
  for (const name of ['use', 'write'] as const) {
    const method = database[name].bind(database) as (...values: unknown[]) => Promise<never>;
    database[name] = (...values: unknown[]): Promise<never> => {
      const startMs = performance.now();
      return method(...values).finally(() => {
        totalMs += performance.now() - startMs;
      });
    };
  }
  return () => totalMs;
}

/** The peer ranks all of a board's runs to list it, and reads them all to rank and to make room for an upload. */
async function timePeer(database: Database, board: string): Promise<object> {
  const run = (query: ReturnType<typeof sql>): Promise<number> =>
    timed(() => database.write((kysely) => query.execute(kysely), { isLong: true }));
  return {
    scanningListMs: await run(sql`select id from (
      select id, seconds, row_number() over (partition by player order by seconds) as nth from runs where board = ${board}
    ) as ranked where nth = 1 order by seconds limit 100`),
    scanningUploadMs: await run(sql`select (select sum(size) from runs),
      (select count(distinct player) from runs where board = ${board} and seconds < 122)`),
  };
}

async function measure(
  content: Content,
  place: DatabasePlace,
  runs: number,
  files: Uint8Array<ArrayBuffer>[],
): Promise<object> {
  const limits = { storeBytes: Infinity, uploadRate: UNLIMITED, readRate: UNLIMITED };
  const log = pino({ level: 'warn' }, process.stderr);
  const records = await openRecords({ ...place, content, log, limits, addressOf: () => '' });
  const server = createServer(requestListener(records.routes));
  const address = { host: '127.0.0.1', port: 0 };
  const url = `${urlOf({ ...address, port: await bind(server, address) })}api/records/${content.tracks[0].id}`;
  async function ask(player: number, body?: Uint8Array<ArrayBuffer>): Promise<Leaderboard> {
    const headers = {
      [PLAYER_KEY_HEADER]: keyOf(player),
      'Content-Type': 'application/octet-stream',
    };
    const response = await fetch(`${url}?name=Bench`, {
      headers,
      ...(body && { method: 'POST', body }),
    });
    if (response.status !== (body ? 201 : 200)) throw new Error(await response.text());
    return response.json();
  }
  try {
    await fill(records.database, content, runs);
    const firstListMs = await timed(() => ask(0));
    const databaseMs = timeDatabase(records.database);
    const [uploads, inDatabase, listings]: number[][] = [[], [], []];
    for (const [player, file] of files.entries()) {
      const beforeMs = databaseMs();
      uploads.push(await timed(() => ask(player, file)));
      inDatabase.push(databaseMs() - beforeMs);
    }
    for (let count = 0; count < LISTINGS; count++)
      listings.push(await timed(() => ask(count % files.length)));
    return {
      listMs: median(listings),
      uploadMs: median(uploads.slice(WARM_UP_UPLOADS)),
      uploadDatabaseMs: median(inDatabase.slice(WARM_UP_UPLOADS)),
      firstListMs,
      ownRank: (await ask(0)).nearby?.find(({ isOwn }) => isOwn)?.rank,
      ...(await timePeer(records.database, boardOf(content.tracks[0], timeTrial).id)),
    };
  } finally {
    server.close().closeAllConnections();
    await records.close();
  }
}

export async function benchRecords(content: Content): Promise<object> {
  const files = driveTrials(content, WARM_UP_UPLOADS + UPLOADS);
  const results: Record<string, Record<string, object> | null> = {
    sqlite: {},
    postgres: hasPostgres ? {} : null,
  };
  for (const [engine, sizes] of Object.entries(results)) {
    if (!sizes) continue;
    for (const [size, runs] of Object.entries(SIZES)) {
      const dataFolder = mkdtempSync(join(tmpdir(), 'whirlkart-bench-'));
      const postgres = engine === 'postgres' ? await startPostgres() : undefined;
      try {
        sizes[size] = await measure(
          content,
          { dataFolder, databaseUrl: postgres?.url },
          runs,
          files,
        );
      } finally {
        await postgres?.stop();
        rmSync(dataFolder, { recursive: true, force: true });
      }
    }
  }
  return results;
}
