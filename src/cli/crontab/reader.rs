//! Goes through a crontab's lines.

use std::collections::HashMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

use super::command::{Parts, first_word, split_input};
use super::doubts::{doubt_about_setting, doubts_about_command, doubts_about_schedule};
use super::job::{self, Job};
use super::mail::{HEADERS, Mail};
use super::name::name_for;
use super::note::{Fault, Note};
use super::options::{self, Options};
use super::settings::{self, Settings, ZONE};
use super::zone;
use crate::cli::failure::{Failure, Result};
use crate::cli::text;
use crate::os::process;
use crate::os::user::User;

const MOST_JOBS: usize = 2000;

#[derive(Default)]
pub struct Crontab {
    pub jobs: Vec<Job>,
    pub notes: Vec<Note>,
}

#[derive(Default)]
struct Reader {
    has_users: bool,
    will_run: bool,
    crontab: Crontab,
    line: usize,
    settings: Settings,
    /// For the next command, and the line where they begin.
    options: Option<(Options, usize)>,
    /// The line of each name that is taken.
    names: HashMap<String, usize>,
}

type Step<T = ()> = std::result::Result<T, Fault>;

/// With `will_run`, what this process may not do is an error too.
pub fn read(text: &[u8], has_users: bool, will_run: bool) -> Result<Crontab> {
    let mut reader = Reader { has_users, will_run, ..Reader::default() };
    let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    for line in text.split(|&byte| byte == line_end) {
        reader.line += 1;
        match reader.read_line(line.strip_suffix(b"\r").unwrap_or(line).trim_ascii_start()) {
            Ok(()) => {}
            Err(Fault::Mistake(message)) => reader.note(true, message),
            Err(Fault::NeverOccurs(message)) => reader.note(false, message),
            Err(Fault::Php(throw)) => return Err(throw.into()),
        }
        if reader.crontab.jobs.len() > MOST_JOBS {
            return Err(Failure::new(format!("A crontab may have {MOST_JOBS} commands, and this one has more")));
        }
    }
    if let Some((_, line)) = reader.options {
        reader.line = line;
        reader.note(true, "no command follows these options; they go above their line".into());
    }
    // An export that has failed leaves such a file.
    if reader.crontab.jobs.is_empty() && reader.crontab.notes.is_empty() {
        reader.line = 1;
        reader.note(false, "the file has no commands".into());
    }
    Ok(reader.crontab)
}

impl Reader {
    fn note(&mut self, is_error: bool, message: String) {
        self.crontab.notes.push(Note { line: self.line, is_error, message });
    }

    fn read_line(&mut self, line: &[u8]) -> Step {
        match (line, settings::split(line)) {
            ([], _) => {}
            ([b'#', ..], _) => self.read_comment(&line[line.iter().take_while(|&&byte| byte == b'#').count()..]),
            (_, Some((name, value))) => self.read_setting(name, value)?,
            _ => self.read_command(line)?,
        }
        Ok(())
    }

    fn read_comment(&mut self, comment: &[u8]) {
        if let Some(text) = options::find_in(comment) {
            let mistakes = self.options.get_or_insert((Options::default(), self.line)).0.add(&text);
            mistakes.into_iter().for_each(|mistake| self.note(true, mistake));
        } else {
            // A line that is switched off takes its options with it.
            self.options.take_if(|_| Parts::split(comment.trim_ascii()).is_ok_and(|parts| parts.check().is_ok()));
        }
    }

    fn read_setting(&mut self, name: OsString, value: &[u8]) -> Step {
        let value = settings::unquote(&name, value)?;
        if name == ZONE && !value.is_empty() {
            zone::named(value)?;
        }
        if HEADERS.iter().any(|header| name == *header) && value.as_bytes().iter().any(is_line_breaker) {
            return Err(format!("{} has a control character", name.display()).into());
        }
        doubt_about_setting(&name, value).into_iter().for_each(|doubt| self.note(false, doubt));
        self.settings.0.insert(name, value.into());
        Ok(())
    }

    fn read_command(&mut self, line: &[u8]) -> Step {
        let (mut options, _) = self.options.take().unwrap_or_default();
        let parts = Parts::split(line)?;
        job::check_schedule(&parts)?;
        let name = self.take_name(options.name.take(), &parts)?;
        let (user, rest) = self.read_user(parts.rest)?;
        let (command, input) = split_input(rest);
        if command.is_empty() {
            return Err(String::from("the command is missing").into());
        }
        let doubts = doubts_about_command(&command, input.is_some(), self.has_users);
        doubts_about_schedule(&parts.schedule).into_iter().chain(doubts).for_each(|doubt| self.note(false, doubt));

        let text = format!("{} {}", parts.schedule, text::lines(parts.rest.trim_ascii()).concat());
        let user_name =
            user.as_ref().map_or_else(|| process::user_name(process::this_user()), |user| user.name.clone());
        let task = job::task(&name, &parts, options, &self.settings)?;
        let program = job::program(command, input.unwrap_or_default(), user, &self.settings);
        let mail = Mail::new(&self.settings, &user_name, &name, &text, &program);
        self.crontab.jobs.push(Job { line: self.line, text, task, program, mail });
        Ok(())
    }

    fn take_name(&mut self, given: Option<String>, parts: &Parts) -> Step<String> {
        let name = given.unwrap_or_else(|| {
            let plain = name_for(parts);
            let numbered = (2..).map(|number| format!("{plain}-{number}"));
            [plain.clone()].into_iter().chain(numbered).find(|name| !self.names.contains_key(name)).expect("no end")
        });
        match *self.names.entry(name.clone()).or_insert(self.line) {
            line if line == self.line => Ok(name),
            line => Err(format!("the name {name} is that of line {line} already").into()),
        }
    }

    /// Also gives what follows.
    fn read_user<'a>(&self, text: &'a [u8]) -> Step<(Option<User>, &'a [u8])> {
        if !self.has_users {
            return Ok((None, text));
        }
        let (name, rest) = first_word(text);
        let unknown =
            || format!("there is no user {}; with --system, a user comes before the command", text::quoted(name));
        let user = str::from_utf8(name).ok().and_then(User::named).ok_or_else(unknown)?;
        if self.will_run && !user.is_within_reach() {
            return Err(format!("only root can run a line as {}", user.name).into());
        }
        Ok((Some(user), rest))
    }
}

fn is_line_breaker(byte: &u8) -> bool {
    byte.is_ascii_control() && *byte != b'\t'
}
