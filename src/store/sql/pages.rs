//! A task's entries, a page at a time. Each query reads one stretch of an index, however many entries
//! have the same time.

use super::connection::{Answer, Dialect};
use super::dialect::WAITS;
use super::entry_row::{CANCELLED, Cursor, EXISTS, EntryRow};
use super::statement::{Argument, arguments, bare_list};
use super::task_row::TaskRow;
use crate::store::{EntryState, Id, Page};

const LONGEST_PAGE: usize = 1000;
const LARGEST_PAGE: usize = 4 << 20;

/// A payload up to this size is read with its row, before it is known whether it fits the page.
const SMALL: usize = LARGEST_PAGE / LONGEST_PAGE;

impl TaskRow<'_> {
    pub fn page(&self, state: EntryState, after: Option<&Cursor>, limit: usize) -> Answer<Page> {
        let limit = limit.min(LONGEST_PAGE);
        let mut rows = match state {
            EntryState::Running => self.running_after(after)?,
            _ => self.resting_after(state, after, limit + 1)?,
        };
        let count = fitting(&rows, LARGEST_PAGE).min(limit);
        let is_last = count == rows.len();
        rows.truncate(count);
        self.read_large_payloads(&mut rows)?;
        Ok(Page { entries: rows.into_iter().map(EntryRow::into_stored).collect(), is_last })
    }

    /// There are only as many as the workers hold.
    fn running_after(&self, after: Option<&Cursor>) -> Answer<Vec<EntryRow>> {
        let mut rows = self.held_rows(&[&self.key], &small_payload())?;
        rows.retain(|row| {
            let is_after = after.is_none_or(|after| (row.position(), &row.place) > (after.position, &after.place));
            is_after && row.entry.id != Id::cron() && !row.has(CANCELLED)
        });
        rows.sort_by(|a, b| (a.position(), &a.place).cmp(&(b.position(), &b.place)));
        Ok(rows)
    }

    /// First come those that differ from the cursor only in the last column, and so on.
    fn resting_after(&self, state: EntryState, after: Option<&Cursor>, limit: usize) -> Answer<Vec<EntryRow>> {
        let (condition, numbers): (_, &[_]) = match (state, self.dialect) {
            (EntryState::Waiting, _) => (WAITS, &["time"]),
            (_, Dialect::Mysql) => (self.dialect.has_failed(), &["failed_at", "time"]),
            _ => (self.dialect.has_failed(), &["failed_at"]),
        };
        let columns = [numbers, &[self.dialect.place()]].concat();
        let values: Vec<Argument> = after.map_or(Vec::new(), |after| {
            after.position[..numbers.len()].iter().map(|&number| number.into()).chain([(&after.place).into()]).collect()
        });
        let (cron, mut rows) = (Id::cron(), Vec::new());
        for equal in (0..values.len().max(1)).rev() {
            let mut stretch: String = columns[..equal].iter().map(|column| format!(" AND {column} = ?")).collect();
            if after.is_some() {
                stretch += &format!(" AND {} > ?", columns[equal]);
            }
            let from = format!(
                "{} WHERE task = ? AND id <> ? AND {condition} AND {EXISTS}{stretch} ORDER BY {} LIMIT {limit}",
                self.dialect.by_state(),
                columns[equal..].join(", ")
            );
            let arguments = arguments![&self.key, &cron].into_iter().chain(values.iter().take(equal + 1).cloned());
            rows.extend(self.entry_rows(&small_payload(), &from, arguments.collect())?);
            if rows.len() >= limit {
                break;
            }
        }
        Ok(rows)
    }

    fn read_large_payloads(&self, rows: &mut [EntryRow]) -> Answer<()> {
        let places: Vec<_> = rows.iter().filter(|row| row.size > SMALL).map(|row| row.place.clone()).collect();
        if places.is_empty() {
            return Ok(());
        }
        let from = format!("{} WHERE {}", self.dialect.by_id(), self.dialect.at_places(places.len()));
        for whole in self.entry_rows("e.payload", &from, arguments![&self.key, bare_list(&places)])? {
            if let Some(row) = rows.iter_mut().find(|row| row.place == whole.place) {
                row.entry.payload = whole.entry.payload;
            }
        }
        Ok(())
    }
}

fn small_payload() -> String {
    format!("CASE WHEN length(e.payload) <= {SMALL} THEN e.payload END")
}

/// How many of the first rows it takes for their payloads to reach so many bytes.
pub fn fitting(rows: &[EntryRow], bytes: usize) -> usize {
    let mut total = 0;
    let has_room = |row: &&EntryRow| {
        total += row.size;
        total - row.size < bytes
    };
    rows.iter().take_while(has_room).count()
}
