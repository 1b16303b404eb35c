-- What later releases have added to version 1. Earlier ones pass over it, and go on using the file.

ALTER TABLE tasks ADD COLUMN terms BLOB;
ALTER TABLE tasks ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD COLUMN paced_until INTEGER;
ALTER TABLE tasks ADD COLUMN awaited INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD COLUMN paused_since INTEGER;
ALTER TABLE tasks ADD COLUMN pause_began INTEGER;
ALTER TABLE tasks ADD COLUMN pause_ended INTEGER;
ALTER TABLE entries ADD COLUMN details BLOB;
ALTER TABLE leases ADD COLUMN note BLOB;

-- Earlier releases fill the columns of `workers` by their places, so that table can gain none.
CREATE TABLE worker_notes (
    task INTEGER NOT NULL,
    worker TEXT NOT NULL,
    note BLOB NOT NULL,
    PRIMARY KEY (task, worker)
) WITHOUT ROWID;

CREATE TABLE kills (
    task INTEGER NOT NULL,
    token INTEGER NOT NULL,
    id BLOB NOT NULL,
    PRIMARY KEY (task, token, id)
) WITHOUT ROWID;

-- The dashboard's counts, for each slot of time. The empty name has those of the whole namespace.
CREATE TABLE counts (
    namespace BLOB NOT NULL,
    name BLOB NOT NULL,
    slot INTEGER NOT NULL,
    period INTEGER NOT NULL,
    n0 INTEGER NOT NULL,
    n1 INTEGER NOT NULL,
    n2 INTEGER NOT NULL,
    n3 INTEGER NOT NULL,
    PRIMARY KEY (namespace, name, slot)
) WITHOUT ROWID;
