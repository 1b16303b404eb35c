//! Claiming a task's entries. A claim passes over every row that is locked.

use super::connection::Answer;
use super::entry_row::COMPLETED;
use super::lease_row::{HAS_LEASE_NAMED, LeaseRow, killed_under};
use super::session::Session;
use super::statement::arguments;
use super::taking::Taken;
use super::task_row::TaskRow;
use crate::store::time::MILLISECOND;
use crate::store::{Claim, ClaimRequest, Look, Micros, Name, Origin, Pace};

/// Nothing tells of a rollback, so what is locked is tried again after so long.
const WHILE_LOCKED: Micros = Micros(100 * MILLISECOND.0);

/// One request, with what it has learnt of its task.
pub struct Claiming<'a> {
    task: TaskRow<'a>,
    request: &'a ClaimRequest<'a>,
    has_fates: bool,
    is_awaited: bool,
    mark: Option<Micros>,
    /// They are read only if one is to be given again or they have to be counted.
    leases: Vec<LeaseRow>,
    /// Of the leases that have not been read.
    first_lapse: Option<Micros>,
}

impl<'a> Claiming<'a> {
    /// With `locks`, requests that have a limit take turns, so that it holds across workers.
    pub fn new(session: &'a Session<'a>, name: &Name, request: &'a ClaimRequest, locks: bool) -> Answer<Self> {
        let (has_fates, first_lapse) = (session.dialect.has_fates("t.task"), session.dialect.first_lapse("t.task"));
        let mut more = format!(", {HAS_LEASE_NAMED}, {first_lapse}, {has_fates}");
        let mut joins = "";
        if has_limits(request) {
            if locks {
                let key = session.key_without_row(name);
                session.lock("SELECT 1 FROM mexti_progress WHERE task = ?", arguments![&key])?;
            }
            more += ", p.awaited, p.paced_until";
            joins = "LEFT JOIN mexti_progress p ON p.task = t.task";
        }
        let mut task = session.find_by(std::slice::from_ref(name), &more, joins, arguments![request.lease])?.remove(0);
        let (is_repeat, first_lapse) = (task.more.flag(), task.more.maybe_time());
        let (has_fates, is_awaited, mark) = (task.more.flag(), task.more.flag(), task.more.maybe_time());
        let reads_leases =
            is_repeat || first_lapse.is_some_and(|lapse| lapse <= task.uptime.get() || request.max_leases.is_some());
        let leases =
            if reads_leases { task.lease_rows("NULL", "task = ?", arguments![&task.key])? } else { Vec::new() };
        Ok(Self {
            task,
            request,
            has_fates,
            is_awaited,
            mark,
            leases,
            first_lapse: first_lapse.filter(|_| !reads_leases),
        })
    }

    /// What [`Self::claim`] would give, if that would change nothing.
    pub fn foresee(&self) -> Answer<Option<Look>> {
        let mut look = self.look(None);
        if !self.is_served() {
            return Ok(Some(look));
        }
        let earliest = if self.task.is_paused { None } else { self.task.earliest()? };
        look.next_entry = self.within_limits(earliest);
        let writes = self.leases.iter().any(|lease| self.is_given_again(lease))
            || (self.request.limit > 0 && look.next_entry.is_some_and(|time| time <= self.task.now))
            || (self.is_full() && earliest.is_some() && !self.is_awaited)
            || self.mark > self.paced_from();
        Ok((!writes).then_some(look))
    }

    pub fn claim(mut self) -> Answer<Look> {
        let is_fate_left = self.has_fates && self.task.apply_waiting_fates()?;
        if !self.is_served() {
            return Ok(self.look(None));
        }
        let mut claim = self.old_claim()?;
        let is_lease_locked = claim.is_none() && self.leases.iter().any(|lease| !self.task.is_alive(lease));
        let (stored_mark, allowance) = (self.mark, self.allowance());
        self.mark = self.paced_from().min(self.mark).or(self.mark);
        let soon = self.task.now + WHILE_LOCKED;
        let earliest = match claim {
            _ if self.task.is_paused => None,
            None if allowance > 0 && !self.is_full() => self.take_due(allowance, &mut claim)?,
            _ => self.task.earliest()?,
        };
        if let Some(claim) = &mut claim {
            self.task.add_schedule_to(claim)?;
        }

        let is_awaited = self.is_awaited || (self.is_full() && earliest.is_some());
        if (is_awaited, self.mark) != (self.is_awaited, stored_mark) {
            let sql = "UPDATE mexti_progress SET awaited = ?, paced_until = ? WHERE task = ?";
            self.task.run(sql, arguments![is_awaited, self.mark, &self.task.key])?;
        }
        let mut look = self.look(claim);
        look.next_entry = self.within_limits(earliest.into_iter().chain(is_fate_left.then_some(soon)).min());
        if is_lease_locked {
            let alive = self.leases.iter().filter(|lease| self.task.is_alive(lease));
            look.next_lapse = alive.map(|lease| self.task.wall_time(lease.lapses_at)).chain([soon]).min();
        }
        Ok(look)
    }

