//! Goes through a crontab's lines.

use std::collections::HashMap;
use std::ffi::OsString;

use super::command::{Parts, first_word};
use super::doubts::{doubt_about_setting, doubts_about_command, doubts_about_schedule};
use super::job::{self, Job, Sequels};
use super::mail::{Mail, Origin};
use super::name::name_for;
use super::note::{Fault, Note};
use super::options::{self, Options};
use super::seconds::SIX_FIELDS;
use super::settings::{self, Settings, ZONE};
use super::users::Users;
use super::zone::Zones;
use crate::cli::failure::{Failure, Result};
use crate::cli::text;
use crate::os::user::User;
use crate::timer::cron::Error;
use crate::worker::Task;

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
    users: Users,
    zones: Zones,
    /// For the next command, and the line where they begin.
    options: Option<(Options, usize)>,
    /// The line of the first setting since the last command.
    unused_setting: Option<usize>,
    /// The line of each name that is taken.
    names: HashMap<String, usize>,
    /// The last number that a name has got, for identical lines.
    numbers: HashMap<String, usize>,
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
    Ok(reader.finish())
}

impl Reader {
    fn note(&mut self, is_error: bool, message: String) {
        self.crontab.notes.push(Note { line: self.line, is_error, message });
    }

    fn warn(&mut self, doubts: impl IntoIterator<Item = String>) {
        doubts.into_iter().for_each(|doubt| self.note(false, doubt));
    }

    fn finish(mut self) -> Crontab {
        if let Some(line) = self.unused_setting.filter(|_| !self.crontab.jobs.is_empty()) {
            self.line = line;
            self.note(false, "no command follows this setting, and only supercronic applies it to those above".into());
        }
        if let Some((_, line)) = self.options {
            self.line = line;
            self.note(true, "no command follows these options; they go above their line".into());
        }
        // An export that has failed leaves such a file.
        if self.crontab.jobs.is_empty() && self.crontab.notes.is_empty() {
            self.line = 1;
            self.note(false, "the file has no commands".into());
        }
        self.crontab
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
        } else if Parts::split(comment.trim_ascii()).is_ok_and(|parts| parts.check().is_ok()) {
            // A line that is switched off takes its options and its settings with it.
            (self.options, self.unused_setting) = (None, None);
        }
    }

    fn read_setting(&mut self, name: OsString, value: &[u8]) -> Step {
        let value = settings::unquote(&name, value)?;
        if name == ZONE && !value.is_empty() {
            self.zones.get(Some(value))?;
        }
        self.settings.set(&name, value)?;
        match doubt_about_setting(&name, value) {
            Some(doubt) => self.note(false, doubt),
            None if value.is_empty() => {}
            None => _ = self.unused_setting.get_or_insert(self.line),
        }
        Ok(())
    }

    fn read_command(&mut self, line: &[u8]) -> Step {
        let (mut options, _) = self.options.take().unwrap_or_default();
        self.unused_setting = None;
        let parts = Parts::split(line)?;
        job::check_schedule(&parts)?;
        let name = self.take_name(options.name.take(), &parts)?;
        let (user, rest) = self.read_user(&parts)?;
        let command = parts.command(rest)?;
        let user_name = text::printable(user.as_ref().map_or_else(|| self.users.current_name(), |it| it.name.clone()));
        let input = command.input.clone().unwrap_or_default();
        let program = job::program(command.text.clone(), input, user, self.users.current(), &self.settings);
        self.warn(doubts_about_schedule(&parts.expression));
        self.warn(doubts_about_command(&command, &program, (!self.has_users).then_some(&self.users)));

        let text = format!("{} {}", parts.schedule, text::lines(parts.rest.trim_ascii()).concat());
        let task = self.task(&name, &parts, options)?;
        let origin = Origin { user: &user_name, task: &name, line: &text };
        let mail = Mail::new(job::headers(&program, &self.settings)?, origin, &program, command.mails_only_failures);
        let sequels = Sequels { mail, on_failure: job::on_failure(&program, &self.settings) };
        self.crontab.jobs.push(Job { line: self.line, text, task, program, sequels });
        Ok(())
    }

    fn task(&mut self, name: &str, parts: &Parts, mut options: Options) -> Step<Task> {
        if parts.is_at_start() {
            self.warn(options.jitter.take().map(|_| "jitter has no effect on an @reboot line".into()));
            return Ok(job::task(name, None, options));
        }
        let (timetable, occurs) = job::timetable(parts, self.zones.get(self.settings.get(ZONE))?)?;
        self.warn((!occurs).then(|| format!("the schedule {}", Error::Over)));
        options.jitter = options.jitter.or_else(|| self.settings.random_delay());
        Ok(job::task(name, Some(timetable), options))
    }

    fn take_name(&mut self, given: Option<String>, parts: &Parts) -> Step<String> {
        let name = given.unwrap_or_else(|| self.first_free(name_for(parts)));
        match *self.names.entry(name.clone()).or_insert(self.line) {
            line if line == self.line => Ok(name),
            line => Err(format!("the name {name} is that of line {line} already").into()),
        }
    }

    fn first_free(&mut self, plain: String) -> String {
        let number = self.numbers.entry(plain.clone()).or_insert(1);
        let mut name = plain.clone();
        while self.names.contains_key(&name) {
            *number += 1;
            name = format!("{plain}-{number}");
        }
        name
    }

    /// Also gives what follows.
    fn read_user<'a>(&self, parts: &Parts<'a>) -> Step<(Option<User>, &'a [u8])> {
        if !self.has_users {
            return Ok((None, parts.rest));
        }
        let (name, rest) = first_word(parts.rest);
        let user = self.users.named(name).ok_or_else(|| match parts.has_sixth_field() {
            true => SIX_FIELDS.into(),
            false => format!("there is no user {}; with --system, a user comes before the command", text::quoted(name)),
        })?;
        if self.will_run && !user.is_within_reach() {
            return Err(format!("only root can run a line as {}", user.name).into());
        }
        Ok((Some(user), rest))
    }
}
