//! Claims and settlements, as the scripts take and give them.

use super::link::Link;
use super::records::{SeriesReply, pack_fate, pack_record, unpack_claim, unpack_entry};
use super::scripts;
use super::tasks::{CronReply, cron};
use super::time::digits;
use crate::store::error::Result;
use crate::store::{
    Claim, ClaimRequest, Fate, Id, KEPT_RECORDS, LARGEST_IN_BATCH, Look, Micros, Name, Origin, Settlement,
};

type Bytes = Vec<u8>;

/// As `claim_reply()` in lua/lib/claim.lua says.
pub type ClaimReply = (
    usize,
    String,
    Bytes,
    Vec<Bytes>,
    Vec<Option<Bytes>>,
    Vec<SeriesReply>,
    Option<CronReply>,
    Option<(Option<Micros>, Option<Micros>)>,
    Option<Bytes>,
    Vec<Bytes>,
);

pub fn read_claim(reply: ClaimReply) -> Option<Claim> {
    let (origin, lease, record, ids, records, series, cron_state, pause, note, killed) = reply;
    let mut series = series.into_iter();
    let entry =
        |(id, record): (_, Option<Bytes>)| unpack_entry(id, &record.unwrap_or_default(), series.next().flatten());
    Some(Claim {
        origin: *[Origin::New, Origin::Repeated, Origin::Lapsed].get(origin)?,
        lease,
        entries: ids.into_iter().zip(records).map(entry).collect(),
        cron: cron_state.and_then(cron),
        pause: pause.and_then(|(from, until)| Some(from?..until?)),
        note: note.unwrap_or_default(),
        killed: killed.into_iter().map(Id).collect(),
        ..unpack_claim(&record)?
    })
}

pub fn claim(link: &Link, task: &Name, request: &ClaimRequest) -> Result<Look> {
    let ClaimRequest { lease, length, host, limit, is_cron, max_leases, pace } = *request;
    let max_leases = max_leases.map(|most| most.to_string()).unwrap_or_default();
    let pace = pace.filter(|pace| pace.interval > Micros::ZERO).map(|pace| (pace.interval, pace.slack));
    let (now, is_defined, next_entry, next_lapse, claim): (_, _, _, _, Option<ClaimReply>) =
        link.run(&scripts::CLAIM, task, (lease, length, host, limit, is_cron, LARGEST_IN_BATCH, max_leases, pace))?;
    let claim = claim.map(|claim| read_claim(claim).ok_or_else(|| link.damaged(task))).transpose()?;
    Ok(Look { now, is_defined, claim, next_entry, next_lapse })
}

/// Empty if the entry has none.
fn field(values: &[(Id, impl AsRef<[u8]>)], id: &Id) -> Bytes {
    values.iter().find(|(other, _)| other == id).map(|(_, value)| [b"+", value.as_ref()].concat()).unwrap_or_default()
}

pub fn settle(link: &Link, task: &Name, settlement: &Settlement) -> Result<bool> {
    let Settlement { lease, step, totals, missed, takes_trigger, .. } = settlement;
    let (mut removed, mut others) = (Vec::new(), Vec::new());
    for (id, fate) in &settlement.fates {
        let advance = settlement.advances.iter().find(|advance| advance.id == *id);
        if *fate == Fate::Remove && advance.is_none() {
            removed.push(&id.0);
            continue;
        }
        let (error, payload) = (field(&settlement.errors, id), field(&settlement.payloads, id));
        let (due, progress) = advance.map(|advance| (advance.due, &advance.progress[..])).unzip();
        others.push((&id.0, pack_fate(*fate), error, digits(due), progress.unwrap_or_default(), payload));
    }
    let runs = (totals, digits(settlement.last_success), KEPT_RECORDS);
    let cron = (missed, settlement.progress.as_deref().unwrap_or_default(), takes_trigger);
    let records: Vec<_> = settlement.records.iter().map(pack_record).collect();
    link.run(&scripts::SETTLE, task, (lease, step, runs, cron, removed.len(), others.len(), removed, others, records))
}