    fn look(&self, claim: Option<Claim>) -> Look {
        let lapses = self.leases.iter().map(|lease| lease.lapses_at).chain(self.first_lapse);
        let next_lapse = lapses.min().map(|lapse| self.task.wall_time(lapse)).filter(|_| self.is_served());
        Look { now: self.task.now, is_defined: self.task.is_defined, claim, next_entry: None, next_lapse }
    }

    fn is_served(&self) -> bool {
        self.task.serves(self.request)
    }

    /// A lease that has been given out as lapsed may be waiting for a lock, and takes no slot.
    fn is_full(&self) -> bool {
        let taken = self.leases.iter().filter(|lease| !lease.is_given_as_lapsed);
        self.request.max_leases.is_some_and(|most| taken.count() >= most)
    }

    /// The mark of the pace, brought within its bounds. Without a pace it stays as it is.
    fn paced_from(&self) -> Option<Micros> {
        let Some(Pace { interval, slack }) = self.request.pace else { return self.mark };
        let now = self.task.now;
        Some(self.mark.unwrap_or(now).min(now.saturating_add(slack).saturating_add(interval)).max(now))
    }

    /// How many entries may be claimed now.
    fn allowance(&self) -> usize {
        let Some((pace, mark)) = self.request.pace.zip(self.paced_from()) else { return self.request.limit };
        let room = self.task.now.saturating_add(pace.slack).saturating_sub(mark).0;
        let count = usize::try_from(room)
            .map_or(0, |room| room.checked_div(pace.interval.0 as usize).map_or(usize::MAX, |steps| steps + 1));
        count.min(self.request.limit)
    }

    fn within_limits(&self, earliest: Option<Micros>) -> Option<Micros> {
        let paced = self.request.pace.zip(self.paced_from()).map(|(pace, mark)| mark.saturating_sub(pace.slack));
        let paced = paced.filter(|&time| time > self.task.now);
        earliest.filter(|_| !self.is_full() && !self.task.is_paused).map(|time| time.max(paced.unwrap_or(time)))
    }

    fn is_given_again(&self, lease: &LeaseRow) -> bool {
        lease.name == self.request.lease || !self.task.is_alive(lease)
    }

    fn old_claim(&mut self) -> Answer<Option<Claim>> {
        let mut old: Vec<_> = self.leases.iter().filter(|lease| self.is_given_again(lease)).collect();
        old.sort_by_key(|lease| lease.name != self.request.lease);
        for token in old.into_iter().map(|lease| lease.token).collect::<Vec<_>>() {
            // Its worker may have renewed it meanwhile, or be settling it.
            let condition = format!("token = ? {}", self.task.dialect.unless_locked());
            let lease = self.task.lease_rows("note", &condition, arguments![token])?.pop();
            let Some(lease) = lease.filter(|lease| self.is_given_again(lease)) else { continue };
            if let Some(claim) = self.give_again(&lease)? {
                return Ok(Some(claim));
            }
        }
        Ok(None)
    }

    fn give_again(&mut self, lease: &LeaseRow) -> Answer<Option<Claim>> {
        let (task, token) = (&self.task, lease.token);
        let origin = if lease.name == self.request.lease { Origin::Repeated } else { Origin::Lapsed };
        if origin == Origin::Lapsed {
            task.run("UPDATE mexti_leases SET until = 0 WHERE token = ?", arguments![token])?;
            self.leases
                .iter_mut()
                .filter(|lease| lease.token == token)
                .for_each(|lease| (lease.lapses_at, lease.is_given_as_lapsed) = (Micros::ZERO, true));
            task.seal_lease(token)?;
        }
        let mut rows = task.unsettled_rows(token, if lease.is_batch { "NULL" } else { "e.payload" })?;
        if rows.is_empty() {
            self.leases.retain(|lease| lease.token != token);
            return task.end_lease(token).map(|()| None);
        }
        if origin == Origin::Lapsed {
            rows.retain(|row| task.is_decided(row));
            rows.iter_mut().filter(|row| row.has(COMPLETED)).for_each(|row| row.restore_series());
        }
        let completed = rows.iter().filter(|row| row.has(COMPLETED)).map(|row| row.entry.id.clone()).collect();
        let killed = killed_under(token, &task.kills(&[&task.key])?);
        Ok((!rows.is_empty()).then(|| Claim { completed, killed, ..lease.claim(origin, rows) }))
    }

    /// Says when an entry that is left could be had.
    fn take_due(&mut self, limit: usize, new: &mut Option<Claim>) -> Answer<Option<Micros>> {
        let Some(Taken { lease, claim, earliest }) = self.task.take_due(self.request, limit, None)? else {
            let (earliest, now) = (self.task.earliest()?, self.task.now);
            if earliest.is_none_or(|time| time > now) {
                return Ok(earliest);
            }
            return Ok(self.task.earliest_after(now)?.into_iter().chain([now + WHILE_LOCKED]).min());
        };
        if let Some((pace, mark)) = self.request.pace.zip(self.paced_from()) {
            self.mark = Some(mark.saturating_add(Micros(pace.interval.0.saturating_mul(claim.entries.len() as i64))));
        }
        self.leases.push(lease);
        *new = Some(claim);
        Ok(earliest)
    }
}

pub fn has_limits(request: &ClaimRequest) -> bool {
    request.max_leases.is_some() || request.pace.is_some()
}
