//! The executor that gives each attempt a child of its own, and a claim of its own.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;

use super::desk::{Desk, Underway};
use super::executor::Executor;
use super::fault::{Fault, Step};
use super::prospect::earlier;
use super::remark::classify;
use super::run_object::zone_of;
use super::run_watch::{RunWatch, WATCH_INTERVAL};
use super::shared::Shared;
use super::task::Task;
use super::tenure::Tenure;
use super::turn::Turn;
use super::{in_worker, tender};
use crate::job::{Body, Lines, Outcome, Plan, Program, Remark, Run, Work};
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::os::signal::Blocked;
use crate::reactor;
use crate::schedule::Batch;
use crate::store::time::{micros, seconds};
use crate::store::{Attempt, Micros};
use crate::zend::engine;

/// From a timeout until what is left of the run is killed, as for a `Job`.
const GRACE: Nanos = Nanos::from_seconds(5);

pub struct Forking {
    concurrency: usize,
    children: RefCell<Vec<(Run, Underway)>>,
    /// For a store in memory, which no other thread can reach: when the runs were last looked after.
    tended_at: Cell<Micros>,
}

impl Forking {
    pub fn new(concurrency: usize) -> Self {
        Self { concurrency, children: RefCell::default(), tended_at: Cell::default() }
    }

    /// One attempt, until its child is on its way.
    fn start(&self, turn: &Turn, tenure: &Arc<Tenure>) -> Step {
        let (shared, desk, is_frozen) = (turn.shared, turn.desk, turn.shared.access.is_frozen());
        let Some(work) = shared.scheduler.work(desk.place) else { return Ok(()) };
        let Some(underway) = turn.begin(tenure, &zone_of(&desk.task)?, Clock::Boot.now())? else { return Ok(()) };
        if is_frozen && let Work::Php(handler) = &work {
            return in_worker::attempt(turn, handler, underway).map(drop);
        }
        let started = fork(shared, &desk.task, &work, &underway);
        if !started.as_ref().is_err_and(|outcome| outcome.remark == Some(Remark::Lacked)) {
            shared.scheduler.observer().inspect(|observer| observer.started(&desk.task, &underway.attempt));
        }
        match started {
            Ok(run) if is_frozen => end(shared, desk, underway, Outcome { duration: Nanos::ZERO, ..wait_for(run) }),
            Ok(run) => self.adopt(shared, desk, run, underway),
            Err(outcome) => end(shared, desk, underway, *outcome),
        }
        Ok(())
    }

    fn adopt(&self, shared: &Shared, desk: &Desk, run: Run, underway: Underway) {
        let Underway { tenure, attempt, started_at, .. } = &underway;
        tenure.watch(RunWatch::new(run.leash(), attempt.clone(), *started_at, desk.presence.clone()));
        // If it can't be watched, its end is found in a later round.
        let _ = run.descriptor().map(|fd| reactor::with(|reactor| reactor.watch(fd)));
        shared.capacity.borrow_mut().add_child();
        self.children.borrow_mut().push((run, underway));
        // One that ended before it was watched has sent no signal.
        self.poll(shared, desk, self.children() - 1);
    }

    /// Says whether that child has ended.
    fn poll(&self, shared: &Shared, desk: &Desk, index: usize) -> bool {
        let mut children = self.children.borrow_mut();
        let (run, underway) = &mut children[index];
        let outcome = run.poll();
        pass_on(shared, &desk.task, &underway.attempt, run.take_lines());
        let Some(outcome) = outcome else { return false };
        let (_, underway) = children.remove(index);
        drop(children);
        shared.capacity.borrow_mut().remove_child();
        end(shared, desk, underway, outcome);
        true
    }

    fn tenures(&self) -> Vec<Arc<Tenure>> {
        self.children.borrow().iter().map(|(_, underway)| underway.tenure.clone()).collect()
    }

    /// Records the occurrences of a cron task that have come since its run began.
    fn skip(&self, Turn { shared, desk, .. }: &Turn) -> Step {
        for tenure in self.tenures() {
            let now = desk.claims.now(&shared.access);
            let Some(skipping) = tenure.with_batch(|batch| batch.skipping(now)) else { continue };
            let skipping =
                skipping.work_out(&shared.access.calendars).map_err(|it| Fault::of_rules(&tenure.task, it))?;
            desk.step(&tenure, |batch| batch.skip(skipping));
            tenure.post(|_| ());
        }
        Ok(())
    }
}

impl Executor for Forking {
    fn appetite(&self) -> usize {
        usize::from(self.children() < self.concurrency)
    }

    fn forks(&self) -> bool {
        true
    }

    fn take(&self, turn: &Turn, tenure: Arc<Tenure>) -> Step {
        let started = turn.desk.with_in_hand(&tenure, || self.start(turn, &tenure));
        if turn.shared.access.is_ours() {
            turn.desk.hand_back(&tenure);
        }
        started
    }

