-- The tables of mexti's Scheduler for PostgreSQL, format version 1.
-- Times are microseconds since 1970 by the server's clock. A `task` is the length of its namespace,
-- the namespace and its name, as in 7:default:mail.

CREATE TABLE IF NOT EXISTS mexti_format (
    version bigint PRIMARY KEY
);

CREATE TABLE IF NOT EXISTS mexti_tasks (
    task bytea PRIMARY KEY,
    namespace bytea NOT NULL,
    name bytea NOT NULL,
    defined smallint NOT NULL DEFAULT 0,
    paused smallint NOT NULL DEFAULT 0,
    paused_since bigint,
    pause_began bigint,
    pause_ended bigint,
    schedule bytea,
    since bigint,
    triggered bigint,
    terms bytea
);

-- What workers write of a task.
CREATE TABLE IF NOT EXISTS mexti_progress (
    task bytea PRIMARY KEY,
    progress bytea,
    completed bigint NOT NULL DEFAULT 0,
    skipped bigint NOT NULL DEFAULT 0,
    failed bigint NOT NULL DEFAULT 0,
    timed_out bigint NOT NULL DEFAULT 0,
    missed bigint NOT NULL DEFAULT 0,
    last_success bigint,
    paced_until bigint,
    awaited smallint NOT NULL DEFAULT 0
) WITH (fillfactor = 50);

CREATE TABLE IF NOT EXISTS mexti_entries (
    time bigint NOT NULL,
    due bigint NOT NULL,
    failures bigint NOT NULL DEFAULT 0,
    failed_at bigint,
    token bigint,
    alone smallint NOT NULL DEFAULT 0,
    changed smallint NOT NULL DEFAULT 0,
    task bytea NOT NULL,
    id bytea NOT NULL,
    details bytea,
    payload bytea NOT NULL,
    PRIMARY KEY (task, id)
) WITH (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 10000, vacuum_truncate = false);
CREATE INDEX IF NOT EXISTS mexti_waiting ON mexti_entries (task, time, id) WHERE token IS NULL AND failed_at IS NULL;
CREATE INDEX IF NOT EXISTS mexti_held ON mexti_entries (token) WHERE token IS NOT NULL;
CREATE INDEX IF NOT EXISTS mexti_failed ON mexti_entries (task, failed_at, id) WHERE failed_at IS NOT NULL;

CREATE TABLE IF NOT EXISTS mexti_leases (
    token bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    task bytea NOT NULL,
    name bytea NOT NULL,
    renewed bigint NOT NULL,
    until bigint NOT NULL,
    step bigint NOT NULL DEFAULT 0,
    since bigint NOT NULL,
    host bytea NOT NULL,
    batch smallint NOT NULL,
    due bigint NOT NULL,
    failures bigint NOT NULL,
    note bytea,
    UNIQUE (task, name)
) WITH (vacuum_truncate = false);

-- What is to become of entries that were locked when their runs ended.
CREATE TABLE IF NOT EXISTS mexti_fates (
    task bytea NOT NULL,
    id bytea NOT NULL,
    token bigint NOT NULL,
    fate bytea NOT NULL,
    PRIMARY KEY (task, id)
);

CREATE TABLE IF NOT EXISTS mexti_kills (
    task bytea NOT NULL,
    token bigint NOT NULL,
    id bytea NOT NULL,
    PRIMARY KEY (task, token, id)
);

CREATE TABLE IF NOT EXISTS mexti_workers (
    task bytea NOT NULL,
    worker bytea NOT NULL,
    renewed bigint NOT NULL,
    until bigint NOT NULL,
    PRIMARY KEY (task, worker)
) WITH (fillfactor = 50);

CREATE TABLE IF NOT EXISTS mexti_worker_notes (
    task bytea NOT NULL,
    worker bytea NOT NULL,
    note bytea NOT NULL,
    PRIMARY KEY (task, worker)
) WITH (fillfactor = 50);

CREATE TABLE IF NOT EXISTS mexti_history (
    task bytea NOT NULL,
    number bigint GENERATED ALWAYS AS IDENTITY,
    failure smallint NOT NULL,
    record bytea NOT NULL,
    PRIMARY KEY (task, number)
);

-- The dashboard's counts, for each slot of time. The empty name has those of the whole namespace.
CREATE TABLE IF NOT EXISTS mexti_counts (
    namespace bytea NOT NULL,
    name bytea NOT NULL,
    slot bigint NOT NULL,
    period bigint NOT NULL,
    n0 bigint NOT NULL,
    n1 bigint NOT NULL,
    n2 bigint NOT NULL,
    n3 bigint NOT NULL,
    PRIMARY KEY (namespace, name, slot)
);

INSERT INTO mexti_format (version) SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM mexti_format);
