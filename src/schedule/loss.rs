//! What becomes of a batch whose worker is gone.

use std::collections::VecDeque;

use super::batch::Batch;
use super::member::Member;
use super::policy::Retry;
use super::running::{Failure, RunNote};
use crate::store::{Ending, Micros, Status};

impl Batch {
    /// Of several entries any may have been the cause, so none is blamed, and each is claimed alone from
    /// now on. One whose completion has been committed has ended well, and one whose failure its worker
    /// has noted has ended so.
    pub fn lose(&mut self, now: Micros) {
        let mut noted = self.noted.take();
        let is_completed = |member: &Member| self.claim.completed.contains(&member.entry.id);
        let (completed, others): (VecDeque<_>, _) = self.unbegun.drain(..).partition(is_completed);
        self.unbegun = others;
        for member in completed {
            let ending = self.lost(noted.take_if(|note| note.is_of(&member.entry.id)), now);
            let ending = Ending { status: Status::Completed, reason: None, ..ending };
            self.conclude_unseen(member, ending, Retry::Never, now);
        }
        let failure = noted.as_ref().and_then(|note| note.failure.clone());
        let is_noted = |member: &Member| noted.as_ref().is_some_and(|note| note.is_of(&member.entry.id));
        let is_killed = |member: &Member| self.claim.killed.contains(&member.entry.id);
        let is_blamed = |member: &Member| if failure.is_some() { is_noted(member) } else { is_killed(member) };
        let blamed = match self.claim.is_batch {
            true => self.unbegun.iter().position(is_blamed).and_then(|index| self.unbegun.remove(index)),
            false => self.running.take().or_else(|| self.unbegun.pop_front()),
        };
        if let Some(member) = blamed {
            let retry = failure.map_or(Retry::ByPolicy, |failure| failure.retry);
            let retry = if is_killed(&member) { Retry::Never } else { retry };
            let noted = noted.filter(|note| note.is_of(&member.entry.id));
            self.conclude_unseen(member, self.lost(noted, now), retry, now);
        }
        self.unbegun.iter_mut().chain(&mut self.running).for_each(|member| member.entry.alone = true);
        self.withdraw();
    }

    fn lost(&self, noted: Option<RunNote>, now: Micros) -> Ending {
        let (started_at, output, failure) =
            noted.map_or((self.claim.since, None, None), |it| (it.started_at, it.output, it.failure));
        let (status, reason, duration) = match failure {
            Some(Failure { reason, is_timeout: true, duration, .. }) => (Status::TimedOut, reason, duration),
            Some(Failure { reason, duration, .. }) => (Status::Failed, reason, duration),
            None => (Status::Failed, "The worker was lost".into(), now.saturating_sub(started_at).max(Micros::ZERO)),
        };
        Ending { duration, output, ..self.ledger.ending(status, started_at, reason) }
    }
}
