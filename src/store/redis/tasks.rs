//! Reads and writes what a task has besides its entries. lua/lib/state.lua has the same fields.

use super::link::{Link, NONE};
use super::records::pack_record;
use super::scripts;
use super::time::{digits, from_digits};
use crate::redis::halfway;
use crate::store::error::Result;
use crate::store::{
    CronEntry, CronState, Definition, Each, KEPT_RECORDS, Micros, Name, Outlook, Record, Status, Summary, TaskChange,
    TaskState, Totals,
};

pub type OutlookReply = (Micros, bool, Option<Micros>, Option<Micros>);
pub type CronReply = (String, Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>);
type DefinitionReply = (bool, bool, Vec<u8>, String, String, Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>);
type TotalsReply = [Option<i64>; 4];
pub type StateReply = (OutlookReply, DefinitionReply, Option<Micros>, Option<Micros>, TotalsReply, Vec<Vec<u8>>);
pub type SummaryReply =
    ([i64; 4], bool, Option<Micros>, (Option<Micros>, Option<i64>), TotalsReply, Micros, CronReply, Vec<Vec<u8>>);

pub fn outlook((now, is_defined, next_entry, next_lapse): OutlookReply) -> Outlook {
    Outlook { now, is_defined, next_entry, next_lapse }
}

pub fn cron((schedule, since, triggered, progress, terms): CronReply) -> Option<CronState> {
    Some(CronState { schedule, since: from_digits(&since)?, triggered: from_digits(&triggered), progress, terms })
}

pub fn state((view, definition, oldest_lease, paced_until, totals, workers): StateReply) -> TaskState {
    let (is_defined, is_entry_held, time, failures, schedule, since, triggered, progress, terms) = definition;
    let entry = from_digits(&time).map(|time| CronEntry { time, failures: failures.parse().unwrap_or(0) });
    let definition =
        is_defined.then(|| Definition { cron: cron((schedule, since, triggered, progress, terms)), entry });
    let totals = totals.map(Option::unwrap_or_default);
    TaskState { outlook: outlook(view), definition, is_entry_held, oldest_lease, paced_until, totals, workers }
}

pub fn summary(
    (counts, paused, next, (last_success, missed), totals, now, cron_state, notes): SummaryReply,
) -> Summary {
    let [waiting, overdue, running, failed] = counts;
    let (workers, missed, totals) = (notes.len() as i64, missed.unwrap_or(0), totals.map(Option::unwrap_or_default));
    let cron = cron(cron_state);
    Summary { waiting, overdue, running, failed, paused, next, workers, last_success, totals, missed, now, cron, notes }
}

fn fields(Definition { cron, entry }: &Definition) -> Vec<Vec<u8>> {
    let failures = entry.map(|entry| entry.failures.to_string().into()).unwrap_or_default();
    let cron = cron.clone().map(|CronState { schedule, since, triggered, progress, terms }| {
        [schedule.into(), digits(Some(since)), digits(triggered), progress, terms]
    });
    [digits(entry.map(|entry| entry.time)), failures].into_iter().chain(cron.unwrap_or_default()).collect()
}

/// Tasks are listed as in [`Link::run_adding`]. The list may be on a shard that is down, which must
/// not keep a task that is known from being defined.
pub fn write(link: &Link, changes: &[TaskChange]) -> Each<bool> {
    let deadline = link.deadline();
    let new = changes.iter().filter(|change| change.expected.is_none()).map(|change| &change.task);
    let listing = link.list(new, halfway(deadline));
    let request = |TaskChange { task, expected, expects_entry_held, new }: &TaskChange| {
        let old = (expected.is_some(), expects_entry_held, fields(&expected.clone().unwrap_or_default()));
        link.request(&scripts::WRITE_TASK, task, listing.is_ok(), (old, fields(new)))
    };
    let results = link.send_each(&changes.iter().map(request).collect::<Vec<_>>(), deadline);
    let written = changes.iter().zip(&results).filter(|(_, result)| matches!(result, Ok(true)));
    _ = link.list(written.map(|(change, _)| &change.task), deadline);
    let explain = |why: crate::redis::Failure| match &listing {
        Err(error) if why.error.code() == "UNLISTED" => error.clone(),
        _ => link.explain(why, None),
    };
    results.into_iter().map(|result| result.map_err(explain)).collect()
}

/// The list goes before the keys, whose absence is what makes the next writer list the task again.
pub fn forget(link: &Link, task: &Name) -> Result<()> {
    let (deadline, script) = (link.deadline(), |script| link.request(script, task, false, NONE));
    [script(&scripts::CHECK), link.on_list("SREM", Some(task)), script(&scripts::FORGET)]
        .iter()
        .try_for_each(|request| link.send(request, deadline))
        .map_err(|why| link.explain(why, None))
}

pub fn record(link: &Link, task: &Name, record: &Record) -> Result<()> {
    let totals: Totals = Status::ALL.map(|status| (status == record.ending.status).into());
    let last_success = (record.ending.status == Status::Completed).then(|| record.ending.ended_at());
    link.run_adding(&scripts::RECORD, task, (&totals, digits(last_success), KEPT_RECORDS, pack_record(record)))
}
