//! The bytes of entries, claims and runs. lua/lib/task.lua has the same.

use crate::store::name::Id;
use crate::store::record::Record;
use crate::store::time::Micros;
use crate::store::{Claim, Entry, Fate, NewEntry, StoredSeries, Timing};

/// Lua has only doubles.
fn double(time: Micros) -> [u8; 8] {
    (time.0 as f64).to_be_bytes()
}

pub fn pack_head(timing: Timing) -> Vec<u8> {
    [&double(timing.time)[..], &double(timing.due), &timing.failures.to_be_bytes(), &[0]].concat()
}

pub fn pack_entry(entry: &NewEntry) -> Vec<u8> {
    [&double(entry.time)[..], &double(entry.time), &[0; 5], &entry.payload].concat()
}

pub fn pack_fate(fate: Fate) -> Vec<u8> {
    match fate {
        Fate::Remove => Vec::new(),
        Fate::Fail => b"f".into(),
        Fate::Wait { time, failures, alone } => [&double(time)[..], &failures.to_be_bytes(), &[alone.into()]].concat(),
    }
}

pub fn pack_record(record: &Record) -> Vec<u8> {
    [if record.ending.status.is_failure() { b"f" } else { b"r" }, &record.pack()[..]].concat()
}

pub fn unpack_record(bytes: &[u8]) -> Option<Record> {
    Record::unpack(bytes.get(1..)?)
}

/// As much of a claim as its record has.
pub fn unpack_claim(record: &[u8]) -> Option<Claim> {
    let mut fields = Fields(record);
    let (token, since, _first_entry, [batch], _step_and_count) =
        (fields.time()?, fields.time()?, fields.take::<12>()?, fields.take()?, fields.take::<8>()?);
    let host = String::from_utf8_lossy(fields.0).into_owned();
    Some(Claim { token: token.0, since, host, is_batch: batch != 0, ..Claim::default() })
}

/// The rule and the progress.
pub type SeriesReply = Option<(Vec<u8>, Vec<u8>)>;

/// One that is too short is left without a payload, so that it fails alone.
pub fn unpack_entry(id: Vec<u8>, record: &[u8], series: SeriesReply) -> Entry {
    let mut fields = Fields(record);
    let mut read = || Some((fields.time()?, fields.time()?, fields.take()?, fields.take::<1>()?, fields.0));
    let (time, due, failures, [alone], payload) = read().unwrap_or_default();
    Entry {
        id: Id(id),
        time,
        due,
        failures: u32::from_be_bytes(failures),
        alone: alone != 0,
        payload: payload.into(),
        series: series.map(|(rule, progress)| StoredSeries { rule, progress }),
    }
}

struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn time(&mut self) -> Option<Micros> {
        self.take().map(|bytes| Micros(f64::from_be_bytes(bytes) as i64))
    }
}
