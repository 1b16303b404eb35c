//! Giving held entries their fates. That of an entry which an open transaction has locked waits in a
//! table of its own, from which the task's next claims apply it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::connection::Answer;
use super::entry_row::{CANCELLED, COMPLETED, EntryRow, SET, details};
use super::statement::{arguments, one_of, rows};
use super::task_row::TaskRow;
use crate::store::{Fate, Id, Micros, Settlement};

/// All that a settlement says of one entry. It is stored as a MessagePack array.
#[derive(Default, Serialize, Deserialize)]
pub struct Verdict {
    /// The time, the failures and whether it is claimed alone.
    wait: Option<(Micros, u32, bool)>,
    failed_at: Option<Micros>,
    error: Option<String>,
    /// The due time and the progress.
    advance: Option<(Micros, ByteBuf)>,
    payload: Option<ByteBuf>,
}

pub type Verdicts<'a> = HashMap<&'a Id, Verdict, foldhash::fast::RandomState>;

pub fn verdicts(settlement: &Settlement, now: Micros) -> Verdicts<'_> {
    let verdict = |fate| match fate {
        Fate::Remove => Verdict::default(),
        Fate::Wait { time, failures, alone } => Verdict { wait: Some((time, failures, alone)), ..Verdict::default() },
        Fate::Fail => Verdict { failed_at: Some(now), ..Verdict::default() },
    };
    let mut verdicts: Verdicts = settlement.fates.iter().map(|(id, fate)| (id, verdict(*fate))).collect();
    for (id, error) in &settlement.errors {
        verdicts.entry(id).and_modify(|verdict| verdict.error = Some(error.clone()));
    }
    for advance in &settlement.advances {
        let stored = (advance.due, advance.progress.clone().into());
        verdicts.entry(&advance.id).and_modify(|verdict| verdict.advance = Some(stored));
    }
    for (id, payload) in &settlement.payloads {
        verdicts.entry(id).and_modify(|verdict| verdict.payload = Some(payload.clone().into()));
    }
    verdicts
}

impl Verdict {
    /// Makes the row what it is to be. False if it is to go.
    fn apply(&self, row: &mut EntryRow) -> bool {
        if let Some((series, (_, progress))) = row.entry.series.as_mut().zip(self.advance.as_ref()) {
            series.progress = progress.to_vec();
        }
        if row.has(SET | CANCELLED) {
            return row.has(SET);
        }
        // A worker does not know of a completion that came after its run had ended.
        let is_done = row.has(COMPLETED) && row.entry.series.is_none() && row.entry.id != Id::cron();
        let entry = &mut row.entry;
        (entry.time, entry.failures, entry.alone) = self.wait.unwrap_or((entry.time, entry.failures, entry.alone));
        entry.due = self.advance.as_ref().map_or(entry.due, |advance| advance.0);
        row.failed_at = self.failed_at;
        let has_failed = entry.failures > 0 || row.failed_at.is_some();
        row.error = self.error.clone().or(row.error.take()).filter(|_| has_failed);
        !is_done && (self.wait.is_some() || self.failed_at.is_some())
    }
}

impl TaskRow<'_> {
    /// For rows that this transaction has locked.
    pub fn release(&self, held: Vec<EntryRow>, verdicts: &Verdicts) -> Answer<()> {
        let (mut kept, mut gone) = (Vec::new(), Vec::new());
        for mut row in held {
            let Some(verdict) = verdicts.get(&row.entry.id) else { continue };
            if verdict.apply(&mut row) { kept.push(row) } else { gone.push(row) }
        }
        self.delete_entries(&gone)?;
        if kept.is_empty() {
            return Ok(());
        }
        for row in kept.iter().filter(|row| !row.has(SET)) {
            if let Some(payload) = verdicts.get(&row.entry.id).and_then(|verdict| verdict.payload.as_ref()) {
                self.update_entries([row], "payload = ?3", arguments![&payload[..]])?;
            }
        }
        if let Some(time) = kept.iter().filter(|row| row.failed_at.is_none()).map(|row| row.entry.time).min() {
            self.announce(time)?;
        }
        // The rows exist, so this only updates them, each with values of its own.
        let all_details: Vec<_> =
            kept.iter().map(|row| details(row.error.as_deref(), row.entry.series.as_ref(), None)).collect();
        let values = rows(kept.iter().zip(&all_details).map(|(EntryRow { entry, failed_at, .. }, details)| {
            let (key, details) = (&self.key, details.as_ref());
            arguments![
                key,
                &entry.id,
                &b""[..],
                entry.time,
                entry.due,
                entry.failures,
                entry.alone,
                *failed_at,
                details
            ]
        }));
        let columns = "time, due, failures, alone, failed_at, details";
        let or_update = self.dialect.or_update("task, id", &format!("{columns}, token, changed"));
        self.run(
            &format!("INSERT INTO mexti_entries (task, id, payload, {columns}) VALUES ? {or_update}"),
            vec![values],
        )
    }

    pub fn put_off(&self, token: i64, locked: &[EntryRow], verdicts: &Verdicts) -> Answer<()> {
        let pack = |row: &EntryRow| rmp_serde::to_vec(&verdicts.get(&row.entry.id)).unwrap_or_default();
        let packed: Vec<_> = locked.iter().map(pack).collect();
        let values =
            rows(locked.iter().zip(&packed).map(|(row, fate)| arguments![&self.key, &row.entry.id, token, fate]));
        self.wake(&self.key);
        self.run("INSERT INTO mexti_fates (task, id, token, fate) VALUES ?", vec![values])
    }

    /// Says whether any may be left.
    pub fn apply_waiting_fates(&self) -> Answer<bool> {
        if !self.dialect.is_server() {
            return Ok(false);
        }
        let query = "SELECT id, token, fate FROM mexti_fates WHERE task = ? FOR UPDATE SKIP LOCKED";
        let fates: Vec<_> = self
            .query(query, arguments![&self.key])?
            .iter_mut()
            .map(|row| (row.id(), row.int(), row.bytes()))
            .collect();
        let mut is_any_left = fates.is_empty();
        for fates in fates.chunks(1024) {
            let read = |locking| {
                let mut rows = self.rows_with_ids(fates.iter().map(|fate| &fate.0), locking)?;
                rows.retain(|row| fates.iter().any(|(id, token, _)| row.entry.id == *id && row.token == Some(*token)));
                Answer::Ok(rows)
            };
            // One that can't be read keeps its entry for a person to look at.
            let damaged = || Verdict { failed_at: Some(self.now), ..Verdict::default() };
            let unpack = |fate| rmp_serde::from_slice(fate).unwrap_or_else(|_| damaged());
            let verdicts = fates.iter().map(|(id, _, fate)| (id, unpack(fate))).collect();
            self.release(read(self.dialect.unless_locked())?, &verdicts)?;

            let locked = read("")?;
            is_any_left |= !locked.is_empty();
            let applied = fates.iter().map(|fate| &fate.0).filter(|&id| locked.iter().all(|row| row.entry.id != *id));
            let applied: Vec<_> = applied.collect();
            if !applied.is_empty() {
                self.run("DELETE FROM mexti_fates WHERE task = ? AND id IN ?", arguments![&self.key, one_of(applied)])?;
            }
        }
        Ok(is_any_left)
    }
}
