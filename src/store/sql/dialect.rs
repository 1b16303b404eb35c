//! Where the SQL of the three databases differs.

use super::connection::Dialect::{self, Mysql, Postgres, Sqlite};

/// The condition for an entry that waits, in the words of its index.
pub const WAITS: &str = "token IS NULL AND failed_at IS NULL";

impl Dialect {
    /// SQLite has one writer at a time, and so no locks on rows.
    pub(super) fn is_server(self) -> bool {
        self != Sqlite
    }

    /// Microseconds since 1970, whatever the session's zone and however old its transaction.
    pub(super) fn clock(self) -> &'static str {
        match self {
            Sqlite => "0",
            Postgres => "CAST(extract(epoch FROM clock_timestamp()) * 1000000 AS bigint)",
            Mysql => "TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(6))",
        }
    }

    /// When a lease or a worker stops being alive. On SQLite, one that was renewed in the future is
    /// from before the host started again.
    pub(super) fn lapse(self) -> &'static str {
        if self == Sqlite { "CASE WHEN renewed > ?u THEN 0 ELSE until END" } else { "until" }
    }

    pub(super) fn for_update(self) -> &'static str {
        if self == Sqlite { "" } else { "FOR UPDATE" }
    }

    pub(super) fn unless_locked(self) -> &'static str {
        if self == Sqlite { "" } else { "FOR UPDATE SKIP LOCKED" }
    }

    /// The column that picks out an entry of a task, and orders those that have the same time.
    pub(super) fn place(self) -> &'static str {
        if self == Sqlite { "rowid" } else { "id" }
    }

    /// As [`Self::with_ids`], for places.
    pub(super) fn at_places(self, count: usize) -> &'static str {
        if self == Sqlite { "rowid IN (?2)" } else { self.with_ids(count) }
    }

    /// The condition for the entries of task `?1` with so many ids `?2`, which come without brackets.
    ///
    /// Given a list, PostgreSQL walks through all of a task if its statistics make that seem short. So
    /// each is looked up by itself. A row that another transaction changes during the statement is then
    /// passed over, as one that is locked would be.
    pub(super) fn with_ids(self, count: usize) -> &'static str {
        match self {
            Postgres if count > 1 => {
                "e.ctid = ANY (ARRAY(SELECT (SELECT x.ctid FROM mexti_entries x WHERE x.task = ?1 AND x.id = k.id)
                                     FROM unnest(ARRAY[?2]) k(id)))"
            }
            _ => "task = ?1 AND id IN (?2)",
        }
    }

    /// Follows a table's name. MySQL would scan a small table, and wait for every row that is locked.
    pub(super) fn by_key(self) -> &'static str {
        if self == Mysql { "FORCE INDEX (PRIMARY)" } else { "" }
    }

    /// The condition for entries that a lease holds. Only MySQL's index needs their task.
    pub(super) fn held_by(self, task: &str, token: &str) -> String {
        if self == Mysql { format!("e.task = {task} AND e.token = {token}") } else { format!("e.token = {token}") }
    }

    /// The condition for an entry that has failed, in the words of its index.
    pub(super) fn has_failed(self) -> &'static str {
        if self == Mysql { "token IS NULL AND failed_at IS NOT NULL" } else { "failed_at IS NOT NULL" }
    }

    /// The entries, as `e`, to be found by their ids.
    pub(super) fn by_id(self) -> &'static str {
        if self == Mysql { "mexti_entries e FORCE INDEX (PRIMARY)" } else { "mexti_entries AS e" }
    }

    /// The entries, as `e`, to be found by their state.
    pub(super) fn by_state(self) -> &'static str {
        if self == Mysql { "mexti_entries e FORCE INDEX (by_state)" } else { "mexti_entries AS e" }
    }

    pub(super) fn delete_by_id(self) -> String {
        format!("DELETE {}FROM {}", if self == Mysql { "e " } else { "" }, self.by_id())
    }

    /// A subquery for the time of a task's earliest entry that waits.
    pub(super) fn earliest(self, task: &str) -> String {
        // Asked for an order in a subquery, MySQL sorts all of the task. The index that it is held to has that order.
        let order = if self == Mysql { "" } else { "ORDER BY time" };
        format!("(SELECT time FROM {} WHERE e.task = {task} AND {WAITS} {order} LIMIT 1)", self.by_state())
    }

    /// A subquery for when the first of a task's leases lapses.
    pub(super) fn first_lapse(self, task: &str) -> String {
        format!("(SELECT min({}) FROM mexti_leases l WHERE l.task = {task})", self.lapse())
    }

    /// A subquery for whether a task has fates that wait for a lock.
    pub(super) fn has_fates(self, task: &str) -> String {
        if self == Sqlite { "0".into() } else { format!("(SELECT 1 FROM mexti_fates f WHERE f.task = {task} LIMIT 1)") }
    }

    /// Ends an `INSERT`, so that a row that has this key already takes these columns.
    pub(super) fn or_update(self, key: &str, columns: &str) -> String {
        let take = |column| match self {
            Mysql => format!("{column} = VALUES({column})"),
            _ => format!("{column} = excluded.{column}"),
        };
        let assignments = columns.split(", ").map(take).collect::<Vec<_>>().join(", ");
        match self {
            Mysql => format!("ON DUPLICATE KEY UPDATE {assignments}"),
            _ => format!("ON CONFLICT ({key}) DO UPDATE SET {assignments}"),
        }
    }

    /// Ends an `INSERT`, so that a row that is there already stays as it is.
    pub(super) fn or_ignore(self) -> &'static str {
        if self == Mysql { "ON DUPLICATE KEY UPDATE task = task" } else { "ON CONFLICT DO NOTHING" }
    }

    /// A table `k` with one column, which takes so many arguments.
    pub(super) fn table_of(self, column: &str, count: usize) -> String {
        match self {
            Mysql => {
                format!("({}) k", vec![format!("SELECT CAST(? AS BINARY) AS {column}"); count].join(" UNION ALL "))
            }
            _ => format!("(SELECT column1 AS {column} FROM (VALUES {}) v) k", vec!["(?)"; count].join(",")),
        }
    }

    /// PostgreSQL's plans must not depend on statistics, which a queue outdates within a second.
    pub(super) fn begin(self, is_borrowed: bool) -> &'static str {
        match self {
            Postgres if is_borrowed => "BEGIN ISOLATION LEVEL READ COMMITTED",
            Postgres => {
                "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL jit = off; SET LOCAL enable_seqscan = off;
                 SET LOCAL enable_bitmapscan = off; SET LOCAL enable_sort = off;
                 SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL idle_in_transaction_session_timeout = '5s'"
            }
            _ => "START TRANSACTION",
        }
    }
}
