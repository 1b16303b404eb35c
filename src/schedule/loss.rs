//! What becomes of a batch whose worker is gone.

use std::collections::VecDeque;

use super::batch::Batch;
use super::member::Member;
use super::policy::Retry;
use super::running::RunNote;
use crate::store::{Ending, Micros, Status};

impl Batch {
    /// Of several entries any may have been the cause, so none is blamed, and each is claimed alone from
    /// now on. One whose completion has been committed has ended well.
    pub fn lose(&mut self, now: Micros) {
        let mut noted = self.noted.take();
        let is_completed = |member: &Member| self.claim.completed.contains(&member.entry.id);
        let (completed, others): (VecDeque<_>, _) = self.unbegun.drain(..).partition(is_completed);
        self.unbegun = others;
        for member in completed {
            let ending = self.lost(noted.take_if(|_| !self.claim.is_batch), now);
            let ending = Ending { status: Status::Completed, reason: None, ..ending };
            self.conclude_unseen(member, ending, Retry::Never, now);
        }
        let is_killed = |member: &Member| self.claim.killed.contains(&member.entry.id);
        let blamed = match self.claim.is_batch {
            true => self.unbegun.iter().position(is_killed).and_then(|index| self.unbegun.remove(index)),
            false => self.running.take().or_else(|| self.unbegun.pop_front()),
        };
        if let Some(member) = blamed {
            let retry = if self.claim.killed.contains(&member.entry.id) { Retry::Never } else { Retry::ByPolicy };
            self.conclude_unseen(member, self.lost(noted, now), retry, now);
        }
        self.unbegun.iter_mut().chain(&mut self.running).for_each(|member| member.entry.alone = true);
        self.withdraw();
    }

    fn lost(&self, noted: Option<RunNote>, now: Micros) -> Ending {
        let (started_at, output) = noted.map_or((self.claim.since, None), |it| (it.started_at, it.output));
        let ending = self.ledger.ending(Status::Failed, started_at, "The worker was lost".into());
        Ending { duration: now.saturating_sub(started_at).max(Micros::ZERO), output, ..ending }
    }
}
