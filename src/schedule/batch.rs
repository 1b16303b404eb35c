//! The entries of one claim, which are run in turn. A forked run, and a cron task, have a batch of one.
//!
//! Only [`Batch::plan`] and [`Skipping::work_out`] ask the calendars. The rest may be done under a lock,
//! and on any thread.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use super::calendar::{Calendars, Ruled};
use super::ledger::{Ledger, Notice};
use super::member::{Member, Plan, Sequel};
use super::policy::{Policy, Retry};
use super::running::RunNote;
use super::tally::Counts;
use crate::store::{Attempt, Claim, Ending, Micros, Origin, Record, Settlement, Status};

pub struct Batch {
    pub(super) claim: Claim,
    policy: Arc<Policy>,
    pub(super) unbegun: VecDeque<Member>,
    pub(super) running: Option<Member>,
    pub(super) ledger: Ledger,
    counts: Counts,
    /// Of a lapsed claim: what its worker has last said of the run.
    pub(super) noted: Option<RunNote>,
}

/// A cron task's occurrences that have come during its run, apart from the batch.
pub struct Skipping(Box<Plan>, Micros);

impl Skipping {
    pub fn work_out<C: Calendars>(mut self, calendars: &C) -> Ruled<Self, C> {
        self.0.dropped = self.0.series.skip(self.1, calendars)?;
        Ok(self)
    }
}

impl Batch {
    /// It has to be planned before anything else is done with it but [`Self::withdraw`].
    pub fn new(mut claim: Claim, policy: Arc<Policy>) -> Self {
        let (noted, ledger) = (RunNote::of(&claim).map(|(_, note)| note), Ledger::new(&claim));
        let unbegun = mem::take(&mut claim.entries).into_iter().map(|entry| Member { entry, plan: None }).collect();
        Self { claim, policy, unbegun, running: None, ledger, counts: Counts::default(), noted }
    }

    /// Decides what each entry that repeats is to run for. One with nothing due has its fate at once.
    pub fn plan<C: Calendars>(&mut self, calendars: &C) -> Ruled<(), C> {
        let has_verdicts = !self.claim.killed.is_empty()
            || !self.claim.completed.is_empty()
            || self.noted.as_ref().is_some_and(|note| note.failure.is_some());
        let is_lost_batch = self.claim.origin == Origin::Lapsed && self.claim.is_batch && !has_verdicts;
        if self.claim.origin == Origin::Repeated || is_lost_batch {
            return Ok(());
        }
        let mut index = 0;
        while let Some(member) = self.unbegun.get_mut(index) {
            let is_readable = !member.repeats(&self.claim) || member.plan(&self.claim, &self.policy, calendars)?;
            let has_run = member.plan.as_ref().is_none_or(|plan| plan.series.running().is_some());
            match (!is_readable || !has_run).then(|| self.unbegun.remove(index)).flatten() {
                None => index += 1,
                Some(member) if !is_readable => self.fail_damaged(member),
                Some(member) if self.claim.origin == Origin::Lapsed => member.put_back(&mut self.ledger.settlement),
                Some(mut member) => {
                    self.adopt_plan(&mut member);
                    member.put_off(&mut self.ledger);
                }
            }
        }
        Ok(())
    }

    /// The attempts that have not begun, in their order, with their payloads.
    pub fn upcoming(&self) -> impl Iterator<Item = (Attempt, &[u8])> {
        self.unbegun.iter().filter_map(|member| Some((member.attempt()?, &member.entry.payload[..])))
    }

    /// The [schedule](Self::schedule) of each that is [upcoming](Self::upcoming).
    pub fn upcoming_schedules(&self) -> impl Iterator<Item = Option<&str>> {
        self.unbegun.iter().filter(|member| member.plan.is_none() || member.attempt().is_some()).map(Member::schedule)
    }

    /// The next attempt, and its payload.
    pub fn begin(&mut self) -> Option<(Attempt, Vec<u8>)> {
        debug_assert!(self.running.is_none());
        let mut member = self.unbegun.pop_front()?;
        self.adopt_plan(&mut member);
        let member = self.running.insert(member);
        Some((member.attempt()?, mem::take(&mut member.entry.payload)))
    }

    /// That of the entry that has begun, if it repeats. A cron task's workers know their own.
    pub fn schedule(&self) -> Option<&str> {
        self.running.as_ref()?.schedule()
    }

    /// Whether the store must have the settlement before the run that has begun may start. So an
    /// occurrence of a cron task starts once, even if its worker dies.
    pub fn must_settle_first(&self) -> bool {
        self.cron_plan().is_some()
    }

    /// When an occurrence comes that has to be skipped, should the run last so long.
    pub fn next_skip(&self) -> Option<Micros> {
        self.cron_plan()?.series.next_skip()
    }

    /// `None` unless there is something to skip by now.
    pub fn skipping(&self, now: Micros) -> Option<Skipping> {
        let plan = self.cron_plan().filter(|_| self.next_skip().is_some_and(|time| time <= now))?;
        Some(Skipping(Box::new(plan.clone()), now))
    }

    pub fn skip(&mut self, Skipping(plan, _): Skipping) {
        if let Some(mut member) = self.running.take() {
            member.plan = Some(plan);
            self.record_plan(&mut member);
            self.running = Some(member);
        }
    }

    /// Ends the attempt that has begun. Says whether it was the last for its entry or occurrence.
    pub fn end(&mut self, ending: Ending, retry: Retry, now: Micros) -> bool {
        self.take_running(ending.ended_at()).is_some_and(|member| self.conclude(member, ending, retry, now))
    }

