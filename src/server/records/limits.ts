export const RECORD_LIMITS = {
  /** Besides the track that an upload holds. A usual run takes 10 to 25 kB. */
  uploadBytes: 500_000,
  uploadMilliseconds: 30_000,
  /** Uploads being received, waiting or being run. */
  uploadsAtOnce: 128,
  checkMilliseconds: 15_000,
  /** For each of PostgreSQL's answers. */
  queryMilliseconds: 10_000,
  /** For each address: how many at once, and how many more each second. */
  uploadRate: { burst: 100, perSecond: 1 },
  readRate: { burst: 600, perSecond: 10 },
  boardPlaces: 100,
  storeBytes: 1_000_000_000,
  /** In a full store, a run that was never on a board and never fetched can go at this age. */
  spareDays: 30,
};

export type RecordLimits = typeof RECORD_LIMITS;
