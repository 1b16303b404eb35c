//! The dashboard under `mexti run --listen`. The supervisor has the socket, and hands it to a process that serves.
//! Connections wait in that socket while one such process follows another.

use std::net::TcpListener;
use std::os::fd::OwnedFd;
use std::os::unix::process::parent_id;

use super::log::{Level, Log};
use super::messages::SERVER;
use crate::cli::app::App;
use crate::cli::arguments::RunOptions;
use crate::cli::failure::{Failure, Result};
use crate::cli::serve::{self, Server};
use crate::os;
use crate::os::clock::Clock;
use crate::os::console::Console;
use crate::os::process::{Exit, Process};
use crate::os::relaunch::Launch;
use crate::os::signal::Signal;
use crate::os::trap::Trap;
use crate::timer::{Nanos, SECOND};

/// A server that dies is replaced at once, but no sooner than so long after its own start.
const SHORTEST_TURN: Nanos = Nanos::from_seconds(5);

/// The supervisor's side.
pub struct Servers {
    listener: TcpListener,
    serving: Option<Process>,
    leaving: Vec<Process>,
    /// Both on the steady clock.
    started_at: Option<Nanos>,
    pub restart_at: Option<Nanos>,
}

impl Servers {
    pub fn listen(address: &str) -> Result<Self> {
        Ok(Self {
            listener: serve::listen(address)?,
            serving: None,
            leaving: Vec::new(),
            started_at: None,
            restart_at: None,
        })
    }

    /// For when a worker has shown that FILE is sound.
    pub fn replace(&mut self, launch: &Launch, log: &Log) {
        self.leaving.extend(self.serving.take().inspect(|old| old.signal(Signal::SIGTERM)));
        if self.started_at.replace(Clock::Steady.now()).is_none() {
            log.say(Level::Info, &format!("The dashboard is at {}", serve::url_of(&self.listener)));
        }
        self.restart_at = None;
        match self.listener.try_clone().and_then(|listener| launch.hand_over(SERVER, listener.into())) {
            Ok(process) => self.serving = Some(process),
            Err(error) => {
                log.say(Level::Error, &format!("The dashboard could not be started: {}", os::describe(&error)));
                self.restart_at = Some(Clock::Steady.now() + SHORTEST_TURN);
            }
        }
    }

    pub fn bury(&mut self, process: Process, exit: Exit, log: &Log) {
        self.leaving.retain(|&leaving| leaving != process);
        if self.serving.take_if(|serving| *serving == process).is_some() {
            // Not at once, since a signal to all processes may be about to reach the supervisor.
            self.restart_at = self.started_at.map(|at| (at + SHORTEST_TURN).max(Clock::Steady.now() + SECOND / 10));
            if !matches!(exit, Exit::Status(0)) {
                log.say(Level::Error, "The dashboard's server has died. Another takes its place");
            }
        }
    }

    pub fn keep_time(&mut self, launch: &Launch, log: &Log) {
        if self.restart_at.is_some_and(|at| at <= Clock::Steady.now()) {
            self.replace(launch, log);
        }
    }
}

/// So that the port is free when the command has ended.
impl Drop for Servers {
    fn drop(&mut self) {
        for process in self.leaving.iter().chain(&self.serving) {
            process.signal(Signal::SIGKILL);
            _ = process.wait();
        }
    }
}

/// In the process that serves.
pub fn serve(options: &RunOptions, socket: OwnedFd) -> Result<()> {
    // `pkill -HUP` reaches it too.
    let (_hangups, supervisor) =
        ([Signal::SIGHUP, Signal::SIGUSR2].map(|signal| Trap::set(signal, false)), parent_id());
    let (console, _diversion) = Console::exclusive().map_err(Failure::cannot("use the standard output"))?;
    let server = App::inspect(&options.target).and_then(|app| Server::new(&app, options.read_only));
    let served = server.and_then(|server| server.run(socket.into(), || (), || parent_id() == supervisor));
    let Err(failure) = served else { return Ok(()) };
    Log::new(console, options.format).say(Level::Error, &format!("The dashboard: {}", failure.into_message()?));
    Err(Failure::Reported)
}
