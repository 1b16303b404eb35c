//! `mexti check`.

use std::iter;

use super::arguments::FileArgument;
use super::crontab::{self, Crontab};
use super::failure::{Failure, Result};
use super::file::{self, Contents};
use super::{php_file, text};
use crate::reactor;
use crate::schedule::CatchUp;
use crate::store::Micros;
use crate::store::time::seconds;
use crate::timer::seconds_from_nanos;
use crate::worker::{Task, Timetable};

const TIMES_SHOWN: usize = 3;

/// Gives the report, and whether the file passes.
pub fn check(argument: &FileArgument) -> Result<(String, Result<()>)> {
    let (tasks, warnings, errors) = match file::read(argument)? {
        Contents::Php => check_php(argument)?,
        Contents::Crontab(text) => check_crontab(argument, crontab::read(&text, argument.system, false)?)?,
    };
    let counts = [("task", &tasks), ("warning", &warnings), ("error", &errors)];
    let summary = counts.map(|(noun, list)| text::count(list.len(), noun)).join(", ");
    let verdict = if errors.is_empty() { Ok(()) } else { Err(Failure::Reported) };
    Ok((tasks.into_iter().chain(warnings).chain(errors).chain([summary]).map(|part| part + "\n").collect(), verdict))
}

/// The tasks, the warnings and the errors.
type Findings = (Vec<String>, Vec<String>, Vec<String>);

fn check_crontab(argument: &FileArgument, Crontab { jobs, notes }: Crontab) -> Result<Findings> {
    let tasks = jobs.iter().map(|job| {
        let heading = format!("line {}: {}", job.line, job.text);
        describe(&job.task, Some(heading), "once on each host, when the daemon starts")
    });
    let notes = |is_error| {
        notes.iter().filter(|note| note.is_error == is_error).map(|note| note.in_file(&argument.path)).collect()
    };
    Ok((tasks.collect::<Result<_>>()?, notes(false), notes(true)))
}

fn check_php(argument: &FileArgument) -> Result<Findings> {
    let (mut tasks, mut warnings) = (Vec::new(), Vec::new());
    for task in php_file::load(&argument.path)?.tasks() {
        let expression = task.timetable().map(|timetable| timetable.cron.text.as_str());
        let name = text::printable(task.name.bytes());
        let doubts = crontab::doubts_about_schedule(expression.unwrap_or_default());
        warnings.extend(doubts.iter().map(|doubt| format!("{name}: warning: {doubt}")));
        tasks.push(describe(&task, expression.map(text::printable), "for each entry that at() gives it")?);
    }
    Ok((tasks, warnings, Vec::new()))
}

/// `otherwise` says when a task without a timetable runs.
fn describe(task: &Task, source: Option<String>, otherwise: &str) -> Result<String> {
    let times = task.timetable().map_or(Ok(vec![otherwise.into()]), next_times)?;
    let lines = source.into_iter().chain(options(task)).chain(times).map(|line| format!("  {line}\n"));
    Ok(iter::once(text::printable(task.name.bytes()) + "\n").chain(lines).collect())
}

fn options(task: &Task) -> Option<String> {
    let delays: Vec<String> = task.policy.retry_delays.iter().map(|&delay| seconds(delay).to_string()).collect();
    let options = [
        task.timeout.map(|timeout| format!("times out after {} s", seconds_from_nanos(timeout))),
        (!delays.is_empty()).then(|| format!("retries after {} s", delays.join(", "))),
        (task.policy.jitter > Micros::ZERO).then(|| format!("starts up to {} s late", seconds(task.policy.jitter))),
        match task.policy.catch_up {
            CatchUp::None => None,
            CatchUp::Latest => Some("catches up with the latest missed time".into()),
            CatchUp::All => Some("catches up with all missed times".into()),
        },
    ];
    options.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
}

fn next_times(Timetable { cron, .. }: &Timetable) -> Result<Vec<String>> {
    let (mut times, mut after) = (Vec::new(), reactor::this_second());
    while let Some(next) = cron.next(after)?.filter(|_| times.len() < TIMES_SHOWN) {
        let shown = cron.zone.date(next)?.call("format", &["D Y-m-d H:i:s e".into()])?;
        times.push(text::printable(shown.bytes().unwrap_or_default()));
        after = next;
    }
    times.extend(cron.has_ranges().then(|| "These are examples: each store draws its own value for a ~.".into()));
    Ok(times)
}
