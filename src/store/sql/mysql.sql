-- The tables of mexti's Scheduler for MySQL and MariaDB, format version 1.
-- Times are microseconds since 1970 by the server's clock. A `task` is the length of its namespace,
-- the namespace and its name, as in 7:default:mail.

CREATE TABLE IF NOT EXISTS mexti_format (
    version bigint PRIMARY KEY
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS mexti_tasks (
    task varbinary(515) PRIMARY KEY,
    namespace varbinary(255) NOT NULL,
    name varbinary(255) NOT NULL,
    defined tinyint NOT NULL DEFAULT 0,
    paused tinyint NOT NULL DEFAULT 0,
    paused_since bigint,
    pause_began bigint,
    pause_ended bigint,
    schedule mediumblob,
    since bigint,
    triggered bigint,
    terms mediumblob
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- What workers write of a task.
CREATE TABLE IF NOT EXISTS mexti_progress (
    task varbinary(515) PRIMARY KEY,
    progress mediumblob,
    completed bigint NOT NULL DEFAULT 0,
    skipped bigint NOT NULL DEFAULT 0,
    failed bigint NOT NULL DEFAULT 0,
    timed_out bigint NOT NULL DEFAULT 0,
    missed bigint NOT NULL DEFAULT 0,
    last_success bigint,
    paced_until bigint,
    awaited tinyint NOT NULL DEFAULT 0
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS mexti_entries (
    time bigint NOT NULL,
    due bigint NOT NULL,
    failures bigint NOT NULL DEFAULT 0,
    failed_at bigint,
    token bigint,
    alone tinyint NOT NULL DEFAULT 0,
    changed tinyint NOT NULL DEFAULT 0,
    task varbinary(515) NOT NULL,
    id varbinary(256) NOT NULL,
    details mediumblob,
    payload mediumblob NOT NULL,
    PRIMARY KEY (task, id),
    KEY by_state (task, token, failed_at, time, id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS mexti_leases (
    token bigint NOT NULL AUTO_INCREMENT PRIMARY KEY,
    task varbinary(515) NOT NULL,
    name varbinary(255) NOT NULL,
    renewed bigint NOT NULL,
    until bigint NOT NULL,
    step bigint NOT NULL DEFAULT 0,
    since bigint NOT NULL,
    host mediumblob NOT NULL,
    batch tinyint NOT NULL,
    due bigint NOT NULL,
    failures bigint NOT NULL,
    note mediumblob,
    UNIQUE (task, name)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- What is to become of entries that were locked when their runs ended.
CREATE TABLE IF NOT EXISTS mexti_fates (
    task varbinary(515) NOT NULL,
    id varbinary(256) NOT NULL,
    token bigint NOT NULL,
    fate mediumblob NOT NULL,
    PRIMARY KEY (task, id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS mexti_kills (
    task varbinary(515) NOT NULL,
    token bigint NOT NULL,
    id varbinary(256) NOT NULL,
    PRIMARY KEY (task, token, id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS mexti_workers (
    task varbinary(515) NOT NULL,
    worker varbinary(512) NOT NULL,
    renewed bigint NOT NULL,
    until bigint NOT NULL,
    PRIMARY KEY (task, worker)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS mexti_worker_notes (
    task varbinary(515) NOT NULL,
    worker varbinary(512) NOT NULL,
    note mediumblob NOT NULL,
    PRIMARY KEY (task, worker)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS mexti_history (
    task varbinary(515) NOT NULL,
    number bigint NOT NULL AUTO_INCREMENT,
    failure tinyint NOT NULL,
    record mediumblob NOT NULL,
    PRIMARY KEY (task, number),
    KEY (number)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- The dashboard's counts, for each slot of time. The empty name has those of the whole namespace.
CREATE TABLE IF NOT EXISTS mexti_counts (
    namespace varbinary(255) NOT NULL,
    name varbinary(255) NOT NULL,
    slot bigint NOT NULL,
    period bigint NOT NULL,
    n0 bigint NOT NULL,
    n1 bigint NOT NULL,
    n2 bigint NOT NULL,
    n3 bigint NOT NULL,
    PRIMARY KEY (namespace, name, slot)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

INSERT IGNORE INTO mexti_format (version) VALUES (1);
