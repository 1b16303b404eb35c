//! The parts of a line that has a command.

use super::seconds;
use crate::cli::text;
use crate::timer::cron::{Error, check_ranges};

pub struct Parts<'a> {
    /// As it is written, but with single spaces.
    pub schedule: String,
    /// The same, as [`check_ranges`] takes it.
    pub expression: String,
    fields: usize,
    /// All that follows it.
    pub rest: &'a [u8],
}

pub struct Command {
    /// For the shell.
    pub text: Vec<u8>,
    pub input: Option<Vec<u8>>,
    /// cronie's `-n`.
    pub mails_only_failures: bool,
    /// Whether `\\` has become one backslash.
    pub has_lost_backslash: bool,
}

impl<'a> Parts<'a> {
    /// The line starts with no blank.
    pub fn split(line: &'a [u8]) -> Result<Self, String> {
        // That only keeps cronie from logging the line.
        let line = line.strip_prefix(b"-").filter(|rest| !rest.starts_with(b" ")).unwrap_or(line);
        let count = match line {
            [b'@', ..] => 1,
            _ if seconds::has_seven_fields(words(line)) => 7,
            _ => 5,
        };
        let (fields, rest) = take_fields(line, count)?;
        let schedule = fields.join(" ");
        let expression = fields.try_into().map_or_else(|_| schedule.clone(), seconds::expression);
        let parts = Self { schedule, expression, fields: count, rest };
        if parts.schedule.starts_with(char::is_alphabetic) && parts.check().is_err() {
            return Err("this is not a schedule with a command, a setting (NAME=value) or a comment (#)".into());
        }
        if rest.is_empty() {
            return Err("a line needs a schedule, which is five fields or a word such as @daily, and a command".into());
        }
        Ok(parts)
    }

    pub fn is_at_start(&self) -> bool {
        self.schedule.eq_ignore_ascii_case("@reboot")
    }

    pub fn has_sixth_field(&self) -> bool {
        self.fields == 5 && seconds::is_field(first_word(self.rest).0)
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.is_at_start() { Ok(()) } else { check_ranges(&self.expression) }
    }

    /// Reads the end of the line, behind any user.
    pub fn command(&self, end: &[u8]) -> Result<Command, String> {
        let (end, mails_only_failures) = match first_word(end) {
            (b"-n", rest) => (rest, true),
            _ => (end, false),
        };
        // Only supercronic has seven fields, and it gives the shell all as it is.
        let (text, input) = if self.fields == 7 { (end.into(), None) } else { split_input(end) };
        if text.is_empty() {
            return Err("the command is missing".into());
        }
        let has_lost_backslash = self.fields != 7 && input.is_none() && end.windows(2).any(|pair| pair == br"\\");
        Ok(Command { text, input, mails_only_failures, has_lost_backslash })
    }
}

/// Also gives what follows.
fn take_fields(line: &[u8], count: usize) -> Result<(Vec<&str>, &[u8]), String> {
    let (mut fields, mut rest) = (Vec::new(), line);
    for _ in 0..count {
        let field;
        (field, rest) = first_word(rest);
        fields.push(str::from_utf8(field).ok().filter(|field| field.is_ascii()).ok_or_else(|| {
            let field = String::from_utf8_lossy(field).escape_default().to_string();
            format!("the schedule has a character that is not ASCII, in {}", text::quoted(field))
        })?);
    }
    Ok((fields, rest))
}

/// Also gives what follows the blanks after it.
pub fn first_word(text: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The command for the shell, and its input if it has a bare `%`. As in Debian's cron, `\\` is one
/// backslash in the command and two in the input.
fn split_input(text: &[u8]) -> (Vec<u8>, Option<Vec<u8>>) {
    let (mut command, mut rest) = (Vec::new(), text);
    loop {
        match rest {
            [] => return (command, None),
            [b'%', input @ ..] => return (command, Some(read_input(input))),
            [b'\\', byte @ (b'%' | b'\\'), tail @ ..] | [byte, tail @ ..] => {
                command.push(*byte);
                rest = tail;
            }
        }
    }
}

fn read_input(text: &[u8]) -> Vec<u8> {
    let mut input = Vec::new();
    for &byte in text {
        match (input.last_mut(), byte) {
            (Some(last @ b'\\'), b'%') => *last = b'%',
            (_, b'%') => input.push(b'\n'),
            _ => input.push(byte),
        }
    }
    input.extend(input.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    input
}
