// Apart from the database, so that a worker can report damage without loading SQLite.

/** Stored data that cannot be decoded. */
export class DamagedCache extends Error {}
