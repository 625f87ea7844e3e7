// libsql blocks while it waits for the disk or for another process, so it runs off the races' thread.
import { parentPort, workerData } from 'node:worker_threads';
import Database from 'libsql';

export interface Query {
  readonly sql: string;
  readonly parameters: readonly unknown[];
}

export type Result = { rows: unknown[] } | { fault: string };

const BUSY_MILLISECONDS = 10_000;

let database: Database.Database | undefined;

function run({ sql, parameters }: Query): Result {
  try {
    // libsql's defaults are what a record needs: a commit returns once the disk has it.
    database ??= new Database(workerData, { timeout: BUSY_MILLISECONDS });
    const statement = database.prepare(sql);
    const values = parameters.map((value) =>
      value instanceof Uint8Array ? Buffer.from(value) : value,
    );
    if (statement.reader) return { rows: statement.all(values) };
    statement.run(values);
    return { rows: [] };
  } catch (error) {
    return { fault: (error as Error).message };
  }
}

parentPort?.on('message', (query: Query) => parentPort?.postMessage(run(query)));
