-- Version 1. Times are microseconds since 1970, but for `renewed` and `until`, which count from the
-- host's start: setting the clock must not end a lease.

CREATE TABLE tasks (
    task INTEGER PRIMARY KEY,
    namespace BLOB NOT NULL,
    name BLOB NOT NULL,
    defined INTEGER NOT NULL DEFAULT 0,
    paused INTEGER NOT NULL DEFAULT 0,
    schedule TEXT,
    since INTEGER,
    triggered INTEGER,
    progress BLOB,
    completed INTEGER NOT NULL DEFAULT 0,
    skipped INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0,
    timed_out INTEGER NOT NULL DEFAULT 0,
    last_success INTEGER,
    UNIQUE (namespace, name)
);

CREATE TABLE entries (
    task INTEGER NOT NULL,
    id BLOB NOT NULL,
    time INTEGER NOT NULL,
    due INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    alone INTEGER NOT NULL DEFAULT 0,
    failed_at INTEGER,
    -- The lease that holds it, and whether it has been set (1) or cancelled (2) under that lease.
    token INTEGER,
    changed INTEGER NOT NULL DEFAULT 0,
    payload BLOB NOT NULL,
    UNIQUE (task, id)
);
CREATE INDEX waiting ON entries (task, time) WHERE token IS NULL AND failed_at IS NULL;
CREATE INDEX held ON entries (token) WHERE token IS NOT NULL;
CREATE INDEX failed ON entries (task, failed_at) WHERE failed_at IS NOT NULL;

CREATE TABLE leases (
    token INTEGER PRIMARY KEY AUTOINCREMENT,
    task INTEGER NOT NULL,
    name TEXT NOT NULL,
    renewed INTEGER NOT NULL,
    -- 0 once it has been given out as lapsed.
    until INTEGER NOT NULL,
    step INTEGER NOT NULL DEFAULT 0,
    since INTEGER NOT NULL,
    host TEXT NOT NULL,
    batch INTEGER NOT NULL,
    -- Of its first entry, as that was claimed.
    due INTEGER NOT NULL,
    failures INTEGER NOT NULL
);

CREATE TABLE workers (
    task INTEGER NOT NULL,
    worker TEXT NOT NULL,
    renewed INTEGER NOT NULL,
    until INTEGER NOT NULL,
    PRIMARY KEY (task, worker)
) WITHOUT ROWID;

CREATE TABLE history (
    number INTEGER PRIMARY KEY,
    task INTEGER NOT NULL,
    failure INTEGER NOT NULL,
    record BLOB NOT NULL
);
CREATE INDEX history_of_task ON history (task, number, failure);
