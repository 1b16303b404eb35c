//! What a server's error means to the store, whichever connection it came over.

use crate::store::sql::connection::Failure;

/// PgBouncer gives one code to all its errors. These are the ones that do not pass.
const POOLER_REFUSALS: [&str; 5] =
    ["authentication failed", "no such database", "no such user", "unsupported startup parameter", "SSL required"];

/// `state` is the SQLSTATE.
pub fn of_postgres(state: &str, cause: String) -> Failure {
    match (state, state.get(..2).unwrap_or_default()) {
        // The last two come when two processes make the same table.
        ("40001" | "40P01" | "23505" | "42P07" | "42710", _) => Failure::Conflict(cause),
        ("42P01", _) => Failure::Missing(cause),
        ("42703", _) => Failure::Foreign(cause),
        ("08P01", _) if POOLER_REFUSALS.iter().any(|words| cause.contains(words)) => Failure::Refused(cause),
        // Read-only, idle for too long, or locked; the connection, resources, a shutdown, or the disk.
        ("25006" | "25P03" | "55P03", _) | (_, "08" | "53" | "57" | "58") => Failure::Outage(cause),
        _ => Failure::Refused(cause),
    }
}

pub fn of_mysql(number: u16, cause: String) -> Failure {
    const READ_ONLY: [u16; 3] = [1290, 1792, 1836];
    const TOO_MANY: [u16; 5] = [1040, 1135, 1203, 1226, 1461];
    const NO_ROOM: [u16; 6] = [1021, 1030, 1037, 1038, 1041, 1114];
    const TOO_SLOW: [u16; 5] = [1205, 1317, 1969, 3024, 3572];
    const CLUSTER_NOT_READY: [u16; 3] = [1047, 1180, 3100];
    let passing = [&READ_ONLY[..], &TOO_MANY, &NO_ROOM, &TOO_SLOW, &CLUSTER_NOT_READY];
    match number {
        1020 | 1062 | 1213 | 1412 => Failure::Conflict(cause),
        1146 => Failure::Missing(cause),
        1054 => Failure::Foreign(cause),
        _ if ends_mysql_connection(number) || passing.iter().any(|kind| kind.contains(&number)) => {
            Failure::Outage(cause)
        }
        _ => Failure::Refused(cause),
    }
}

/// A shutdown, a broken or killed connection, or one that was idle for too long. Those from 9000 are ProxySQL's.
pub(super) fn ends_mysql_connection(number: u16) -> bool {
    matches!(number, 1053 | 1152 | 1154..=1161 | 1927 | 2002 | 2003 | 2006 | 2013 | 4031 | 9001 | 9002)
}
