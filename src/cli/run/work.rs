//! A worker: the process that loads FILE and runs its tasks.

use std::cell::Cell;
use std::mem;
use std::rc::Rc;

use super::control::Control;
use super::errands::Errands;
use super::log::{Level, Log};
use super::messages::Order;
use super::witness::{StartWitness, Witness};
use crate::cli::app::App;
use crate::cli::arguments::RunOptions;
use crate::cli::failure::{Failure, Result};
use crate::cli::text;
use crate::os::console::Console;
use crate::os::fork;
use crate::os::relaunch::Line;
use crate::os::signal::Signal;
use crate::os::trap::Trap;
use crate::reactor::drivers::event_loop;
use crate::reactor::{self, Source};
use crate::store::time::micros;
use crate::store::{Id, NewEntry};
use crate::worker::{self, Scheduler, payload};
use crate::zend::{Obj, Value};

struct Worker {
    app: App,
    control: Rc<Control>,
    errands: Rc<Errands>,
    start_witness: Rc<StartWitness>,
}

/// The first worker's failure to start is the command's. Any other is for the log.
pub fn work(options: &RunOptions, line: Line, is_first: bool) -> Result<()> {
    // `pkill -HUP` reaches the workers too.
    let _hangups = [Signal::SIGHUP, Signal::SIGUSR2].map(|signal| Trap::set(signal, false));
    let (console, _diversion) = Console::exclusive().map_err(Failure::cannot("use the standard output"))?;
    let log = Rc::new(Log::new(console, options.format));
    let worked = match Worker::start(options, &log, line, is_first) {
        Err(failure) if is_first => return Err(failure),
        started => started.and_then(|worker| worker.run()),
    };
    let Err(failure) = worked else { return Ok(()) };
    log.say(Level::Error, &failure.into_message()?);
    Err(Failure::Reported)
}

impl Worker {
    fn start(RunOptions { target, live, .. }: &RunOptions, log: &Rc<Log>, line: Line, is_first: bool) -> Result<Self> {
        let (mut app, path) = (App::for_worker(target)?, &target.file.path);
        app.at_start.take_if(|_| !is_first);
        let errands = Errands::new(log.clone());
        let witness = Witness::new(log.clone(), errands.clone(), mem::take(&mut app.sequels), *live);
        let left = Cell::new(app.at_start.as_ref().map_or(0, |scheduler| scheduler.tasks().len()));
        let start_witness =
            Rc::new(StartWitness { witness: witness.clone(), store: app.scheduler.shared_store()?, left });

        // First, so that each round begins with the orders.
        let control = Rc::new(Control::new(line, app.scheduler.clone(), app.at_start.clone()));
        reactor::with(|reactor| reactor.add(control.clone())).map_err(Failure::cannot("listen to the supervisor"))?;
        app.scheduler.set_observer(witness);
        worker::start(&app.scheduler)?;
        if let Some(scheduler) = &app.at_start {
            scheduler.set_observer(start_witness.clone());
            run_each_task_once(scheduler)?;
        }
        for note in &app.notes {
            log.say(Level::Warning, &format!("Line {} of {}: {}", note.line, path.display(), note.message));
        }
        let (tasks, process) = (text::count(app.names.len(), "task"), std::process::id());
        log.say(Level::Info, &format!("Running {tasks} of {} in process {process}", path.display()));
        control.report_ready();
        Ok(Self { app, control, errands, start_witness })
    }

    fn run(&self) -> Result<()> {
        let generation = fork::generation();
        worker::run(&self.app.scheduler)?;
        // A handler may have forked, and this may be its child.
        if fork::generation() == generation {
            reactor::with(|reactor| event_loop::run(reactor, || self.is_done()))?;
        }
        Ok(())
    }

    /// Once the schedule has stopped.
    fn is_done(&self) -> bool {
        let is_starting =
            self.app.at_start.as_ref().is_some_and(|it| it.is_working()) && self.start_witness.left.get() > 0;
        !is_starting && (!self.errands.is_pending() || self.control.obeyed() == Some(Order::Kill))
    }
}

fn run_each_task_once(scheduler: &Obj<Scheduler>) -> Result<()> {
    for task in scheduler.tasks() {
        let (id, time) = (Id::new("").expect("a short id"), micros(reactor::now().wall));
        scheduler.store()?.put(&task.name, &[NewEntry { id, time, payload: payload::pack(&Value::NULL)? }])?;
    }
    Ok(worker::start(scheduler)?)
}
