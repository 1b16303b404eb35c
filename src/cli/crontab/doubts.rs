//! What is legal, but seldom meant.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use super::command::{first_word, words};
use super::mail::find_sendmail;
use crate::cli::text::quoted;
use crate::os::user::User;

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
    }
    doubts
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

pub fn doubts_about_command(command: &[u8], has_input: bool, has_user: bool) -> Vec<String> {
    let (first, rest) = first_word(command);
    let is_field = first.iter().all(|byte| b"*?/,-0123456789".contains(byte));
    let is_user = || str::from_utf8(first).is_ok_and(|name| name == "root" || name == "www-data" || is_person(name));
    let doubts = [
        (has_input && is_cut_short(command))
            .then(|| r"the command ends at its first %, and the rest is its input; write \% for a percent sign".into()),
        is_field
            .then(|| format!("the command starts with {}: a crontab has five fields, and no seconds", quoted(first))),
        (!has_user && !rest.is_empty() && is_user())
            .then(|| format!("the command starts with {}; if that is a user, add --system", quoted(first))),
    ];
    doubts.into_iter().flatten().collect()
}

/// Users such as mail, man and sync share their names with programs.
fn is_person(name: &str) -> bool {
    User::named(name).is_some_and(|user| user.home.starts_with("/home"))
}

/// Whether it ends in the format of `date`, in a word, or inside quotes or brackets.
fn is_cut_short(command: &[u8]) -> bool {
    let count = |mark: u8| command.iter().filter(|&&byte| byte == mark).count();
    let mut after_date = words(command).skip_while(|word| !word.ends_with(b"date"));
    after_date.any(|word| word.contains(&b'+'))
        || b"\"'`".map(count).iter().any(|n| n % 2 == 1)
        || count(b'(') > count(b')')
}

pub fn doubt_about_setting(name: &OsStr, value: &OsStr) -> Option<String> {
    let known = ["SHELL", "MAILTO", "MAILFROM"].into_iter().find(|known| name.eq_ignore_ascii_case(known));
    match (name.to_str()?, known) {
        ("MAILTO", _) if !value.is_empty() && find_sendmail().is_none() => {
            Some("MAILTO is set, but there is no sendmail, so output goes only to the log".into())
        }
        ("TZ", _) => Some("TZ is only passed on to the commands; CRON_TZ sets the zone of the schedules".into()),
        ("LOGNAME", _) => Some("LOGNAME is always the user's name, so this has no effect".into()),
        ("PATH", _) if value.as_bytes().contains(&b'$') => {
            Some("a setting is taken as it is written, so $ stands for no variable here".into())
        }
        (name, Some(known)) if name != known => Some(format!("{name} is only a variable; the setting is {known}")),
        _ => None,
    }
}
