import type { Content, SharedMeshes } from '../../game/content/index.ts';
import { MOST_TRIAL_TICKS } from '../../game/replay/index.ts';
import { Database, type DatabasePlace } from '../database/index.ts';
import type { App } from '../http/index.ts';
import { Moderation } from '../moderation/index.ts';
import { BoardReader } from './board-reader.ts';
import { CopyFinder } from './copy-finder.ts';
import { Leaderboards } from './leaderboards.ts';
import { RECORD_LIMITS, type RecordLimits } from './limits.ts';
import { RaceStore } from './race-store.ts';
import { catchUp } from './rankings.ts';
import { moveReleasedRuns } from './released-runs.ts';
import { ReplayWorker } from './replay-worker.ts';
import { type RouteParts, recordRoutes } from './routes.ts';
import { RunStore } from './run-store.ts';

export { tagOf } from './board-reader.ts';

/** This leaves room for the inputs and poses of the longest run that counts. */
const UNPACKED_BYTES = 2_000_000;
/** A thread's first run on a level builds it. Without time for that, a heavy one could never be checked. */
const BUILT_BYTES_PER_MILLISECOND = 1000;

export interface RecordsOptions extends DatabasePlace, Pick<RouteParts, 'log' | 'addressOf'> {
  readonly content: Content;
  readonly meshes?: SharedMeshes;
  readonly limits?: Partial<RecordLimits>;
}

export interface Records {
  readonly database: Database;
  readonly moderation: Moderation;
  readonly runs: RunStore;
  readonly races: RaceStore;
  readonly routes: App;
  close(): Promise<void>;
}

/** Throws an InputError for a database that the host has to fix, but not for one that is down. */
export async function openRecords(options: RecordsOptions): Promise<Records> {
  const { content, meshes = new Map(), log, addressOf } = options;
  const limits = { ...RECORD_LIMITS, ...options.limits };
  const database = await Database.open({
    ...options,
    queryMilliseconds: limits.queryMilliseconds,
    afterMigration: (kysely, engine) =>
      moveReleasedRuns(kysely).then(() => catchUp(kysely, engine)),
  });
  const moderation = new Moderation(database);
  // If the database is down, the first probe that finds it back does this.
  if (database.isUp) await moderation.refresh().catch(() => {});

  const trackBytes = Math.max(...content.tracks.map((track) => JSON.stringify(track).length));
  const bytes = limits.uploadBytes + trackBytes;
  const uploadLimits = {
    bytes,
    unpackedBytes: UNPACKED_BYTES + trackBytes,
    ticks: MOST_TRIAL_TICKS,
  };
  const startWorker = (limitMilliseconds: number, { isInBackground = false } = {}): ReplayWorker =>
    new ReplayWorker({ content, meshes, limits: uploadLimits, isInBackground }, limitMilliseconds);
  const meshBytes = Math.max(0, ...[...meshes.values()].map(({ length }) => length));
  const worker = startWorker(limits.checkMilliseconds + meshBytes / BUILT_BYTES_PER_MILLISECOND);
  // Races have a thread of their own, so that an upload never waits behind a long one.
  const races = new RaceStore(
    { database, moderation, log },
    startWorker(limits.recordMilliseconds, { isInBackground: true }),
    limits,
  );
  const runs = new RunStore(database, limits);
  const boards = new BoardReader(database, moderation, limits.boardPlaces);
  const leaderboards = new Leaderboards(content, boards);
  const routes = recordRoutes({
    worker,
    runs,
    races,
    boards,
    leaderboards,
    copies: new CopyFinder(database, worker),
    tunings: leaderboards.tunings,
    moderation,
    limits,
    mostUploadBytes: bytes,
    log,
    addressOf,
  });
  return {
    database,
    moderation,
    runs,
    races,
    routes,
    async close(): Promise<void> {
      await Promise.all([worker.close(), races.close()]);
      await database.close();
    },
  };
}
