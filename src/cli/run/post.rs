//! Runs sendmail beside the worker, which a slow mail server must not hold up.

use std::cell::RefCell;
use std::io;
use std::os::fd::BorrowedFd;
use std::rc::Rc;

use super::log::{Level, Log};
use crate::cli::crontab::Mail;
use crate::job::{Body, Outcome, Plan, Run, Status};
use crate::reactor::{self, Round, Source};
use crate::store::Name;
use crate::timer::{Nanos, SECOND, Wake};
use crate::zend::Result;

const TIMEOUT: Nanos = Nanos::from_seconds(60);

pub struct Post {
    log: Rc<Log>,
    sending: RefCell<Vec<(Name, Run)>>,
}

impl Post {
    pub fn new(log: Rc<Log>) -> Rc<Self> {
        Rc::new(Self { log, sending: RefCell::default() })
    }

    pub fn send(self: &Rc<Self>, task: &Name, mail: &Mail, outcome: &Outcome) {
        let Some(program) = mail.program(outcome) else { return self.complain(task, "There is no sendmail") };
        let plan = Plan {
            body: Body::Command(&program),
            lock: None,
            timeout: Some(TIMEOUT),
            grace: SECOND,
            capture: true,
            inherit_sockets: false,
            occurrence: None,
            leash: None,
        };
        match Run::start(&plan) {
            Ok(run) => {
                // If it can't be watched, its end is found in a later round.
                let _ = run.descriptor().map(|fd| reactor::with(|reactor| reactor.watch(fd)));
                self.sending.borrow_mut().push((task.clone(), run));
                let _ = reactor::with(|reactor| reactor.add(self.clone()));
            }
            Err(outcome) => self.complain(task, &outcome.reason),
        }
    }

    fn complain(&self, task: &Name, cause: &str) {
        self.log.say(Level::Error, &format!("The output of {task} was not mailed: {cause}"));
    }
}

impl Source for Post {
    fn due(&self) -> Wake {
        Wake::NEVER
    }

    fn is_pending(&self) -> bool {
        !self.sending.borrow().is_empty()
    }

    fn dispatch(&self, _: &Round) -> Result<usize> {
        self.sending.borrow_mut().retain_mut(|(task, run)| {
            let Some(Outcome { status, reason, output, .. }) = run.poll() else { return true };
            if status != Status::Completed {
                self.complain(task, &format!("{reason}\n{}", String::from_utf8_lossy(&output.unwrap_or_default())));
            }
            false
        });
        Ok(0)
    }

    fn descriptors(&self, each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.sending.borrow().iter().filter_map(|(_, run)| run.descriptor()).try_for_each(each)
    }

    /// The mails still go out.
    fn close(&self) {
        self.sending.take();
    }
}
