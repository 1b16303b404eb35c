//! Hears of each run: logs it, mails its output, and gives an `@reboot` line its history.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::log::{Level, Log};
use super::post::Post;
use crate::cli::crontab::Sequels;
use crate::job::{Outcome, Status};
use crate::os::process;
use crate::store::time::micros;
use crate::store::{Attempt, Id, Name, Record, Store};
use crate::worker::{self, Observer, Task};
use crate::zend::Result;

pub struct Witness {
    pub log: Rc<Log>,
    pub post: Rc<Post>,
    pub sequels: HashMap<Name, Sequels>,
}

impl Observer for Witness {
    fn started(&self, task: &Task, attempt: &Attempt) {
        self.log.started(&task.name, attempt);
    }

    fn ended(&self, task: &Task, attempt: &Attempt, outcome: &Outcome) -> Result<()> {
        self.log.ended(&task.name, attempt, outcome);
        let mail = self.sequels.get(&task.name).and_then(|sequels| sequels.mail.as_ref());
        mail.filter(|mail| mail.is_due_for(outcome)).inspect(|mail| self.post.send(&task.name, mail, outcome));
        Ok(())
    }
}

/// For the scheduler of the `@reboot` lines, whose own store nobody else can see.
pub struct StartWitness {
    pub witness: Rc<Witness>,
    /// The crontab's.
    pub store: crate::store::SharedStore,
    /// The lines that have neither ended well nor used up their attempts.
    pub left: Cell<usize>,
}

impl Observer for StartWitness {
    fn started(&self, task: &Task, attempt: &Attempt) {
        self.witness.started(task, attempt);
    }

    fn ended(&self, task: &Task, attempt: &Attempt, outcome: &Outcome) -> Result<()> {
        let is_last = outcome.status == Status::Completed || attempt.number as usize > task.policy.retry_delays.len();
        self.left.set(self.left.get().saturating_sub(is_last.into()));
        let ending = worker::ending(outcome, &process::host_name(), micros(outcome.started_at));
        let record = Record { attempt: Attempt { id: Id::cron(), ..*attempt }, ending };
        if let Err(error) = self.store.add_to_history(&task.name, record) {
            self.witness.log.say(Level::Warning, &format!("This run of {} is not in the history: {error}", task.name));
        }
        self.witness.ended(task, attempt, outcome)
    }
}
