//! The mail that a line's output goes out in, where MAILTO is set.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use super::settings::Settings;
use crate::cli::text;
use crate::job::{Outcome, Program};
use crate::os::{process, user};

/// The settings that go into headers.
pub const HEADERS: [&str; 3] = ["MAILTO", "MAILFROM", "CONTENT_TYPE"];

pub struct Mail {
    head: String,
    /// Any command may stand here, as it could not in the subject.
    signature: String,
    sender: Option<OsString>,
    /// The job's, whose user and environment sendmail gets.
    job: Program,
}

/// On the daemon's PATH, or where mail servers put it.
pub fn find_sendmail() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
    let folders = folders.chain(["/usr/sbin".into(), "/usr/lib".into()]);
    folders.map(|folder| folder.join("sendmail")).find(|file| user::may_execute(file))
}

impl Mail {
    /// The settings have no control characters, and the task's name has none either.
    pub fn new(settings: &Settings, user: &str, task: &str, line: &str, job: &Program) -> Option<Self> {
        let [to, from, kind] = HEADERS.map(|name| settings.get(name).map(|value| value.to_string_lossy()));
        let (to, user, host) = (to?, text::printable(user), text::printable(process::host_name()));
        let from = from.unwrap_or(format!("{user} (Cron Daemon)").into());
        let kind = kind.unwrap_or("text/plain; charset=UTF-8".into());
        let head = format!(
            "From: {from}\nTo: {to}\nSubject: Cron <{user}@{host}> {task}\nAuto-Submitted: auto-generated\n\
             MIME-Version: 1.0\nContent-Type: {kind}\nContent-Transfer-Encoding: 8bit\n\n"
        );
        Some(Self { head, signature: line.into(), sender: settings.get("MAILFROM").map(Into::into), job: job.clone() })
    }

    /// What sends it. `None` if there is no sendmail.
    pub fn program(&self, outcome: &Outcome) -> Option<Program> {
        // With -t the addresses come from the header, where none can pass for an option.
        let mut arguments: Vec<OsString> = vec![find_sendmail()?.into(), "-i".into(), "-t".into()];
        arguments.extend(self.sender.iter().flat_map(|sender| ["-f".into(), sender.clone()]));
        let ending = format!("\n-- \n{}\n{}", self.signature, outcome.reason).trim_end().to_owned() + "\n";
        let input = [self.head.as_bytes(), outcome.output.as_deref().unwrap_or_default(), ending.as_bytes()].concat();
        Some(Program { arguments, input, ..self.job.clone() })
    }
}
