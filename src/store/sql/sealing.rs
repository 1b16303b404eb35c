//! Completing an entry, and finding out whether it has been.
//!
//! Both take the lock on the entry's row, and leave a mark there. So a completion either is committed
//! before the seal, which then finds it, or comes after the seal and is false.

use super::connection::Answer;
use super::entry_row::{COMPLETED, EntryRow, SEALED};
use super::task_row::TaskRow;
use crate::store::{Id, Seal};

impl TaskRow<'_> {
    pub fn complete(&self, token: i64, id: &Id) -> Answer<bool> {
        let row = self.lock_entry(id, "NULL")?.filter(|row| row.token == Some(token) && row.final_seal().is_none());
        self.mark(&row, COMPLETED).map(|()| row.is_some())
    }

    pub fn seal(&self, token: i64, ids: &[Id]) -> Answer<Vec<Seal>> {
        self.seal_rows(&self.held_among(token, ids, self.dialect.unless_locked())?)?;
        let rows = self.held_among(token, ids, "")?;
        let seal_of = |row: &EntryRow| row.final_seal().unwrap_or(Seal::Locked);
        Ok(ids.iter().map(|id| rows.iter().find(|row| row.entry.id == *id).map_or(Seal::Lost, seal_of)).collect())
    }

    /// Seals those of its entries that are not locked.
    pub fn seal_lease(&self, token: i64) -> Answer<()> {
        if !self.can_complete {
            return Ok(());
        }
        self.seal_rows(&self.rows_of_lease(token, "NULL", self.dialect.unless_locked())?)
    }

    /// Whether it is known for good if the entry has been completed.
    pub fn is_decided(&self, row: &EntryRow) -> bool {
        !self.can_complete || row.final_seal().is_some()
    }

    fn seal_rows(&self, rows: &[EntryRow]) -> Answer<()> {
        self.mark(rows.iter().filter(|row| row.final_seal().is_none()), SEALED)
    }

    fn mark<'r>(&self, rows: impl IntoIterator<Item = &'r EntryRow>, bit: i64) -> Answer<()> {
        self.update_entries(rows, &format!("changed = changed | {bit}"), Vec::new())
    }
}
