//! Hears of each run: logs it, starts what follows it, and gives an `@reboot` line its history.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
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
    /// Of each run under way, the last live line that the log has taken.
    last_lines: RefCell<HashMap<(Name, Id), Vec<u8>>>,
}

impl Witness {
    pub fn new(log: Rc<Log>, errands: Rc<Errands>, sequels: HashMap<Name, Sequels>, is_live: bool) -> Rc<Self> {
        Rc::new(Self { log, errands, sequels, is_live, last_lines: RefCell::default() })
    }

    /// Not so after a flood, or for a run that was lost with another worker. The end often says why it failed.
    fn has_logged_end(&self, task: &Name, id: &Id, output: &[u8]) -> bool {
        let Some(line) = self.last_lines.borrow_mut().remove(&(task.clone(), id.clone())) else { return false };
        output.trim_ascii_end().ends_with(line.trim_ascii_end())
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
        if self.log.add_minor(&Event::printed(&task.name, attempt, line)) {
            self.last_lines.borrow_mut().insert((task.name.clone(), attempt.id.clone()), line.into());
        }
    }

    fn ended(&self, task: &Task, attempt: &Attempt, outcome: &Outcome, is_last: bool) -> Result<()> {
        let (event, status) = (Event::ended(&task.name, attempt, outcome), worker::status_of(outcome));
        if is_last && status.is_failure() {
            self.raise_alarm(&task.name, &event);
        }
        // An occurrence is skipped while the run before it goes on.
        let output = outcome.output.as_deref().unwrap_or_default();
        let is_logged = status != Status::Skipped && self.has_logged_end(&task.name, &attempt.id, output);
        self.log.add(&if is_logged { event.without_output() } else { event });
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
