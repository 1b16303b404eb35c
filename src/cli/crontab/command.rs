//! The parts of a line that has a command.

use crate::cli::text;
use crate::timer::cron::{Error, Expression};

const FIELDS: usize = 5;

pub struct Parts<'a> {
    /// With single spaces.
    pub schedule: String,
    /// All that follows it.
    pub rest: &'a [u8],
}

impl<'a> Parts<'a> {
    /// The line starts with no blank.
    pub fn split(line: &'a [u8]) -> Result<Self, String> {
        let (mut fields, mut rest) = (Vec::new(), line);
        for _ in 0..if line.starts_with(b"@") { 1 } else { FIELDS } {
            let field;
            (field, rest) = first_word(rest);
            if !field.is_ascii() {
                let field = String::from_utf8_lossy(field).escape_default().to_string();
                return Err(format!("the schedule has a character that is not ASCII, in {}", text::quoted(field)));
            }
            fields.push(String::from_utf8_lossy(field));
        }
        let parts = Self { schedule: fields.join(" "), rest };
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

    pub fn check(&self) -> Result<(), Error> {
        if self.is_at_start() { Ok(()) } else { Expression::parse(&self.schedule).map(drop) }
    }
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
pub fn split_input(text: &[u8]) -> (Vec<u8>, Option<Vec<u8>>) {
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
