//! The process that the user starts. Its only children are workers, the dashboard's server and, as process 1,
//! orphans. So it can reap them all: a run's keeper is its worker's child.

use std::{io, mem};

use super::log::{Level, Log};
use super::messages::{FIRST, LATER, Order, READY};
use super::server::Servers;
use super::watch::Watch;
use crate::cli::arguments::{Format, RunOptions};
use crate::cli::failure::{Failure, Result};
use crate::cli::file;
use crate::os;
use crate::os::clock::Clock;
use crate::os::console::Console;
use crate::os::process::{self, Exit, Process};
use crate::os::relaunch::{Launch, Line};
use crate::os::signal::{self, Blocked, Signal};
use crate::os::trap::Trap;
use crate::timer::{Nanos, SECOND};

/// Before a worker that has died is replaced. It doubles for as long as the new ones can't start.
const FIRST_PAUSE: Nanos = SECOND;
const LONGEST_PAUSE: Nanos = Nanos::from_seconds(60);

/// A worker that is told to kill its runs has so long to record that.
const LAST_GRACE: Nanos = Nanos::from_seconds(3);

/// Signals this close are one. `timeout`, for one, signals its child and then its whole group.
const ECHO: Nanos = Nanos::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Loading,
    Serving,
    Leaving,
}

struct Worker {
    process: Process,
    /// Until it is ready or gone, when there is nothing more to hear from it.
    is_heard: bool,
    line: Line,
    role: Role,
}

struct Supervisor {
    launch: Launch,
    log: Log,
    watch: Option<Watch>,
    servers: Option<Servers>,
    /// At most one is loading, and at most one is serving.
    workers: Vec<Worker>,
    has_served: bool,
    /// How the command ends, once that is decided. It waits for the workers first.
    verdict: Option<Result<()>>,
    /// These three are on the steady clock.
    stopped_at: Option<Nanos>,
    restart_at: Option<Nanos>,
    kill_at: Option<Nanos>,
    pause: Nanos,
}

pub fn supervise(options: &RunOptions) -> Result<()> {
    let file = &options.target.file.path;
    // The images of php-fpm tell Docker to stop them with SIGQUIT.
    let stops = [Signal::SIGTERM, Signal::SIGINT, Signal::SIGQUIT].map(|signal| Trap::set(signal, false));
    // supercronic reloads on SIGUSR2.
    let hangups = [Signal::SIGHUP, Signal::SIGUSR2].map(|signal| Trap::set(signal, false));
    let deaths = Trap::set(Signal::SIGCHLD, false);
    signal::unblock_all();
    if file.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir()) || file.starts_with("/dev/stdin") {
        return Err(Failure::new(format!("{} must be a plain file, so that a reload can read it", file.display())));
    }
    let watch = options.watch.then(|| file::absolute(file)).transpose()?.map(Watch::new);
    let mut supervisor = Supervisor::new(options.format, watch).map_err(Failure::cannot("start"))?;
    supervisor.servers = options.listen.as_deref().map(Servers::listen).transpose()?;
    supervisor.spawn().map_err(Failure::cannot("start a worker"))?;

    let counts = || [stops.iter().map(Trap::count).sum(), hangups.iter().map(Trap::count).sum(), deaths.count()];
    let (mut stops_obeyed, mut hangups_obeyed) = (0, 0);
    loop {
        let seen @ [stops, hangups, _] = counts();
        if mem::replace(&mut stops_obeyed, stops) != stops {
            supervisor.obey_stop_signal();
        }
        supervisor.hear_workers();
        process::reap_children(|process, exit| supervisor.bury(process, exit));
        let has_changed = supervisor.watch.as_mut().is_some_and(Watch::has_changed);
        // Until the first worker serves, it is the one to run the `@reboot` lines.
        if supervisor.has_served && (mem::replace(&mut hangups_obeyed, hangups) != hangups || has_changed) {
            supervisor.reload();
        }
        supervisor.keep_time();
        if let Some(verdict) = supervisor.verdict.take_if(|_| supervisor.workers.is_empty()) {
            supervisor.has_served.then(|| supervisor.log.say(Level::Info, "Stopped"));
            return verdict;
        }
        let blocked = Blocked::all();
        if counts() == seen {
            supervisor.wait(&blocked).map_err(Failure::cannot("wait for the workers"))?;
        }
    }
}

impl Supervisor {
    fn new(format: Format, watch: Option<Watch>) -> io::Result<Self> {
        Ok(Self {
            log: Log::new(Console::new()?, format),
            watch,
            servers: None,
            launch: Launch::of_this_process()?,
            workers: Vec::new(),
            has_served: false,
            verdict: None,
            stopped_at: None,
            restart_at: None,
            kill_at: None,
            pause: FIRST_PAUSE,
        })
    }

    fn spawn(&mut self) -> io::Result<()> {
        self.restart_at = None;
        self.watch.iter_mut().for_each(Watch::note_loading);
        let (process, line) = self.launch.repeat(if self.has_served { LATER } else { FIRST })?;
        self.workers.push(Worker { process, is_heard: true, line, role: Role::Loading });
        Ok(())
    }