    /// The attempt that has begun has had no effect, since its entry was set or cancelled meanwhile.
    /// So a repeating entry stays as that has left it, and still owes the occurrence.
    pub fn leave_owed(&mut self) {
        self.running.iter_mut().for_each(Member::drop_series);
    }

    /// The attempt that has begun gets no fate here, but from whoever finds that the lease has lapsed.
    pub fn set_aside(&mut self) {
        self.running = None;
    }

    /// Spends the attempt that has begun, which is recorded only if it has an ending. Another follows.
    pub fn release(&mut self, ending: Option<Ending>, payload: Option<Vec<u8>>, delay: Micros, now: Micros) {
        let Some(attempt) = self.end_with(Sequel::RetryAt(now.saturating_add(delay)), now) else { return };
        self.ledger.settlement.payloads.extend(payload.map(|payload| (attempt.id.clone(), payload)));
        ending.into_iter().for_each(|ending| self.ledger.record(Record { attempt: attempt.clone(), ending }));
    }

    /// Records the attempt that has begun, and goes on as if it had ended well.
    pub fn discard(&mut self, ending: Ending, now: Micros) {
        if let Some(attempt) = self.end_with(Sequel::Done, now) {
            self.ledger.record(Record { attempt, ending });
        }
    }

    fn end_with(&mut self, sequel: Sequel, now: Micros) -> Option<Attempt> {
        let member = self.take_running(now)?;
        member.attempt().inspect(|attempt| member.end(attempt, sequel, now, &mut self.ledger))
    }

    fn take_running(&mut self, ended_at: Micros) -> Option<Member> {
        let mut member = self.running.take()?;
        if let Some(plan) = &mut member.plan {
            plan.series.progress.busy_until =
                plan.series.next_skip().filter(|&next| next <= ended_at).and(Some(ended_at));
        }
        Some(member)
    }

    /// Takes back a [`Self::begin`] whose handler was never called, and all that would follow.
    pub fn withdraw(&mut self) {
        self.running.take().into_iter().for_each(|member| member.put_off(&mut self.ledger));
        self.hand_back();
    }

    /// Those that have not begun go back as they were.
    pub fn hand_back(&mut self) {
        self.unbegun.drain(..).for_each(|member| member.put_back(&mut self.ledger.settlement));
    }

    /// As [`Self::hand_back`], for the last so many. Another process has begun those before them.
    pub fn hand_back_last(&mut self, count: usize) {
        let first = self.unbegun.len().saturating_sub(count);
        self.unbegun.drain(first..).for_each(|member| member.put_back(&mut self.ledger.settlement));
    }

    /// Whether an attempt has begun, and not ended.
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether each entry has its fate.
    pub fn is_over(&self) -> bool {
        self.running.is_none() && self.unbegun.is_empty()
    }

    /// What the store has not been given yet.
    pub fn take_settlement(&mut self) -> Option<Settlement> {
        self.ledger.take_settlement()
    }

    /// What a [`Tally`](super::Tally) has not been given yet.
    pub fn take_counts(&mut self) -> Counts {
        mem::take(&mut self.counts)
    }

    /// What the script has not been told yet.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.ledger.notices)
    }

    fn cron_plan(&self) -> Option<&Plan> {
        self.running.as_ref()?.plan.as_deref().filter(|plan| plan.is_cron_task())
    }

    /// From here on the entry can't go back as it was claimed.
    fn adopt_plan(&mut self, member: &mut Member) {
        let is_triggered = self.claim.cron.as_ref().is_some_and(|state| state.triggered.is_some());
        self.ledger.settlement.takes_trigger |=
            is_triggered && member.plan.as_ref().is_some_and(|it| it.is_cron_task());
        self.record_plan(member);
    }

    /// What an entry has dropped is recorded with its fate, and so just once. A cron task's can't wait.
    fn record_plan(&mut self, member: &mut Member) {
        if let Some(plan) = member.plan.as_mut().filter(|plan| plan.is_cron_task()) {
            self.ledger.record_dropped(&member.entry.id, mem::take(&mut plan.dropped));
            plan.store(&member.entry, member.entry.due, &mut self.ledger.settlement);
        }
    }

    fn fail_damaged(&mut self, member: Member) {
        let reason = "The entry is damaged: its rule can't be read".into();
        let ending = self.ledger.ending(Status::Failed, self.claim.since, reason);
        self.conclude_unseen(member, ending, Retry::Never, self.claim.since);
    }

    pub(super) fn conclude_unseen(&mut self, member: Member, ending: Ending, retry: Retry, now: Micros) {
        let record = member.attempt().map(|attempt| Record { attempt, ending: ending.clone() });
        let is_last = self.conclude(member, ending, retry, now);
        self.ledger.notices.extend(record.map(|record| Notice::Ended { record, is_last }));
    }

    fn conclude(&mut self, member: Member, ending: Ending, retry: Retry, now: Micros) -> bool {
        let Some(attempt) = member.attempt() else { return false };
        let sequel = match self.policy.retry_delay(&attempt, retry) {
            _ if !ending.status.is_failure() => Sequel::Done,
            Some(delay) => Sequel::RetryAt(now.saturating_add(delay)),
            None => Sequel::NoAttemptLeft,
        };
        self.counts.add(&ending, member.time());
        member.end(&attempt, sequel, now, &mut self.ledger);
        let is_silent = !self.policy.records_success && ending.output.as_ref().is_none_or(Vec::is_empty);
        match sequel {
            Sequel::Done if is_silent => self.ledger.count(&ending),
            _ => self.ledger.record(Record { attempt, ending }),
        }
        !matches!(sequel, Sequel::RetryAt(_))
    }
}
