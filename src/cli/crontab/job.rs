//! Turns a line with a command into a task, its program, and what follows a run of it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStringExt;
use std::sync::Arc;

use super::command::Parts;
use super::mail::{self, HEADERS, Mail};
use super::note::Fault;
use super::options::Options;
use super::seconds::SIX_FIELDS;
use super::settings::{ON_FAILURE, Settings};
use crate::job::Program;
use crate::os::program::Login;
use crate::os::user::User;
use crate::reactor::cron::{Cron, Error};
use crate::reactor::date::TimeZone;
use crate::reactor::this_second;
use crate::schedule::{CatchUp, Policy};
use crate::store::Name;
use crate::timer::cron::draw_ranges;
use crate::worker::{Mode, Task, Timetable};

pub struct Job {
    pub line: usize,
    /// The line, fit for printing.
    pub text: String,
    /// That of an `@reboot` line has no timetable.
    pub task: Task,
    pub program: Program,
    pub sequels: Sequels,
}

/// What may follow a run.
pub struct Sequels {
    pub mail: Option<Mail>,
    pub on_failure: Option<Program>,
}

pub fn task(name: &str, timetable: Option<Timetable>, options: Options) -> Task {
    let policy = Policy {
        retry_delays: options.retry_delays.unwrap_or_default(),
        catch_up: options.catch_up.unwrap_or(CatchUp::None),
        jitter: options.jitter.unwrap_or_default(),
        records_success: true,
        ..Policy::default()
    };
    Task {
        name: Name::new(name).expect("a name is short"),
        policy: Arc::new(policy),
        timeout: options.timeout,
        mode: timetable.map_or(Mode::Forked(1), Mode::Cron),
    }
}

pub fn check_schedule(parts: &Parts) -> Result<(), Fault> {
    parts.check().map_err(|error| match error {
        Error::NoSuchDate => Fault::NeverOccurs(format!("the schedule {error}")),
        Error::Nickname(_) | Error::Every => Fault::Mistake(format!(
            "the schedule must be five fields, or one of @reboot, @hourly, @daily, @midnight, @weekly, @monthly, \
             @yearly and @annually, not {:.60}",
            parts.schedule
        )),
        Error::Field { .. } if parts.has_sixth_field() => Fault::Mistake(SIX_FIELDS.into()),
        _ => Fault::Mistake(format!("the schedule {error}")),
    })
}

/// Also says whether it has an occurrence left.
pub fn timetable(parts: &Parts, zone: TimeZone) -> Result<(Timetable, bool), Fault> {
    match Cron::parse(&draw_ranges(&parts.expression, 0), Some(zone), this_second()) {
        Ok((mut cron, next)) => {
            // The draw that counts is made with the store's seed.
            cron.text.clone_from(&parts.expression);
            Ok((Timetable::new(cron)?, next.is_some()))
        }
        // All else has been checked.
        Err(throw) => {
            Err(throw.catch().map(|_| Fault::NeverOccurs(format!("the schedule {}", Error::AlwaysSkipped)))?)
        }
    }
}

/// `user` is the one that the line names, and `current` the daemon's.
pub fn program(
    command: Vec<u8>,
    input: Vec<u8>,
    user: Option<User>,
    current: Option<&User>,
    settings: &Settings,
) -> Program {
    let shell = settings.get("SHELL").unwrap_or("/bin/sh".as_ref());
    let of_daemon = || env::var_os("HOME").filter(|home| !home.is_empty()).map(Into::into);
    let usual_home =
        || user.as_ref().map(|it| it.home.clone()).or_else(of_daemon).or(current.map(|it| it.home.clone()));
    let home = settings.get("HOME").map(Into::into).or_else(usual_home).unwrap_or("/".into());

    let mut environment = vec![("SHELL".into(), shell.into()), ("HOME".into(), home.clone().into())];
    if let Some(User { name, .. }) = user.as_ref().or(current) {
        environment.push(("LOGNAME".into(), name.into()));
        // The daemon's USER would be wrong for another user.
        environment.extend((!settings.has("USER")).then(|| ("USER".into(), name.into())));
    }
    let arguments = vec![shell.into(), "-c".into(), OsString::from_vec(command)];
    let login = Login { user, home, variables: settings.variables() };
    Program { arguments, environment, directory: None, input, login: Some(login) }
}

/// The values of [`HEADERS`] for a line that runs `program`.
pub fn headers(program: &Program, settings: &Settings) -> Result<[Option<String>; 4], String> {
    let value_of = |name: &str| {
        let own = program.environment.iter().find(|(it, _)| it == name).map(|(_, value)| value.clone());
        own.or_else(|| settings.get_or_inherit(name))
    };
    let expand = |name, value: Option<OsString>| value.map(|value| mail::expand(name, &value, value_of)).transpose();
    let plain = |name| settings.get(name).map(|value| value.to_string_lossy().into());
    let [to, from, kind, encoding] = HEADERS;
    let Some(to) = expand(to, settings.get(to).map(Into::into))? else { return Ok(Default::default()) };
    let from = expand(from, settings.get_or_inherit(from))?;
    Ok([Some(to), from, plain(kind), plain(encoding)].map(|value| value.filter(|value| !value.is_empty())))
}

/// It runs as the line's own command does.
pub fn on_failure(program: &Program, settings: &Settings) -> Option<Program> {
    let arguments = |command: &OsStr| vec![program.arguments[0].clone(), "-c".into(), command.into()];
    settings.get(ON_FAILURE).map(|command| Program { arguments: arguments(command), ..program.clone() })
}
