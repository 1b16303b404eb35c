//! Turns a line with a command into a task and its program.

use std::env;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::sync::Arc;

use super::command::Parts;
use super::mail::Mail;
use super::note::Fault;
use super::options::Options;
use super::settings::{Settings, ZONE};
use super::zone;
use crate::job::Program;
use crate::os::program::Login;
use crate::os::user::User;
use crate::reactor::cron::{Cron, Error};
use crate::reactor::this_second;
use crate::schedule::{CatchUp, Policy};
use crate::store::Name;
use crate::worker::{Mode, Task, Timetable};

pub struct Job {
    pub line: usize,
    /// The line, fit for printing.
    pub text: String,
    /// That of an `@reboot` line has no timetable.
    pub task: Task,
    pub program: Program,
    pub mail: Option<Mail>,
}

pub fn task(name: &str, parts: &Parts, options: Options, settings: &Settings) -> Result<Task, Fault> {
    let (retry_delays, catch_up) =
        (options.retry_delays.unwrap_or_default(), options.catch_up.unwrap_or(CatchUp::None));
    Ok(Task {
        name: Name::new(name).expect("a name is short"),
        policy: Arc::new(Policy { retry_delays, catch_up, records_success: true, ..Policy::default() }),
        timeout: options.timeout,
        mode: if parts.is_at_start() { Mode::Forked(1) } else { Mode::Cron(timetable(parts, settings)?) },
    })
}

pub fn check_schedule(parts: &Parts) -> Result<(), Fault> {
    parts.check().map_err(|error| match error {
        Error::NoSuchDate => Fault::NeverOccurs(format!("the schedule {error}")),
        Error::Nickname(_) | Error::Every => Fault::Mistake(format!(
            "the schedule must be five fields, or one of @reboot, @hourly, @daily, @midnight, @weekly, @monthly, \
             @yearly and @annually, not {:.60}",
            parts.schedule
        )),
        _ => Fault::Mistake(format!("the schedule {error}")),
    })
}

fn timetable(parts: &Parts, settings: &Settings) -> Result<Timetable, Fault> {
    let zone = settings.get(ZONE).map_or_else(zone::of_system, zone::named)?;
    match Cron::new(&parts.schedule, Some(zone), this_second()) {
        Ok((cron, _)) => Ok(Timetable::new(cron)?),
        // All else has been checked.
        Err(throw) => {
            Err(throw.catch().map(|_| Fault::NeverOccurs(format!("the schedule {}", Error::AlwaysSkipped)))?)
        }
    }
}

/// `user` is the one that the line names.
pub fn program(command: Vec<u8>, input: Vec<u8>, user: Option<User>, settings: &Settings) -> Program {
    let shell = settings.get("SHELL").unwrap_or("/bin/sh".as_ref());
    let usual_home = || user.as_ref().map(|user| user.home.clone()).or_else(env::home_dir);
    let home = settings.get("HOME").map(Into::into).or_else(usual_home).unwrap_or("/".into());
    let name = user.clone().or_else(User::current).map(|user| OsString::from(user.name));

    // The daemon's USER would be wrong for another user. Later ones win.
    let mut environment = Vec::from_iter(name.clone().map(|name| ("USER".into(), name)));
    environment.extend(settings.0.clone());
    environment.extend([("SHELL".into(), shell.into()), ("HOME".into(), home.clone().into())]);
    environment.extend(name.map(|name| ("LOGNAME".into(), name)));
    let arguments = vec![shell.into(), "-c".into(), OsString::from_vec(command)];
    Program { arguments, environment, directory: None, input, login: Some(Login { user, home }) }
}
