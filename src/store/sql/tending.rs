//! Renewing leases, listing them, and telling their runs to end. None of it locks an entry, and a kill
//! locks no lease.

use std::collections::{BTreeMap, HashMap};

use super::connection::Answer;
use super::entry_row::EntryRow;
use super::lease_row::killed_under;
use super::session::Session;
use super::statement::{arguments, one_of};
use super::task_row::TaskRow;
use crate::store::{Claim, Id, Micros, Name, Origin, Tended, Tending};

/// So many make a statement of about 1 MiB.
const MOST_NOTES: usize = 25;

impl<'a> Session<'a> {
    pub fn tend(&'a self, tendings: &[Tending]) -> Answer<Vec<Tended>> {
        let tasks = self.find_all(&tendings.iter().map(|tending| tending.task.clone()).collect::<Vec<_>>())?;
        let mut keys: Vec<_> = tasks.iter().map(|task| &task.key).collect();
        keys.sort();
        keys.dedup();
        let tokens_held = || {
            let leases = self.lease_rows("NULL", "task IN ? AND until > 0", vec![one_of(keys.iter().copied())])?;
            let tokens: HashMap<_, _> = leases.iter().map(|lease| ((&lease.task, &lease.name), lease.token)).collect();
            let token = |(task, tending): (&TaskRow, &Tending)| tokens.get(&(&task.key, &tending.lease)).copied();
            Answer::Ok(tasks.iter().zip(tendings).map(token).collect::<Vec<_>>())
        };
        let mut tokens = tokens_held()?;
        let held: Vec<_> =
            tokens.iter().zip(tendings).filter_map(|(token, tending)| Some(((*token)?, tending))).collect();
        if self.renew(&held)? && self.dialect.is_server() {
            // One may have been given out as lapsed just before that.
            tokens = tokens_held()?;
        }
        let notes: Vec<_> =
            held.iter().filter_map(|&(token, tending)| Some((token.into(), tending.note.as_deref()?))).collect();
        notes.chunks(MOST_NOTES).try_for_each(|notes| self.set_each("mexti_leases", "token", "note", notes))?;

        let kills = self.kills(&keys)?;
        let tended = |token| Tended { is_held: true, killed: killed_under(token, &kills) };
        Ok(tokens.into_iter().map(|token| token.map(tended).unwrap_or_default()).collect())
    }

    /// Says whether there were any.
    fn renew(&self, held: &[(i64, &Tending)]) -> Answer<bool> {
        let mut by_length = BTreeMap::<Micros, Vec<i64>>::new();
        for (token, length) in held.iter().filter_map(|(token, tending)| Some((*token, tending.length?))) {
            by_length.entry(length).or_default().push(token);
        }
        for (&length, tokens) in &by_length {
            let sql = "UPDATE mexti_leases SET renewed = ?u, until = ? WHERE token IN ? AND until > 0";
            self.run(sql, arguments![self.uptime.get().saturating_add(length), one_of(tokens.iter().copied())])?;
        }
        Ok(!by_length.is_empty())
    }

    pub fn live_claims(&'a self, names: &[Name]) -> Answer<Vec<Vec<Claim>>> {
        let tasks = self.find_all(names)?;
        let keys: Vec<_> = tasks.iter().map(|task| &task.key).collect();
        let leases = self.lease_rows("note", "task IN ?", vec![one_of(keys.iter().copied())])?;
        let mut rows = HashMap::<i64, Vec<EntryRow>>::new();
        for row in self.held_rows(&keys, "NULL")? {
            rows.entry(row.token.unwrap_or_default()).or_default().push(row);
        }
        let kills = self.kills(&keys)?;
        let states = if tasks.iter().any(|task| task.is_cron) { self.read_tasks(names)? } else { Vec::new() };

        let mut claims = HashMap::<_, Vec<Claim>>::new();
        for lease in leases.iter().filter(|lease| self.is_alive(lease)) {
            let Some(rows) = rows.remove(&lease.token) else { continue };
            let claim = Claim { killed: killed_under(lease.token, &kills), ..lease.claim(Origin::New, rows) };
            claims.entry(&lease.task).or_default().push(claim);
        }
        let of_task = |(place, task): (usize, &TaskRow)| {
            let cron = states.get(place).and_then(|state| state.definition.clone()?.cron);
            let claims = claims.get(&task.key).into_iter().flatten();
            claims.map(|claim| Claim { cron: cron.clone(), ..claim.clone() }).collect()
        };
        Ok(tasks.iter().enumerate().map(of_task).collect())
    }
}

impl TaskRow<'_> {
    pub fn mark_killed(&self, lease: &str, id: &Id) -> Answer<bool> {
        let Some(lease) = self.lease_named(lease, "")?.filter(|lease| self.is_alive(lease)) else { return Ok(false) };
        if !self.unsettled_rows(lease.token, "NULL")?.iter().any(|row| row.entry.id == *id) {
            return Ok(false);
        }
        let sql = format!("INSERT INTO mexti_kills (task, token, id) VALUES (?, ?, ?) {}", self.dialect.or_ignore());
        self.run(&sql, arguments![&self.key, lease.token, id]).map(|()| true)
    }
}