    fn go_on(&self, turn: &Turn) -> Step {
        let access = &turn.shared.access;
        if access.is_in_memory && self.children() > 0 {
            self.tended_at.set(access.local_now());
            tender::tend(&*access.store, &self.tenures().into_iter().map(|it| (it, false)).collect::<Vec<_>>());
        }
        if turn.desk.task.timetable().is_some() { self.skip(turn) } else { Ok(()) }
    }

    fn due(&self, shared: &Shared, desk: &Desk) -> Option<Micros> {
        let children = self.children.borrow();
        // A cron task has one run at a time.
        let skip = children.first()?.1.tenure.with_batch(|batch| batch.next_skip());
        let tend = shared.access.is_in_memory.then(|| self.tended_at.get() + micros(WATCH_INTERVAL));
        earlier(skip.map(|time| desk.claims.prospect().to_local(time)), tend)
    }

    fn children(&self) -> usize {
        self.children.borrow().len()
    }

    fn collect(&self, shared: &Shared, desk: &Desk) -> bool {
        let (before, mut index) = (self.children(), 0);
        while index < self.children() {
            index += usize::from(!self.poll(shared, desk, index));
        }
        index < before
    }

    fn descriptors(&self, each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.children.borrow().iter().filter_map(|(run, _)| run.descriptor()).try_for_each(each)
    }

    fn kill(&self) {
        self.children.borrow().iter().for_each(|(run, _)| run.kill());
    }

    /// Closing a run's descriptor kills it.
    fn close(&self, _: &Shared, _: &Desk) -> Box<dyn Any> {
        Box::new(self.children.take().into_iter().map(|(_, underway)| underway).collect::<Vec<_>>())
    }
}

/// Of a child that runs under that claim. `name` is the task's.
pub(super) fn plan_of<'a>(shared: &Shared, task: &Task, name: &'a str, tenure: &Tenure, body: Body<'a>) -> Plan<'a> {
    let wants_lines = shared.scheduler.observer().is_some_and(|observer| observer.wants_lines());
    let (timeout, leash) = (task.timeout, Some(tenure.safe_until()));
    Plan { name, timeout, grace: GRACE, wants_lines, classify, leash, ..Plan::new(body) }
}

/// The error is the outcome of a run that did not begin.
fn fork(shared: &Shared, task: &Task, work: &Work, underway: &Underway) -> Result<Run, Box<Outcome>> {
    let Underway { tenure, attempt, shown, .. } = underway;
    let start = |body: Body| {
        let (name, occurrence) = (task.name.to_string(), Some(shown.occurrence.clone()));
        Run::start(&Plan { occurrence, ..plan_of(shared, task, &name, tenure, body) })
    };
    match work {
        Work::Command(program) => start(Body::Command(&with_variables(program, task, attempt))),
        Work::Php(handler) => start(Body::Php(&|| handler.call(&[shown.run.clone().into()]))),
    }
}

fn with_variables(program: &Program, task: &Task, attempt: &Attempt) -> Program {
    let variables: [(&str, OsString); 4] = [
        ("MEXTI_TASK", OsStr::from_bytes(task.name.bytes()).into()),
        ("MEXTI_ID", OsStr::from_bytes(attempt.id.given().unwrap_or_default()).into()),
        ("MEXTI_DUE", seconds(attempt.due).to_string().into()),
        ("MEXTI_ATTEMPT", attempt.number.to_string().into()),
    ];
    let mut program = program.clone();
    program.environment.extend(variables.map(|(name, value)| (name.into(), value)));
    program
}

fn wait_for(mut run: Run) -> Outcome {
    loop {
        if let Some(outcome) = run.poll() {
            return outcome;
        }
        let _ = Blocked::all().wait(run.descriptor(), None);
    }
}

pub(super) fn pass_on(shared: &Shared, task: &Task, attempt: &Attempt, Lines { lines, dropped }: Lines) {
    let gap = (dropped > 0).then(|| format!("[... {dropped} bytes left out ...]").into_bytes());
    for line in lines.iter().chain(&gap) {
        shared.scheduler.observer().inspect(|observer| observer.printed(task, attempt, line));
    }
}

/// A run that could not begin for lack of processes, descriptors or memory has not failed, and waits.
fn end(shared: &Shared, desk: &Desk, underway: Underway, outcome: Outcome) {
    if outcome.remark != Some(Remark::Lacked) {
        desk.end(&shared.access, underway, outcome);
        return;
    }
    desk.step(&underway.tenure, Batch::withdraw);
    run_short(shared, desk, &outcome);
}

pub(super) fn run_short(shared: &Shared, desk: &Desk, outcome: &Outcome) {
    if shared.capacity.borrow_mut().run_short(shared.access.local_now()) {
        let (task, reason) = (&desk.task.name, &outcome.reason);
        engine::log(&format!("mexti: the task {task} has to wait. {reason}. Runs begin as soon as they can"));
    }
}
