-- Lets a call that only reads use a file that lacks additions.sql, and leave it as it is.

CREATE TEMP VIEW tasks AS
    SELECT *, NULL AS terms, 0 AS missed, NULL AS paced_until, 0 AS awaited, NULL AS pause_began, NULL AS pause_ended
    FROM main.tasks;
CREATE TEMP VIEW entries AS SELECT rowid AS rowid, *, NULL AS details FROM main.entries;
CREATE TEMP VIEW leases AS SELECT *, NULL AS note FROM main.leases;
CREATE TEMP TABLE worker_notes (task, worker, note);
CREATE TEMP TABLE kills (task, token, id);
CREATE TEMP TABLE counts (namespace, name, slot, period, n0, n1, n2, n3);
