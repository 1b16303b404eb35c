//! History for a run that no entry of this store has led to.

use crate::store::time::SECOND;
use crate::store::{ClaimRequest, Fate, Id, Name, NewEntry, Origin, Record, Result, Store};

/// Another host that does the same at the same moment may take our entry.
const TRIES: usize = 5;

impl dyn Store {
    /// A record comes only with a lease, so this makes an entry and settles it at once. The task
    /// must have no entries of its own.
    pub fn add_to_history(&self, task: &Name, record: Record) -> Result<()> {
        let host = &record.ending.host;
        self.define(task, None, true)?;
        for number in 0..TRIES {
            let lease = &format!("{host}-{}-{}-{number}", std::process::id(), record.ending.ended_at().0);
            let id = Id::new(lease).unwrap_or_else(Id::cron);
            self.put(task, &[NewEntry { id, time: crate::store::Micros::ZERO, payload: Vec::new() }])?;
            let request =
                ClaimRequest { lease, length: SECOND * 30, host, limit: 100, is_cron: false, ..Default::default() };
            let Some(claim) = self.claim(task, &request)?.claim else { continue };
            let mut settlement = claim.settlement();
            settlement.fates = claim.entries.into_iter().map(|entry| (entry.id, Fate::Remove)).collect();
            if claim.origin != Origin::Lapsed {
                settlement.record(record.attempt, record.ending);
                return self.settle(task, &settlement).map(drop);
            }
            self.settle(task, &settlement)?;
        }
        Ok(())
    }
}