    fn spawn_another(&mut self) {
        if let Err(error) = self.spawn() {
            self.go_on_without(&format!("No worker could be started: {}", os::describe(&error)));
        }
    }

    fn reload(&mut self) {
        if self.verdict.is_none() {
            self.log.say(Level::Info, "Reloading");
            self.dismiss(Order::Stop, |role| role == Role::Loading);
            self.spawn_another();
        }
    }

    fn obey_stop_signal(&mut self) {
        match self.stopped_at {
            None => self.stop(),
            Some(at) if Clock::Steady.now() - at < ECHO => {}
            Some(_) => self.kill(),
        }
    }

    fn stop(&mut self) {
        self.stopped_at = Some(Clock::Steady.now());
        self.dismiss(Order::Stop, |_| true);
        self.verdict.get_or_insert(Ok(()));
        self.log.say(Level::Info, "Stopping once the running jobs have ended. A second signal kills them");
    }

    fn kill(&mut self) {
        self.dismiss(Order::Kill, |_| true);
        self.kill_at.get_or_insert(Clock::Steady.now() + LAST_GRACE);
        self.verdict = Some(Err(Failure::Reported));
        self.log.say(Level::Warning, "Killing the running jobs");
    }

    fn dismiss(&mut self, order: Order, is_meant: impl Fn(Role) -> bool) {
        for worker in self.workers.iter_mut().filter(|worker| is_meant(worker.role)) {
            worker.line.send(order as u8);
            // It may hang in the user's code. If it has got past that, this only stops it too.
            if worker.role == Role::Loading {
                worker.process.signal(Signal::SIGTERM);
            }
            worker.role = Role::Leaving;
        }
    }

    fn hear_workers(&mut self) {
        for index in 0..self.workers.len() {
            let worker = &mut self.workers[index];
            let (bytes, is_open) = worker.line.receive();
            worker.is_heard &= is_open && bytes.is_empty();
            if bytes.contains(&READY) && worker.role == Role::Loading {
                self.dismiss(Order::Retire, |role| role == Role::Serving);
                (self.workers[index].role, self.has_served, self.pause) = (Role::Serving, true, FIRST_PAUSE);
                self.servers.iter_mut().for_each(|servers| servers.replace(&self.launch, &self.log));
            }
        }
    }

    fn bury(&mut self, process: Process, exit: Exit) {
        self.servers.iter_mut().for_each(|servers| servers.bury(process, exit, &self.log));
        let Some(worker) = self.workers.extract_if(.., |worker| worker.process == process).next() else { return };
        let how = match exit {
            Exit::Status(status) => format!("exited with status {status}"),
            Exit::Signal(number) => format!("was ended by signal {}", signal::describe(number)),
        };
        match (worker.role, exit) {
            (Role::Leaving, Exit::Status(0) | Exit::Signal(15)) => {}
            (Role::Leaving, _) => self.log.say(Level::Error, &format!("A worker that was stopping {how}")),
            // The file's own code has stopped its scheduler.
            (Role::Serving, Exit::Status(0)) => {
                self.dismiss(Order::Stop, |_| true);
                self.verdict = Some(Ok(()));
            }
            (Role::Serving, _) => self.go_on_without(&format!("The worker {how}")),
            (Role::Loading, _) if self.has_served => self.go_on_without(&format!("The new worker {how}")),
            (Role::Loading, Exit::Status(1)) => self.verdict = Some(Err(Failure::Reported)),
            (Role::Loading, Exit::Status(2)) => self.verdict = Some(Err(Failure::Usage(String::new()))),
            (Role::Loading, _) => self.verdict = Some(Err(Failure::new(format!("The worker {how} as it started")))),
        }
    }

    fn go_on_without(&mut self, loss: &str) {
        let sequel = match self.workers.iter().map(|worker| worker.role).find(|&role| role != Role::Leaving) {
            Some(Role::Serving) => "The old version goes on".into(),
            Some(_) => "A new one is loading".into(),
            None => {
                let pause = self.pause;
                (self.restart_at, self.pause) = (Some(Clock::Steady.now() + pause), LONGEST_PAUSE.min(pause * 2));
                format!("Another starts in {} s", pause.whole_seconds())
            }
        };
        self.log.say(Level::Error, &format!("{loss}. {sequel}"));
    }

    fn keep_time(&mut self) {
        self.servers.iter_mut().for_each(|servers| servers.keep_time(&self.launch, &self.log));
        let has_come = |at: &mut Nanos| *at <= Clock::Steady.now();
        if self.restart_at.take_if(has_come).is_some() && self.verdict.is_none() {
            self.spawn_another();
        }
        if self.kill_at.take_if(has_come).is_some() {
            self.workers.iter().for_each(|worker| worker.process.signal(Signal::SIGKILL));
        }
    }

    fn wait(&self, blocked: &Blocked) -> io::Result<()> {
        let lines = self.workers.iter().filter(|worker| worker.is_heard).filter_map(|worker| worker.line.descriptor());
        let until = [self.restart_at, self.kill_at, self.watch.as_ref().map(|watch| watch.next_look)]
            .into_iter()
            .chain(self.servers.as_ref().map(|servers| servers.restart_at))
            .flatten()
            .min();
        blocked.wait(lines, until.map(|at| at - Clock::Steady.now()))
    }
}
