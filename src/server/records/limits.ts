export const RECORD_LIMITS = {
  /** This does not count the track that an upload holds. A usual run takes 10 to 25 kB. */
  uploadBytes: 500_000,
  uploadMilliseconds: 30_000,
  /** This counts uploads that are being received, waiting or being verified. */
  uploadsAtOnce: 128,
  checkMilliseconds: 15_000,
  /** PostgreSQL has this long to answer each query. */
  queryMilliseconds: 10_000,
  /** Each address may make `burst` requests at once, and `perSecond` more each second. */
  uploadRate: { burst: 100, perSecond: 1 },
  readRate: { burst: 600, perSecond: 10 },
  boardPlaces: 100,
  /** Runs may take this much, and so may the online races that are kept. */
  storeBytes: 1_000_000_000,
  /** In a full store, a run that was never on a board and never fetched may be deleted at this age. */
  spareDays: 30,
  /** The results and the replay of an online race are kept for this long. */
  raceDays: 30,
  /** This counts races that have ended and are waiting to be stored. */
  racesAtOnce: 200,
  recordMilliseconds: 120_000,
};

export type RecordLimits = typeof RECORD_LIMITS;
