//! Hears of each run: logs it, starts what follows it, and gives an `@reboot` line its history.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::rc::Rc;

use super::errands::Errands;
use super::event::Event;
use super::log::{Level, Log};
use crate::cli::crontab::Sequels;
use crate::job::{Outcome, Program};
use crate::os::process;
use crate::schedule::Span;
use crate::store::time::micros;
use crate::store::{Attempt, Id, Name, Record, SharedStore, Status};
use crate::worker::{self, Observer, Task};
use crate::zend::Result;

pub struct Witness {
    log: Rc<Log>,
    errands: Rc<Errands>,
    sequels: HashMap<Name, Sequels>,
    is_live: bool,
    /// The runs whose output is in the log already. One that was lost with another worker is not among them.
    heard: RefCell<HashSet<(Name, Id)>>,
}

impl Witness {
    pub fn new(log: Rc<Log>, errands: Rc<Errands>, sequels: HashMap<Name, Sequels>, is_live: bool) -> Rc<Self> {
        Rc::new(Self { log, errands, sequels, is_live, heard: RefCell::default() })
    }

    /// The event is the hook's input, so no shell ever reads it.
    fn raise_alarm(&self, task: &Name, event: &Event) {
        let Some(hook) = self.sequels.get(task).and_then(|sequels| sequels.on_failure.as_ref()) else { return };
        let mut program = Program { input: event.as_json().into(), ..hook.clone() };
        program.environment.push(("MEXTI_TASK".into(), OsStr::from_bytes(task.bytes()).into()));
        self.errands.add(program, format!("MEXTI_ON_FAILURE has failed for {task}"));
    }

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

    fn wants_lines(&self) -> bool {
        self.is_live
    }

    fn printed(&self, task: &Task, attempt: &Attempt, line: &[u8]) {
        self.heard.borrow_mut().insert((task.name.clone(), attempt.id.clone()));
        self.log.add_minor(&Event::printed(&task.name, attempt, line));
    }

    fn ended(&self, task: &Task, attempt: &Attempt, outcome: &Outcome, is_last: bool) -> Result<()> {
        let (event, status) = (Event::ended(&task.name, attempt, outcome), worker::status_of(outcome));
        if is_last && status.is_failure() {
            self.raise_alarm(&task.name, &event);
        }
        // An occurrence is skipped while the run before it goes on.
        let was_heard = status != Status::Skipped
            && self.is_live
            && self.heard.borrow_mut().remove(&(task.name.clone(), attempt.id.clone()));
        self.log.add(&if was_heard { event.without_output() } else { event });
        self.mail(&task.name, outcome);
        Ok(())
    }

    fn missed(&self, task: &Task, id: &Id, gap: &Span) -> Result<()> {
        let event = Event::missed(&task.name, id, gap);
        self.log.add(&event);
        self.raise_alarm(&task.name, &event);
        Ok(())
    }
}

/// For the scheduler of the `@reboot` lines, whose own store nobody else can see.
pub struct StartWitness {
    pub witness: Rc<Witness>,
    /// The crontab's.
    pub store: SharedStore,
    /// The lines that have neither ended well nor used up their attempts.
    pub left: Cell<usize>,
}

impl Observer for StartWitness {
    fn started(&self, task: &Task, attempt: &Attempt) {
        self.witness.started(task, attempt);
    }

    fn wants_lines(&self) -> bool {
        self.witness.wants_lines()
    }

    fn printed(&self, task: &Task, attempt: &Attempt, line: &[u8]) {
        self.witness.printed(task, attempt, line);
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
