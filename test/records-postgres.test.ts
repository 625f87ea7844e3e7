// Records in a real PostgreSQL that other programs use too, and whose connections go silent.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { TLSSocket } from 'node:tls';
import { Kysely, Migrator, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasPostgres, startPostgres } from '../bench/services.ts';
import { decodeReplay, encodeReplay } from '../src/game/replay/index.ts';
import { startGate } from './support/gate.ts';
import { hostRecords, open } from './support/records.ts';
import { driveRace } from './support/replays.ts';

const file = encodeReplay(driveRace({ hand: 2 }).replay);

describe.skipIf(!hasPostgres)('PostgreSQL', () => {
  let postgres;
  let databases = 0;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres?.stop());

  function connectTo(connectionString) {
    const pool = new pg.Pool({ connectionString }).on('error', () => {});
    const db = new Kysely({ dialect: new PostgresDialect({ pool }) });
    onTestFinished(() => pool.end());
    return { db, query: async (text) => (await pool.query(text)).rows };
  }

  /** `migrate` is another program's, with Kysely's defaults. It takes `up` functions by name. */
  async function newDatabase() {
    const name = `test${databases++}`;
    await connectTo(postgres.url).query(`create database ${name}`);
    const databaseUrl = Object.assign(new URL(postgres.url), { pathname: name }).href;
    const { db, query } = connectTo(databaseUrl);
    const migrate = async (ups) => {
      const migrations = Object.fromEntries(Object.entries(ups).map(([key, up]) => [key, { up }]));
      const provider = { getMigrations: async () => migrations };
      const { error, results } = await new Migrator({ db, provider }).migrateToLatest();
      if (error) throw error;
      return results.map(({ migrationName }) => migrationName);
    };
    return { databaseUrl, db, query, migrate };
  }

  const creating = (table) => (db) => sql`create table ${sql.table(table)} (id int)`.execute(db);

  describe('beside another program', () => {
    test('both migrate, though one of its migrations has the name of one of ours', async () => {
      const { databaseUrl, migrate, query } = await newDatabase();
      const theirs = { '001-users': creating('users'), '002-events': creating('calendar') };
      await migrate(theirs);
      const pair = await Promise.all([hostRecords({ databaseUrl }), hostRecords({ databaseUrl })]);
      expect(await query('select visitor from events')).toEqual([]);
      expect(await pair[0].submit(file, 'Ann')).toMatchObject({ status: 201 });
      expect(await pair[1].names()).toEqual(['Ann']);
      expect((await pair[1].board('')).past).toEqual([]);
      expect(await pair[1].board('?rules=1', '%00')).toMatchObject({ status: 404 });
      expect(await migrate({ ...theirs, '003-more': creating('more') })).toEqual(['003-more']);
    });

    test('the database of version 1 opens whole, and leaves the shared history to the other', async () => {
      const { databaseUrl, migrate, query } = await newDatabase();
      await query(readFileSync('test/fixtures/records-1.postgres.sql', 'utf8'));
      await query("insert into kysely_migration values ('001-users', '2026-01-01T00:00:00Z')");
      const readAll = () =>
        Promise.all(['runs', 'replays', 'events'].map((name) => query(`table ${name}`)));
      const before = await readAll();
      expect(before.map(({ length }) => length)).toEqual([1, 1, 1]);

      const pair = await Promise.all([hostRecords({ databaseUrl }), hostRecords({ databaseUrl })]);
      const [[run], ...others] = before;
      expect(await readAll()).toMatchObject([[{ ...run, board: expect.any(String) }], ...others]);
      const board = await (await fetch(`${pair[0].url}api/records/${run.track}?rules=1`)).json();
      expect(board.records).toMatchObject([{ id: run.id, name: run.name, seconds: run.seconds }]);
      expect(board).toMatchObject({ class: 'normal', mirror: false, past: [{ rules: 1 }] });
      expect(board.records[0].isAssisted).toBeUndefined();
      expect(await pair[1].names(run.track)).toEqual([]);
      for (const { replay } of [...pair, await hostRecords({ databaseUrl })])
        expect(decodeReplay(await replay(before[0][0].id)).plan.racers[0].name).toBe('さくら');
      const theirs = { '001-users': creating('users'), '002-more': creating('more') };
      expect(await migrate(theirs)).toEqual(['002-more']);
    });

    test('its table of the same name is not taken for ours, and each schema can hold a host', async () => {
      const { databaseUrl, query } = await newDatabase();
      await query('create table events (id text, day int); create schema one; create schema two');
      await expect(open({ databaseUrl })).rejects.toThrow(/another program has a table.*schema/);
      expect(await query("select to_regclass('runs') as runs")).toEqual([{ runs: null }]);
      const inSchema = (name) => ({ databaseUrl: `${databaseUrl}?options=-csearch_path=${name}` });
      for (const schema of ['one', 'two']) {
        const { submit } = await hostRecords(inSchema(schema));
        expect(await submit(file, 'Ann')).toMatchObject({ status: 201 });
      }
      await expect(open(inSchema('three'))).rejects.toThrow('no schema of that name');
    });

    test('we start in the middle of its migration', async () => {
      const { databaseUrl, migrate } = await newDatabase();
      let names;
      await migrate({
        '001-long': async () => {
          names = await (await hostRecords({ databaseUrl })).names();
        },
      });
      expect(names).toEqual([]);
    });
  });

  describe('in a failover', () => {
    async function hostBehindGate(limits) {
      const { databaseUrl, ...rest } = await newDatabase();
      const gate = await startGate(Number(new URL(databaseUrl).port));
      const address = Object.assign(new URL(databaseUrl), { port: gate.port });
      const records = await hostRecords({ databaseUrl: address.href, limits });
      onTestFinished(gate.close);
      return { ...records, ...rest, gate };
    }

    test('no request fails when the whole pool has gone silent, and not each is waited for', async () => {
      const { database, gate, names, submit } = await hostBehindGate();
      const pause = (kysely) => sql`select pg_sleep(0.1)`.execute(kysely);
      while (gate.links.length < 4)
        await Promise.all(Array.from({ length: 4 }, () => database.use(pause)));
      gate.silenceOpenLinks();
      const asked = new Set();
      gate.onSent = (link) =>
        link.isSilent && !link.sent.endsWith('X\0\0\0\x04') && asked.add(link);
      expect(await names()).toEqual([]);
      expect(await submit(file, 'Ann')).toMatchObject({ status: 201 });
      // One by the request, and perhaps one by the probe. The rest get only PostgreSQL's goodbye, X.
      expect(asked.size).toBeLessThanOrEqual(2);
    });

    test('a transaction that goes silent fails once, and keeps no lock on its run', async () => {
      const { gate, names, submit } = await hostBehindGate({ queryMilliseconds: 1000 });
      await expect.poll(names).toEqual([]);
      gate.onSent = (link) => {
        if (!link.sent.includes('insert into "replays"')) return;
        link.isSilent = true;
        gate.onSent = () => {};
      };
      expect(await submit(file, 'Ann')).toMatchObject({ status: 503 });
      await expect.poll(() => submit(file, 'Ann')).toMatchObject({ status: 201 });
    });

    test('a query that we give up on does not go on waiting in the server', async () => {
      const { db, names, query } = await hostBehindGate({ queryMilliseconds: 1000 });
      await expect.poll(names).toEqual([]);
      await db.transaction().execute(async (holder) => {
        await sql`lock table runs`.execute(holder);
        expect(await names()).toBeUndefined();
        await expect.poll(() => query('select pid from pg_locks where not granted')).toEqual([]);
      });
    });
  });
});

test('a PostgreSQL connection with TLS names its server', async () => {
  const names = [];
  const SNICallback = (name, refuse) => refuse(new Error(String(names.push(name))));
  // The client asks whether it may start TLS, and S says yes.
  const server = createServer((socket) =>
    socket.once('data', () => {
      socket.write('S');
      new TLSSocket(socket, { isServer: true, SNICallback }).on('error', () => {});
    }),
  ).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const { port } = server.address();
  await hostRecords({ databaseUrl: `postgres://ann@localhost:${port}/karts?sslmode=verify-full` });
  expect(names).toContain('localhost');
});
