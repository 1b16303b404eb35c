//! Hears of each run: logs it, mails its output, and gives an `@reboot` line its history.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::errands::Errands;
use super::event::Event;
use super::log::{Level, Log};
use crate::cli::crontab::Sequels;
use crate::job::Outcome;
use crate::os::process;
use crate::schedule::Span;
use crate::store::time::micros;
use crate::store::{Attempt, Id, Name, Record, Store};
use crate::worker::{self, Observer, Task};
use crate::zend::Result;

pub struct Witness {
    pub log: Rc<Log>,
    pub errands: Rc<Errands>,
    pub sequels: HashMap<Name, Sequels>,
}

impl Witness {
    fn mail(&self, task: &Name, outcome: &Outcome) {
        let mail = self.sequels.get(task).and_then(|sequels| sequels.mail.as_ref());
        let Some(mail) = mail.filter(|mail| mail.is_due_for(outcome)) else { return };
        let complaint = format!("The output of {task} was not mailed");
        match mail.program(outcome) {
            Some(program) => self.errands.add(program, complaint),
            None => self.log.say(Level::Error, &format!("{complaint}: There is no sendmail")),
        }
    }
}

impl Observer for Witness {
    fn started(&self, task: &Task, attempt: &Attempt) {
        self.log.add(&Event::started(&task.name, attempt));
    }

    fn ended(&self, task: &Task, attempt: &Attempt, outcome: &Outcome, _is_last: bool) -> Result<()> {
        self.log.add(&Event::ended(&task.name, attempt, outcome));
        self.mail(&task.name, outcome);
        Ok(())
    }

    fn missed(&self, task: &Task, _: &Id, gap: &Span) -> Result<()> {
        self.log.say(Level::Warning, &format!("{}: {}", task.name, gap.describe()));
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

    fn ended(&self, task: &Task, attempt: &Attempt, outcome: &Outcome, is_last: bool) -> Result<()> {
        self.left.set(self.left.get().saturating_sub(is_last.into()));
        let ending = worker::ending(outcome, &process::host_name(), micros(outcome.started_at));
        let record = Record { attempt: Attempt { id: Id::cron(), ..*attempt }, ending };
        if let Err(error) = self.store.record(&task.name, &record) {
            self.witness.log.say(Level::Warning, &format!("This run of {} is not in the history: {error}", task.name));
        }
        self.witness.ended(task, attempt, outcome, is_last)
    }

    fn missed(&self, task: &Task, id: &Id, gap: &Span) -> Result<()> {
        self.witness.missed(task, id, gap)
    }
}
