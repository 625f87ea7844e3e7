/** The SQLite file in a host's data folder. */
export const DATABASE_FILE_NAME = 'records.sqlite';
