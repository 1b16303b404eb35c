//! The mail that a line's output goes out in, where MAILTO is set.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use crate::cli::text;
use crate::job::{Outcome, Program, Status};
use crate::os::{process, user};

/// The settings that go into headers.
pub const HEADERS: [&str; 4] = ["MAILTO", "MAILFROM", "CONTENT_TYPE", "CONTENT_TRANSFER_ENCODING"];

/// For those and any other setting that each line has a copy of.
pub const LONGEST_VALUE: usize = 4096;

pub struct Mail {
    head: String,
    /// Any command may stand here, as it could not in the subject.
    signature: String,
    sender: Option<OsString>,
    /// The job's, whose user and environment sendmail gets.
    job: Program,
    is_only_for_failures: bool,
}

/// What a mail says of its line. None of it has control characters.
pub struct Origin<'a> {
    pub user: &'a str,
    pub task: &'a str,
    pub line: &'a str,
}

/// On the daemon's PATH, or where mail servers put it.
pub fn find_sendmail() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
    let folders = folders.chain(["/usr/sbin".into(), "/usr/lib".into()]);
    folders.map(|folder| folder.join("sendmail")).find(|file| user::may_execute(file))
}

pub fn check_header(name: &str, value: &[u8]) -> Result<(), String> {
    let breaks_line = value.iter().any(|&byte| byte.is_ascii_control() && byte != b'\t');
    if breaks_line { Err(format!("{name} has a control character")) } else { Ok(()) }
}

/// With the value of each `$NAME` and `${NAME}`, as in cronie. One that is not set is empty.
pub fn expand(name: &str, text: &OsStr, value_of: impl Fn(&str) -> Option<OsString>) -> Result<String, String> {
    let text = text.to_string_lossy();
    let mut pieces = text.split('$');
    let mut expanded = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match variable_in_front(piece) {
            Some((variable, rest)) => {
                expanded.extend([&value_of(variable).unwrap_or_default().to_string_lossy(), rest])
            }
            None => expanded.extend(["$", piece]),
        }
        if expanded.len() > LONGEST_VALUE {
            return Err(format!("{name} has more than {LONGEST_VALUE} bytes with its variables"));
        }
    }
    check_header(name, expanded.as_bytes()).map(|()| expanded)
}

/// Also gives what follows.
fn variable_in_front(text: &str) -> Option<(&str, &str)> {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let (name, rest) = match text.strip_prefix('{') {
        Some(braced) => braced.split_once('}')?,
        None => text.split_at(text.find(|letter| !is_in_name(letter)).unwrap_or(text.len())),
    };
    let is_name = name.starts_with(|letter: char| !letter.is_ascii_digit()) && name.chars().all(is_in_name);
    is_name.then_some((name, rest))
}

impl Mail {
    /// `headers` are the values of [`HEADERS`].
    pub fn new(
        headers: [Option<String>; 4],
        origin: Origin,
        job: &Program,
        is_only_for_failures: bool,
    ) -> Option<Self> {
        let ([to, sender, kind, encoding], Origin { user, task, line }) = (headers, origin);
        let (to, host) = (to?, text::printable(process::host_name()));
        let from = sender.clone().unwrap_or(format!("{user} (Cron Daemon)"));
        let (kind, encoding) = (kind.unwrap_or("text/plain; charset=UTF-8".into()), encoding.unwrap_or("8bit".into()));
        let head = format!(
            "From: {from}\nTo: {to}\nSubject: Cron <{user}@{host}> {task}\nAuto-Submitted: auto-generated\n\
             MIME-Version: 1.0\nContent-Type: {kind}\nContent-Transfer-Encoding: {encoding}\n\n"
        );
        // Plain words behind output in base64 would spoil it.
        let is_plain = ["7bit", "8bit", "binary"].iter().any(|plain| encoding.eq_ignore_ascii_case(plain));
        let signature = if is_plain { format!("\n-- \n{line}\n") } else { String::new() };
        Some(Self { head, signature, sender: sender.map(Into::into), job: job.clone(), is_only_for_failures })
    }

    pub fn is_due_for(&self, outcome: &Outcome) -> bool {
        outcome.output.as_ref().is_some_and(|output| !output.is_empty())
            && !(self.is_only_for_failures && outcome.status == Status::Completed)
    }

    /// What sends it. `None` if there is no sendmail.
    pub fn program(&self, outcome: &Outcome) -> Option<Program> {
        // With -t the addresses come from the header, where none can pass for an option.
        let mut arguments: Vec<OsString> = vec![find_sendmail()?.into(), "-i".into(), "-t".into()];
        arguments.extend(self.sender.iter().flat_map(|sender| ["-f".into(), sender.clone()]));
        let mut input = [self.head.as_bytes(), outcome.output.as_deref().unwrap_or_default()].concat();
        if !self.signature.is_empty() {
            input.extend(format!("{}{}", self.signature, outcome.reason).trim_end().bytes().chain(*b"\n"));
        }
        Some(Program { arguments, input, ..self.job.clone() })
    }
}
