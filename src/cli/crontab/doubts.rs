//! What is legal, but seldom meant.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::command::{Command, first_word, words};
use super::mail::find_sendmail;
use super::seconds::{self, SIX_FIELDS};
use super::settings::{self, RANDOM_DELAY};
use super::users::Users;
use crate::cli::text::{printable, quoted};
use crate::job::Program;

/// Each field's name, how many values it has, and the period in which they start again.
const FIELDS: [(&str, u32, &str); 5] = [
    ("minute", 60, "hour"),
    ("hour", 24, "day"),
    ("day-of-month", 31, "month"),
    ("month", 12, "year"),
    ("day-of-week", 7, "week"),
];

pub fn doubts_about_schedule(schedule: &str) -> Vec<String> {
    let fields: Vec<&str> = schedule.split(' ').filter(|word| !word.contains('=')).collect();
    // Seconds come first, where there are any.
    let Some(five @ &[minute, hour, day, _, weekday]) = fields.get(usize::from(fields.len() > 5)..fields.len().min(6))
    else {
        return Vec::new();
    };
    let mut doubts: Vec<String> = five.iter().zip(FIELDS).filter_map(|(text, field)| odd_step(text, field)).collect();
    if minute == "*" && (hour.starts_with("*/") || hour.parse::<u8>().is_ok()) {
        doubts.push("this runs in every minute of its hours; to run once in each, write 0 for the minute".into());
    }
    if !day.starts_with(['*', '?']) && !weekday.starts_with(['*', '?']) {
        doubts.push("both day fields are set, so this runs on each day that matches either of them".into());
    } else if [day, weekday].iter().all(|field| !matches!(*field, "*" | "?")) {
        doubts.push("this runs on days that match both day fields, as in cron; to supercronic either is enough".into());
    }
    if weekday.split(',').any(|item| steps_to_sunday(item) == Some(true)) {
        doubts.push("this step goes on to day 7, so it runs on Sundays too; supercronic stops at Saturday".into());
    }
    doubts
}

fn steps_to_sunday(item: &str) -> Option<bool> {
    let (first, step) = item.split_once('/')?;
    let first = first.parse::<u8>().ok().filter(|first| (1..7).contains(first))?;
    Some((7 - first).checked_rem(step.parse().ok()?)? == 0)
}

fn odd_step(text: &str, (name, count, period): (&str, u32, &str)) -> Option<String> {
    let step: u32 = text.split_once('/')?.1.parse().ok()?;
    (step > count / 2 && step != count).then(|| {
        let often = if step > count { "only once" } else { "at most twice" };
        format!(
            "{text} in the {name} field is no interval: it starts again in each {period}, and matches {often} in it"
        )
    })
}

/// `users` are given unless the line has named one.
pub fn doubts_about_command(command: &Command, program: &Program, users: Option<&Users>) -> Vec<String> {
    let (first, rest) = first_word(&command.text);
    let starts = |doubt: &str| format!("the command starts with {}{doubt}", quoted(first));
    let doubts = [
        (command.input.is_some() && is_cut_short(&command.text))
            .then(|| r"the command ends at its first %, and the rest is its input; write \% for a percent sign".into()),
        command.has_lost_backslash.then(|| {
            r"the shell gets one backslash for \\, as from Debian's cron; cronie and supercronic give it both".into()
        }),
        match () {
            () if seconds::is_field(first) => Some(starts(&format!(": {SIX_FIELDS}"))),
            () if first.starts_with(b"-") => Some(starts(", but the only option that is supported here is one -n")),
            () if !rest.is_empty() && users.is_some_and(|users| users.is_likely_meant(first)) => {
                Some(starts("; if that is a user, add --system"))
            }
            () => None,
        },
        program.login.as_ref().and_then(|login| file_elsewhere(&command.text, &login.home)),
    ];
    doubts.into_iter().flatten().collect()
}

/// supercronic starts commands in its own working directory.
fn file_elsewhere(command: &[u8], home: &Path) -> Option<String> {
    let files = words(command).take(2).enumerate().filter(|(place, word)| *place > 0 || word.contains(&b'/'));
    let mut files = files.map(|(_, word)| Path::new(OsStr::from_bytes(word))).filter(|file| file.is_relative());
    let file = files.find(|file| file.is_file() && !home.join(file).exists())?;
    let (file, home) = (quoted(file.as_os_str().as_bytes()), printable(home.as_os_str().as_bytes()));
    Some(format!("{file} is in this directory, but the command starts in {home}; set HOME above it, or use cd"))
}

/// Whether it ends in the format of `date`, in a URL, or inside quotes or brackets.
fn is_cut_short(command: &[u8]) -> bool {
    let count = |mark: u8| command.iter().filter(|&&byte| byte == mark).count();
    let is_url = |word: &[u8]| word.windows(3).any(|part| part == b"://");
    let mut after_date = words(command).skip_while(|word| !word.ends_with(b"date"));
    after_date.any(|word| word.contains(&b'+'))
        || !command.ends_with(b" ") && words(command).last().is_some_and(is_url)
        || b"\"'`".map(count).iter().any(|n| n % 2 == 1)
        || count(b'(') > count(b')')
}

pub fn doubt_about_setting(name: &OsStr, value: &OsStr) -> Option<String> {
    let known = settings::special().find(|known| *known != "HOME" && name.eq_ignore_ascii_case(known));
    match (name.to_str()?, known) {
        ("MAILTO", _) if !value.is_empty() && find_sendmail().is_none() => {
            Some("MAILTO is set, but there is no sendmail, so output goes only to the log".into())
        }
        ("TZ", _) => Some("TZ is only passed on to the commands; CRON_TZ sets the zone of the schedules".into()),
        ("LOGNAME", _) => Some("LOGNAME is always the user's name, so this has no effect".into()),
        ("USER", _) => Some("USER is only a variable; to run a line as another user, add --system".into()),
        ("MLS_LEVEL", _) => Some("MLS_LEVEL is not supported: commands keep the daemon's SELinux context".into()),
        ("XDG_SESSION_CLASS", _) => Some("XDG_SESSION_CLASS is not supported: commands get no PAM session".into()),
        (RANDOM_DELAY, _) if !value.is_empty() && settings::random_delay(value).is_none() => {
            Some("RANDOM_DELAY is ignored, since it is not a number of minutes from 0 to 1440".into())
        }
        ("PATH", _) if value.as_bytes().contains(&b'$') => {
            Some("a setting is taken as it is written, so $ stands for no variable here".into())
        }
        (name, Some(known)) if name != known => Some(format!("{name} is only a variable; the setting is {known}")),
        _ => None,
    }
}
