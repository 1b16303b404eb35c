//! The command `mexti`: it runs a crontab, or a PHP file that returns a `Scheduler`, and shows what ran.
//!
//! Whatever comes from a file, a store or a job passes through [`text`] on its way to the terminal.

mod app;
mod arguments;
mod change;
mod check;
mod crontab;
mod entries;
mod failure;
mod file;
mod help;
mod history;
mod php_file;
mod run;
mod runs;
mod serve;
mod status;
mod store;
mod text;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Parser;

use crate::os::console::Console;
use crate::store::Name;
use crate::store::sql::{self, Dialect};
use crate::zend;
use app::App;
use arguments::{Action, Arguments, Server, Target, TaskTarget};
use failure::{Failure, Result};

/// Gives the exit status. The error is `exit()` in the user's PHP code.
pub fn main(words: Vec<OsString>) -> zend::Result<u8> {
    let performed = match Arguments::try_parse_from(words) {
        Ok(arguments) => perform(arguments.action),
        Err(error) if error.use_stderr() => Err(Failure::Usage(error.to_string())),
        Err(help) => report(|_| Ok((help.to_string(), Ok(())))),
    };
    let Err(failure) = performed else { return Ok(0) };
    let status = failure.status();
    let _ = io::stderr().write_all(failure.into_text()?.as_bytes());
    Ok(status)
}

fn perform(action: Action) -> Result<()> {
    match action {
        Action::Run(options) => run::run(&options),
        Action::Serve(options) => serve::serve(&options),
        Action::Check { file } => report(|_| check::check(&file)),
        Action::Status { target, format, strict } => {
            report(|console| status::status(&App::inspect(&target)?, format, strict, console.columns()))
        }
        Action::Ps { target, task, format } => answer(&target, |app| runs::ps(app, task.as_deref(), format)),
        Action::History { target, task, filter, format } => {
            answer(&target, |app| history::history(app, task.as_deref(), &filter, format))
        }
        Action::Entries(options) => answer(&options.task.target, |app| entries::entries(app, &options)),
        Action::Trigger(it) => change(&it, change::trigger),
        Action::Kill { task, id } => change(&task, |app, task| runs::kill(app, task, id.as_ref())),
        Action::Pause(it) => change(&it, change::pause),
        Action::Resume(it) => change(&it, change::resume),
        Action::Retry { task, id } => change(&task, |app, task| change::retry(app, task, id.as_ref())),
        Action::Cancel { task, id } => change(&task, |app, task| change::cancel(app, task, &id)),
        Action::Forget(it) => change(&it, change::forget),
        Action::Schema { server } => report(|_| Ok((schema(server).into(), Ok(())))),
    }
}

fn schema(server: Server) -> &'static str {
    sql::schema(match server {
        Server::Pgsql => Dialect::Postgres,
        Server::Mysql => Dialect::Mysql,
    })
}

fn change(TaskTarget { target, task }: &TaskTarget, change: impl FnOnce(&App, &Name) -> Result<String>) -> Result<()> {
    answer(target, |app| change(app, &app.find(task)?).map(|said| said + "\n"))
}

fn answer(target: &Target, body: impl FnOnce(&App) -> Result<String>) -> Result<()> {
    report(|_| Ok((body(&App::inspect(target)?)?, Ok(()))))
}

/// Prints the text that `body` gives, and then ends as its verdict says.
fn report(body: impl FnOnce(&Console) -> Result<(String, Result<()>)>) -> Result<()> {
    let (console, _diversion) = Console::exclusive().map_err(Failure::cannot("use the standard output"))?;
    let (text, verdict) = body(&console)?;
    match console.print(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::cannot("write the output")(error)),
        _ => verdict,
    }
}
