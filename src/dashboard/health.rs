//! `/healthz`. It needs no password, so it names neither a task nor the store.

use super::http::Response;
use super::rows::{Counting, Row};
use super::site::Site;
use super::words::count;

/// As `mexti status --strict` judges.
pub fn check(site: &Site) -> Response {
    let rows = Row::read_all(site.store, site.lineup, site.now, Counting::Quick).ok();
    let Some(rows) = rows.filter(|rows| rows.iter().all(|row| row.error.is_none())) else {
        return Response::text(503, "The store can't be used");
    };
    match rows.iter().filter(|row| !row.is_retired() && (row.is_stalled() || row.is_stuck)).count() {
        0 => Response::text(200, "ok"),
        troubled => {
            Response::text(503, &format!("{} stalled or stuck", count(troubled as i64, "task is", "tasks are")))
        }
    }
}
