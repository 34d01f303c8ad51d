/** Entry N takes either database from version N to N + 1. Append only: released entries never change. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE tokens (
     id TEXT PRIMARY KEY, hash TEXT NOT NULL, role TEXT NOT NULL, device TEXT,
     issued_ms BIGINT NOT NULL, revoked_ms BIGINT);
   CREATE INDEX tokens_by_device ON tokens (device);

   CREATE TABLE spending (device TEXT PRIMARY KEY, day INTEGER NOT NULL, tokens BIGINT NOT NULL);

   CREATE TABLE snapshots (
     device TEXT NOT NULL, date TEXT NOT NULL, position BIGINT NOT NULL UNIQUE,
     rewrite TEXT NOT NULL, checksum TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (device, date));
   CREATE TABLE last_snapshot (position BIGINT NOT NULL);
   INSERT INTO last_snapshot VALUES (0);

   CREATE TABLE homes (
     device TEXT PRIMARY KEY, heard_ms BIGINT NOT NULL, heartbeat TEXT, watch TEXT, dark_after_ms BIGINT);
   CREATE TABLE recipients (
     device TEXT NOT NULL, place INTEGER NOT NULL, sealed TEXT NOT NULL, PRIMARY KEY (device, place));
   CREATE TABLE alarms (
     device TEXT NOT NULL, since_ms BIGINT NOT NULL, place INTEGER NOT NULL, sealed TEXT NOT NULL,
     kind TEXT NOT NULL DEFAULT 'dark', attempts INTEGER NOT NULL DEFAULT 0, next_ms BIGINT NOT NULL DEFAULT 0,
     PRIMARY KEY (device, since_ms, place));

   CREATE TABLE answers (
     device TEXT NOT NULL, ticket TEXT NOT NULL, action TEXT NOT NULL, given_ms BIGINT NOT NULL,
     is_collected INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (device, ticket, action))`,
];
